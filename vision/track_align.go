package vision

import (
	"image"
	"math"
	"slices"

	"gocv.io/x/gocv"
)

// caught returns the lattice moved to where the template's pattern of digits fits
// best. The lines alone would fit as well a whole cell away.
func (t *Template) caught(around vicinity, last Lattice) Lattice {
	scores := searchView.rectify(searchView.source(around, last), last).slid(t.far)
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
	middle := float64(last.size) / 2
	shift := last.At(middle+cells(best%scores.side, 1), middle+cells(best/scores.side, scores.side)).minus(last.Centre())
	return NewLattice(last.size, func(row, column int) Point { return last.Crossing(row, column).plus(shift) })
}

// landmark is a crossing that was found again.
type landmark struct {
	row, column int
	at          Point
	weight      float64
}

// leastLandmarks is the share of the crossings that is enough to fix a grid that
// is mostly out of view.
const leastLandmarks = 0.2

// aligned returns where the template lies, given the frame flattened through a
// lattice that is nearly right.
func (t *Template) aligned(now *rectified, lattice Lattice) (Lattice, bool) {
	// strayCells is how far a crossing may lie from where the others put it.
	// Paper bends less between frames; a crossing dragged by a thumb moves more.
	const strayCells = 0.15
	found := t.landmarks(now, lattice)
	motion, ok := perspectiveTo(found, lattice, strayCells*lattice.CellSize())
	if !ok {
		return lattice, false
	}
	found = slices.DeleteFunc(found, func(l landmark) bool {
		return motion.apply(lattice.Crossing(l.row, l.column)).minus(l.at).length() > strayCells*lattice.CellSize()
	})
	pose, ok := perspectiveTo(found, t.lattice, 0)
	if !ok {
		return lattice, false
	}
	return t.bentTo(found, &pose), true
}

// flowLimit is made once, because GoCV cannot free one.
var flowLimit = gocv.NewTermCriteria(gocv.Count|gocv.EPS, 12, 0.02)

// landmarks finds each crossing by optical flow from the template to the frame.
func (t *Template) landmarks(now *rectified, lattice Lattice) (found []landmark) {
	const (
		// window, in pixels of the view, takes in some of the digits around.
		window = 24
		// leastCorrelation is passed by a blurred crossing, not by a covered one.
		leastCorrelation = 0.45
		leastTexture     = 1e-4 // OpenCV's default
	)
	v, n, lines := nearView, len(lattice.crossings), lattice.size+1
	starts, ends, succeeded := make([]float32, 2*n), make([]float32, 2*n), make([]byte, n)
	for i := range succeeded {
		starts[2*i], starts[2*i+1] = float32(v.margin+i%lines*v.pitch)-0.5, float32(v.margin+i/lines*v.pitch)-0.5
	}
	before, after, residuals := t.near.bytes(), now.bytes(), gocv.NewMat()
	from, to := floatMat(starts, 1, n, gocv.MatTypeCV32FC2), floatMat(ends, 1, n, gocv.MatTypeCV32FC2)
	status := matOver(succeeded, 1, n, gocv.MatTypeCV8UC1)
	defer closeMats(&before, &after, &residuals, &from, &to, &status)
	gocv.CalcOpticalFlowPyrLKWithParams(before, after, from, to, &status, &residuals, image.Pt(window, window), 1, flowLimit, 0, leastTexture)

	whole := image.Rect(0, 0, now.side, now.side)
	for i, ok := range succeeded {
		dx, dy := float64(ends[2*i]-starts[2*i]), float64(ends[2*i+1]-starts[2*i+1])
		if ok == 0 || !(math.Hypot(dx, dy) < float64(v.margin)) {
			continue
		}
		row, column, shift := i/lines, i%lines, image.Pt(int(math.Round(dx)), int(math.Round(dy)))
		area := image.Rect(0, 0, 2*v.margin, 2*v.margin).Add(image.Pt(column*v.pitch, row*v.pitch)).Intersect(whole.Sub(shift))
		if fit := (float64(momentsOf(t.near, now, area, shift).correlation()) - leastCorrelation) / (1 - leastCorrelation); fit > 0 {
			at := lattice.At(float64(column)+dx/float64(v.pitch), float64(row)+dy/float64(v.pitch))
			found = append(found, landmark{row, column, at, fit * fit})
		}
	}
	return found
}

// bytes returns the rectified view in the only form that optical flow takes.
func (r *rectified) bytes() gocv.Mat {
	const levelsPerUnit = 20
	floats, out := r.mat(), gocv.NewMat()
	defer floats.Close()
	floats.ConvertToWithParams(&out, gocv.MatTypeCV8U, levelsPerUnit, 128)
	return out
}

// perspectiveTo returns the map that best takes a lattice's crossings to their
// landmarks. With a tolerance, in pixels, it ignores those that lie further off.
func perspectiveTo(found []landmark, lattice Lattice, tolerance float64) (h homography, ok bool) {
	const mostDraws, confidence = 100, 0.995
	if len(found) < int(leastLandmarks*float64(len(lattice.crossings))) {
		return h, false
	}
	var starts, ends []float32
	for _, l := range found {
		start := lattice.Crossing(l.row, l.column)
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

// bentTo returns the template's lattice in a pose, plus the smooth part of what the
// pose leaves unexplained. A covered crossing follows its neighbours, and the
// noise of single crossings, which would show as jitter, is averaged away.
func (t *Template) bentTo(found []landmark, pose *homography) Lattice {
	// stiffness is the weight, in landmarks, of not bending at all.
	const stiffness = 0.3
	// nearness is a bell curve over the distance in crossings.
	nearness := [...]float64{0.04, 0.45, 1, 0.45, 0.04}
	size := t.lattice.size
	pulls, weights := make([]Point, len(t.lattice.crossings)), make([]float64, len(t.lattice.crossings))
	for _, l := range found {
		off := l.at.minus(pose.apply(t.lattice.Crossing(l.row, l.column)))
		for row := max(l.row-2, 0); row <= min(l.row+2, size); row++ {
			for column := max(l.column-2, 0); column <= min(l.column+2, size); column++ {
				i, weight := row*(size+1)+column, l.weight*nearness[row-l.row+2]*nearness[column-l.column+2]
				pulls[i], weights[i] = pulls[i].plus(off.times(weight)), weights[i]+weight
			}
		}
	}
	return NewLattice(size, func(row, column int) Point {
		i := row*(size+1) + column
		return pose.apply(t.lattice.crossings[i]).plus(pulls[i].times(1 / (weights[i] + stiffness)))
	})
}
