package ocr

import (
	"image"
	"iter"
	"math/bits"
	"slices"
)

// strokeLevel is the share of full ink from which a pixel belongs to a stroke.
const strokeLevel = 0.4

// mask is a set of a glyph's pixels: a word for each row, a bit for each column.
type mask [side]uint64

const wholeRow = 1<<side - 1

// widened adds the left and right neighbours to a row's pixels.
func widened(row uint64) uint64 { return (row | row<<1 | row>>1) & wholeRow }

// touching returns the pixels of row y that are in the mask or next to it.
func (m *mask) touching(y int) uint64 { return widened(m[max(y-1, 0)] | m[y] | m[min(y+1, side-1)]) }

// columnsOf yields the columns of a row's pixels.
func columnsOf(row uint64) iter.Seq[int] {
	return func(yield func(int) bool) {
		for ; row != 0 && yield(bits.TrailingZeros64(row)); row &= row - 1 {
		}
	}
}

// stroke is connected ink.
type stroke struct {
	pixels  mask
	box     image.Rectangle
	ink     float64
	central bool
}

func (s *stroke) centre() image.Point { return s.box.Min.Add(s.box.Max).Div(2) }

// abreast reports whether two strokes stand as the digits of one number do.
func (s *stroke) abreast(other *stroke) bool {
	const slack = side / 10
	return max(absolute(s.box.Min.Y-other.box.Min.Y), absolute(s.box.Max.Y-other.box.Max.Y)) <= slack && s.centre().In(middle.Inset(-slack))
}

// inked returns the pixels that reach strokeLevel.
func (g *glyph) inked() (m mask) {
	var isStroke [256]uint8
	for level, ink := range &g.inks {
		if ink >= strokeLevel {
			isStroke[level] = 1
		}
	}
	for y := range m {
		var row uint64
		for _, level := range slices.Backward(g.grey[y*side : (y+1)*side]) {
			row = 2*row + uint64(isStroke[level])
		}
		m[y] = row
	}
	return m
}

// isolate fills in the digit's strokes and no others, and returns their ink.
func (g *glyph) isolate(around clutter) float64 {
	inked := g.inked()
	lines := linesIn(&inked)
	for y := range inked {
		inked[y] &^= lines[y]
	}
	strokes := slices.DeleteFunc(g.findStrokes(inked), func(s stroke) bool { return around.sum && s.centre().In(sumPlace) })
	var main *stroke
	for i := range strokes {
		s := &strokes[i]
		frame := s.box.Dx() > side*9/10 && s.box.Dy() > side*9/10
		if (s.central || around.pairs && s.centre().In(middle)) && !frame && (main == nil || s.ink > main.ink) {
			main = s
		}
	}
	if main == nil {
		return 0
	}
	// Worn print and thin curves break a digit into pieces, one above another.
	const gap, leastShare = side / 7, 0.06
	nearby := main.box.Inset(-gap)
	var kept mask
	total := 0.0
	for i := range strokes {
		s := &strokes[i]
		piece := s.box.Overlaps(nearby) && s.centre().In(middle) && s.box.In(middle.Inset(-gap)) && s.ink > leastShare*main.ink
		if s == main || piece || around.pairs && s.abreast(main) {
			total, g.box = total+s.ink, g.box.Union(s.box)
			for y := range kept {
				kept[y] |= s.pixels[y]
			}
		}
	}
	// The soft edge of a stroke stays: it carries the shape of blurred print.
	for y := range kept {
		for x := range columnsOf(kept.touching(y) &^ lines[y]) {
			g.ink[y*side+x] = g.inkAt(y*side + x)
		}
	}
	return total
}

// linesIn returns the rows and columns near the border that are nearly all ink.
func linesIn(inked *mask) (lines mask) {
	const depth, leastInked = side / 8, side * 8 / 10
	var columns uint64
	for d := range depth {
		for _, line := range [2]int{d, side - 1 - d} {
			if bits.OnesCount64(inked[line]) >= leastInked {
				lines[line] = wholeRow
			}
			var n uint64
			for _, row := range inked {
				n += row >> line & 1
			}
			if n >= leastInked {
				columns |= 1 << line
			}
		}
	}
	for y := range lines {
		lines[y] |= columns
	}
	return lines
}

// findStrokes splits pixels into strokes, in the reading order of their first.
func (g *glyph) findStrokes(left mask) (strokes []stroke) {
	coreColumns := uint64(1)<<core.Max.X - uint64(1)<<core.Min.X
	for top := range left {
		for left[top] != 0 {
			s := stroke{pixels: flood(&left, top)}
			var columns uint64
			bottom := top
			for ; bottom < side && s.pixels[bottom] != 0; bottom++ {
				row := s.pixels[bottom]
				left[bottom], columns = left[bottom]&^row, columns|row
				s.central = s.central || bottom >= core.Min.Y && bottom < core.Max.Y && row&coreColumns != 0
				for x := range columnsOf(row) {
					s.ink += float64(g.inkAt(bottom*side + x))
				}
			}
			s.box = image.Rect(bits.TrailingZeros64(columns), top, bits.Len64(columns), bottom)
			strokes = append(strokes, s)
		}
	}
	return strokes
}

// flood returns the pixels that are connected to the first of a mask, which lies
// in row top.
func flood(within *mask, top int) (filled mask) {
	filled[top] = within[top] & -within[top]
	for y := top; y < side; y++ {
		row := filled.touching(y) & within[y]
		if row == 0 {
			break
		}
		for before := uint64(0); row != before; {
			before, row = row, widened(row)&within[y]
		}
		filled[y] = row
		// A stroke may turn back up, as a U does.
		if y > top && widened(row)&within[y-1]&^filled[y-1] != 0 {
			y -= 2
		}
	}
	return filled
}
