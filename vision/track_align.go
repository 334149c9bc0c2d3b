package vision

import (
	"image"
	"math"
	"slices"

	"gocv.io/x/gocv"
)

// caught returns the mesh moved to where the sheet's pattern of digits fits
// best. The lines alone would fit as well a whole cell away.
func (s *Sheet) caught(planes pyramid, last *Mesh) Mesh {
	scores := searchView.relief(searchView.source(planes, last), last).slid(s.far)
	best := slices.Index(scores.pix, slices.Max(scores.pix))
	// cells places the peak between pixels, by the parabola through its neighbours.
	cells := func(place, stride int) float64 {
		offset := float32(place - scores.side/2)
		if place > 0 && place < scores.side-1 {
			before, after := scores.pix[best-stride], scores.pix[best+stride]
			if bend := 2*scores.pix[best] - before - after; bend > 0 {
				offset += (after - before) / (2 * bend)
			}
		}
		return float64(offset) / float64(searchView.pitch)
	}
	shift := last.At(4.5+cells(best%scores.side, 1), 4.5+cells(best/scores.side, scores.side)).minus(last.At(4.5, 4.5))
	moved := *last
	for row := range moved {
		for column := range moved[row] {
			moved[row][column] = moved[row][column].plus(shift)
		}
	}
	return moved
}

// landmark is a crossing that was found again.
type landmark struct {
	row, column int
	at          Point
	weight      float64
}

// fewestLandmarks, of 100, are enough to fix a grid that is mostly out of view.
const fewestLandmarks = 20

// aligned returns where the sheet lies, given the frame flattened through a
// mesh that is nearly right.
func (s *Sheet) aligned(now *relief, mesh *Mesh) (Mesh, bool) {
	// strayCells is how far a crossing may lie from where the others put it.
	// Paper bends less between frames; a crossing dragged by a thumb moves more.
	const strayCells = 0.15
	found := s.landmarks(now, mesh)
	motion, ok := perspectiveTo(found, mesh, strayCells*mesh.CellSize())
	if !ok {
		return *mesh, false
	}
	found = slices.DeleteFunc(found, func(l landmark) bool {
		return motion.apply(mesh[l.row][l.column]).minus(l.at).length() > strayCells*mesh.CellSize()
	})
	pose, ok := perspectiveTo(found, &s.mesh, 0)
	if !ok {
		return *mesh, false
	}
	return s.bentTo(found, &pose), true
}

// flowLimit is made once, because GoCV cannot free one.
var flowLimit = gocv.NewTermCriteria(gocv.Count|gocv.EPS, 12, 0.02)

// landmarks finds each crossing by optical flow from the sheet to the frame.
func (s *Sheet) landmarks(now *relief, mesh *Mesh) (found []landmark) {
	const (
		// window, in pixels of the view, takes in some of the digits around.
		window = 24
		// leastCorrelation is passed by a blurred crossing, not by a covered one.
		leastCorrelation = 0.45
		leastTexture     = 1e-4 // OpenCV's default
	)
	v := nearView
	var starts, ends [2 * 100]float32
	var succeeded [100]byte
	for i := range succeeded {
		starts[2*i], starts[2*i+1] = float32(v.margin+i%10*v.pitch)-0.5, float32(v.margin+i/10*v.pitch)-0.5
	}
	before, after, residuals := s.near.bytes(), now.bytes(), gocv.NewMat()
	from, to := floatMat(starts[:], 1, 100, gocv.MatTypeCV32FC2), floatMat(ends[:], 1, 100, gocv.MatTypeCV32FC2)
	status := matOver(succeeded[:], 1, 100, gocv.MatTypeCV8UC1)
	defer closeMats(&before, &after, &residuals, &from, &to, &status)
	gocv.CalcOpticalFlowPyrLKWithParams(before, after, from, to, &status, &residuals, image.Pt(window, window), 1, flowLimit, 0, leastTexture)

	whole := image.Rect(0, 0, now.side, now.side)
	for i, ok := range succeeded {
		dx, dy := float64(ends[2*i]-starts[2*i]), float64(ends[2*i+1]-starts[2*i+1])
		if ok == 0 || !(math.Hypot(dx, dy) < float64(v.margin)) {
			continue
		}
		row, column, shift := i/10, i%10, image.Pt(int(math.Round(dx)), int(math.Round(dy)))
		area := image.Rect(0, 0, 2*v.margin, 2*v.margin).Add(image.Pt(column*v.pitch, row*v.pitch)).Intersect(whole.Sub(shift))
		if fit := (float64(momentsOf(s.near, now, area, shift).correlation()) - leastCorrelation) / (1 - leastCorrelation); fit > 0 {
			at := mesh.At(float64(column)+dx/float64(v.pitch), float64(row)+dy/float64(v.pitch))
			found = append(found, landmark{row, column, at, fit * fit})
		}
	}
	return found
}

