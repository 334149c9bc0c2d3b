package vision

import (
	"encoding/binary"
	"math"
)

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
	const mostSamples, widestStep = 4, 1.9 // each way, and pixels
	shrink := max(topRight.minus(topLeft).length(), bottomLeft.minus(topLeft).length()) * span / float64(side)
	n := min(max(int(math.Ceil(shrink/widestStep)), 1), mostSamples)
	step := span / float64(side*n)
	sums := make([]lanes, side)
	// Two samples on a diagonal catch a line as surely as all four do.
	perRow := n
	if n == 2 {
		perRow = 1
	}
	share := uint64(1<<16+n*perRow/2) / uint64(n*perRow)
	for y := range side {
		clear(sums)
		for sub := range n {
			v := (float64(y*n+sub)+0.5)*step - margin
			left, right := topLeft.to(bottomLeft, v), topRight.to(bottomRight, v)
			stride := n / perRow
			picture.addRow(sums, perRow, left.to(right, (float64(sub%stride)+0.5)*step-margin), right.minus(left).times(step*float64(stride)))
		}
		row := out.Pix[3*y*side : 3*(y+1)*side]
		for x, sum := range sums {
			const half = 1 << 15
			row[3*x], row[3*x+2], row[3*x+1] = byte((sum&0xffff*share+half)>>16), byte((sum>>16&0xffff*share+half)>>16), byte((sum>>32*share+half)>>16)
		}
	}
	return out
}

// lanes holds a pixel's blue, red and green in 16 bits each, so that one
// multiplication weighs all three.
type lanes = uint64

// spread turns the low three bytes of a word into lanes.
func spread(bgr uint64) lanes { return bgr&0xff00ff | bgr&0xff00<<24 }

// blend returns the point that is share 256ths of the way from a to b.
func blend(a, b lanes, share uint64) lanes {
	const half, low = 0x80_0080_0080, 0xff_00ff_00ff
	return (a*(256-share) + b*share + half) >> 8 & low
}

// addRow adds n bilinear samples to each of sums.
func (p *Picture) addRow(sums []lanes, n int, start, step Point) {
	const one = 1 << 16
	x, y := int((start.X-0.5)*one), int((start.Y-0.5)*one)
	dx, dy := int(step.X*one), int(step.Y*one)
	pix, stride := p.Pix, 3*p.Width
	// Eight bytes are loaded at once, so the last two columns take the slow way.
	fastX, fastY := uint(max(p.Width-2, 0)*one), uint((p.Height-1)*one)
	for i := range sums {
		sum := sums[i]
		for range n {
			if uint(x) < fastX && uint(y) < fastY {
				at, fx := y>>16*stride+x>>16*3, uint64(x>>8&255)
				upper, lower := binary.LittleEndian.Uint64(pix[at:at+8]), binary.LittleEndian.Uint64(pix[at+stride:at+stride+8])
				sum += blend(blend(spread(upper), spread(upper>>24), fx), blend(spread(lower), spread(lower>>24), fx), uint64(y>>8&255))
			} else {
				sum += p.nearest((x+one/2)>>16, (y+one/2)>>16)
			}
			x, y = x+dx, y+dy
		}
		sums[i] = sum
	}
}

// nearest returns a pixel, or the closest one if it is outside the picture.
func (p *Picture) nearest(x, y int) lanes {
	bgr := p.Pix[3*(min(max(y, 0), p.Height-1)*p.Width+min(max(x, 0), p.Width-1)):]
	return spread(uint64(bgr[0]) | uint64(bgr[1])<<8 | uint64(bgr[2])<<16)
}
