package vision

import (
	"image"
	"math"
	"unsafe"

	"gocv.io/x/gocv"
)

// view is a way to flatten a grid: pitch pixels to a cell, with margin pixels
// around it.
type view struct{ pitch, margin int }

var (
	// nearView is just fine enough to tell a 3 from an 8.
	nearView = view{pitch: 20, margin: 10}
	// farView shows the pattern of the digits; searchView is the area searched for it.
	farView    = view{pitch: 6, margin: 3}
	searchView = view{pitch: farView.pitch, margin: farView.margin + 3*farView.pitch}
)

func (v view) side(size int) int { return size*v.pitch + 2*v.margin }

// source returns the plane to flatten a lattice from, smoothed so that no thin
// line falls between the view's samples.
func (v view) source(planes pyramid, lattice Lattice) *plane {
	step := lattice.CellSize() / float64(v.pitch)
	chosen := planes[0]
	for _, p := range planes {
		if p.scale <= step {
			chosen = p
		}
	}
	sigma := step / chosen.scale / 2
	return chosen.filter(chosen.sameSize(), func(from gocv.Mat, to *gocv.Mat) {
		gocv.GaussianBlur(from, to, image.Pt(5, 5), sigma, sigma, gocv.BorderReplicate)
	})
}

// rectified is a flattened grid with the light taken out: each value says how much
// lighter a place is than its surroundings, in units of the grid's own contrast.
type rectified struct {
	pix  []float32
	side int
}

func (v view) rectify(source *plane, lattice Lattice) *rectified {
	const (
		// blackLevel, in grey levels, keeps the noise in dark places small.
		blackLevel = 25
		// leastContrast keeps a blank wall from being amplified into a pattern.
		leastContrast = 0.004
		// mostContrast limits what a thumb's edge or a glint weighs in a sum.
		mostContrast = 8
	)
	r, seen := v.flatten(source, lattice)
	// A box of one cell averages the same share of lines wherever it lies.
	light := r.filtered(func(from gocv.Mat, to *gocv.Mat) { gocv.Blur(from, to, image.Pt(v.pitch|1, v.pitch|1)) })
	var total, count float32
	for i, level := range light.pix {
		if !seen[i] {
			r.pix[i] = 0
			continue
		}
		r.pix[i] = (r.pix[i] - level) / (level + blackLevel)
		total += math.Float32frombits(math.Float32bits(r.pix[i]) &^ (1 << 31))
		count++
	}
	gain := 1 / max(total/max(count, 1), leastContrast)
	for i, value := range r.pix {
		value *= gain
		if value > mostContrast {
			value = mostContrast
		} else if value < -mostContrast {
			value = -mostContrast
		}
		r.pix[i] = value
	}
	return r
}

// flatten samples the grey levels through the lattice, and says which of the
// samples lie inside the picture.
func (v view) flatten(source *plane, lattice Lattice) (flat *rectified, seen []bool) {
	side := v.side(lattice.size)
	flat, seen = &rectified{pix: make([]float32, side*side), side: side}, make([]bool, side*side)
	cellsAt := func(pixel int) float64 { return (float64(pixel-v.margin) + 0.5) / float64(v.pitch) }
	const one = 1 << 16
	lastX, lastY, toFixed := (source.width-1)*one-1, (source.height-1)*one-1, one/source.scale
	for row := range side {
		for column := range lattice.size {
			// The outer cells' spans take in the margin.
			from, to := v.margin+column*v.pitch, v.margin+(column+1)*v.pitch
			if column == 0 {
				from = 0
			}
			if column == lattice.size-1 {
				to = side
			}
			start := lattice.At(cellsAt(from), cellsAt(row)).times(toFixed)
			step := lattice.At(cellsAt(from+1), cellsAt(row)).times(toFixed).minus(start)
			x, y, dx, dy := int(start.X)-one/2, int(start.Y)-one/2, int(step.X), int(step.Y)
			for i := row*side + from; i < row*side+to; i++ {
				cx, cy := min(max(x, 0), lastX), min(max(y, 0), lastY)
				at, fx, fy := source.pix[cy>>16*source.width+cx>>16:], cx>>8&255, cy>>8&255
				top := int(at[0])*(256-fx) + int(at[1])*fx
				bottom := int(at[source.width])*(256-fx) + int(at[source.width+1])*fx
				flat.pix[i], seen[i] = float32(top*(256-fy)+bottom*fy)*(1.0/one), cx == x && cy == y
				x, y = x+dx, y+dy
			}
		}
	}
	return flat, seen
}

// floatMat lends numbers to OpenCV, as matOver does bytes.
func floatMat(values []float32, width, height int, kind gocv.MatType) gocv.Mat {
	return matOver(unsafe.Slice((*byte)(unsafe.Pointer(&values[0])), 4*len(values)), width, height, kind)
}

func (r *rectified) mat() gocv.Mat { return floatMat(r.pix, r.side, r.side, gocv.MatTypeCV32F) }

func (r *rectified) filtered(operation func(from gocv.Mat, to *gocv.Mat)) *rectified {
	out := &rectified{pix: make([]float32, len(r.pix)), side: r.side}
	from, to := r.mat(), out.mat()
	defer from.Close()
	defer to.Close()
	operation(from, &to)
	return out
}

// turned returns the rectified view as it would be through Lattice.Turned.
func (r *rectified) turned(quarters int, mirrored bool) *rectified {
	index := func(row, column int) int {
		if mirrored {
			column = r.side - 1 - column
		}
		for range quarters & 3 {
			row, column = column, r.side-1-row
		}
		return row*r.side + column
	}
	out, step := &rectified{pix: make([]float32, len(r.pix)), side: r.side}, index(0, 1)-index(0, 0)
	for row := range r.side {
		from := index(row, 0)
		for column := range r.side {
			out.pix[row*r.side+column] = r.pix[from+column*step]
		}
	}
	return out
}

// slid returns how well a smaller rectified view matches r at each place within it.
func (r *rectified) slid(smaller *rectified) *rectified {
	side := r.side - smaller.side + 1
	out := &rectified{pix: make([]float32, side*side), side: side}
	area, template, scores, noMask := r.mat(), smaller.mat(), out.mat(), gocv.NewMat()
	defer closeMats(&area, &template, &scores, &noMask)
	gocv.MatchTemplate(area, template, &scores, gocv.TmCcoeffNormed, noMask)
	return out
}

func closeMats(mats ...*gocv.Mat) {
	for _, mat := range mats {
		_ = mat.Close()
	}
}

// detail returns the energy of the steps between neighbouring pixels, which
// blur takes away first. It is the lesser of the two directions', since motion
// blurs only one.
func (r *rectified) detail() float64 {
	var across, down float32
	for i := range len(r.pix) - r.side {
		dx, dy := r.pix[i+1]-r.pix[i], r.pix[i+r.side]-r.pix[i]
		across, down = across+dx*dx, down+dy*dy
	}
	return float64(min(across, down))
}