// bytes returns the relief in the only form that optical flow takes.
func (r *relief) bytes() gocv.Mat {
	const levelsPerUnit = 20
	floats, out := r.mat(), gocv.NewMat()
	defer floats.Close()
	floats.ConvertToWithParams(&out, gocv.MatTypeCV8U, levelsPerUnit, 128)
	return out
}

// perspectiveTo returns the map that best takes a mesh's crossings to their
// landmarks. With a tolerance, in pixels, it ignores those that lie further off.
func perspectiveTo(found []landmark, mesh *Mesh, tolerance float64) (h homography, ok bool) {
	const mostDraws, confidence = 100, 0.995
	if len(found) < fewestLandmarks {
		return h, false
	}
	var starts, ends []float32
	for _, l := range found {
		start := mesh[l.row][l.column]
		starts, ends = append(starts, float32(start.X), float32(start.Y)), append(ends, float32(l.at.X), float32(l.at.Y))
	}
	method := gocv.HomograpyMethodAllPoints
	if tolerance > 0 {
		method = gocv.HomograpyMethodRANSAC
	}
	from, to := floatMat(starts, 1, len(found), gocv.MatTypeCV32FC2), floatMat(ends, 1, len(found), gocv.MatTypeCV32FC2)
	inliers := gocv.NewMat()
	matrix := gocv.FindHomography(from, &to, method, tolerance, &inliers, mostDraws, confidence)
	defer closeMats(&from, &to, &inliers, &matrix)
	if matrix.Empty() {
		return h, false
	}
	for i := range h {
		h[i] = matrix.GetDoubleAt(i/3, i%3)
	}
	return h, true
}

// bentTo returns the sheet's mesh in a pose, plus the smooth part of what the
// pose leaves unexplained. A covered crossing follows its neighbours, and the
// noise of single crossings, which would show as jitter, is averaged away.
func (s *Sheet) bentTo(found []landmark, pose *homography) (mesh Mesh) {
	// stiffness is the weight, in landmarks, of not bending at all.
	const stiffness = 0.3
	// nearness is a bell curve over the distance in crossings.
	nearness := [...]float64{0.04, 0.45, 1, 0.45, 0.04}
	var pull Mesh
	var weights [10][10]float64
	for _, l := range found {
		off := l.at.minus(pose.apply(s.mesh[l.row][l.column]))
		for row := max(l.row-2, 0); row <= min(l.row+2, 9); row++ {
			for column := max(l.column-2, 0); column <= min(l.column+2, 9); column++ {
				weight := l.weight * nearness[row-l.row+2] * nearness[column-l.column+2]
				pull[row][column] = pull[row][column].plus(off.times(weight))
				weights[row][column] += weight
			}
		}
	}
	for row := range mesh {
		for column := range mesh[row] {
			mesh[row][column] = pose.apply(s.mesh[row][column]).plus(pull[row][column].times(1 / (weights[row][column] + stiffness)))
		}
	}
	return mesh
}
