package vision

import "math"

// Cut returns one cell, from 0 to 80, as a square picture of the given side.
// It takes in margin cells of the surroundings on every side, and repeats the
// picture's edge where there are none.
func (m *Mesh) Cut(picture *Picture, cell, side int, margin float64) *Picture {
	out := NewPicture(side, side)
	if !picture.valid() {
		return out
	}
	row, column := cell/9, cell%9
	topLeft, topRight := m[row][column], m[row][column+1]
	bottomLeft, bottomRight := m[row+1][column], m[row+1][column+1]
	span := 1 + 2*margin
	// Thin strokes would fall between the samples of a much larger cell, so
	// each output pixel averages several.
	const mostSamples = 4
	shrink := max(topRight.minus(topLeft).length(), bottomLeft.minus(topLeft).length()) * span / float64(side)
	n := min(max(int(math.Ceil(shrink/1.6)), 1), mostSamples)
	step := span / float64(side*n)
	sums := make([]uint32, 3*side)
	total := uint32(n*n) << 16
	for y := range side {
		clear(sums)
		for sub := range n {
			v := (float64(y*n+sub)+0.5)*step - margin
			left, right := topLeft.to(bottomLeft, v), topRight.to(bottomRight, v)
			picture.addRow(sums, n, left.to(right, step/2-margin), right.minus(left).times(step))
		}
		for i, sum := range sums {
			out.Pix[3*y*side+i] = byte((sum + total/2) / total)
		}
	}
	return out
}

// addRow adds n bilinear samples, scaled by 65536, to each pixel of sums.
func (p *Picture) addRow(sums []uint32, n int, start, step Point) {
	const one = 1 << 16
	x, y := int((start.X-0.5)*one), int((start.Y-0.5)*one)
	dx, dy := int(step.X*one), int(step.Y*one)
	lastX, lastY := (p.Width-1)*one, (p.Height-1)*one
	for i := 0; i < len(sums); i += 3 {
		for range n {
			cx, cy := min(max(x, 0), lastX), min(max(y, 0), lastY)
			fx, fy := uint32(cx>>8&255), uint32(cy>>8&255)
			at, right, below := 3*(cy>>16*p.Width+cx>>16), 3, 3*p.Width
			if cx == lastX {
				right = 0
			}
			if cy == lastY {
				below = 0
			}
			a, b, c, d := p.Pix[at:at+3], p.Pix[at+right:at+right+3], p.Pix[at+below:at+below+3], p.Pix[at+below+right:at+below+right+3]
			wa, wb, wc, wd := (256-fx)*(256-fy), fx*(256-fy), (256-fx)*fy, fx*fy
			sums[i] += wa*uint32(a[0]) + wb*uint32(b[0]) + wc*uint32(c[0]) + wd*uint32(d[0])
			sums[i+1] += wa*uint32(a[1]) + wb*uint32(b[1]) + wc*uint32(c[1]) + wd*uint32(d[1])
			sums[i+2] += wa*uint32(a[2]) + wb*uint32(b[2]) + wc*uint32(c[2]) + wd*uint32(d[2])
			x, y = x+dx, y+dy
		}
	}
}
