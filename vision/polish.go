package vision

import (
	"math"
	"slices"
)

// polished snaps a nine by nine lattice to its lines. Growth can be led astray
// by frames, notes, or the bright rims of dark lines, so a ragged result is
// tried again from flat, with each kind of line.
func (l *lattice) polished() (*lattice, strengths) {
	const (
		// ragged is in cells. Creased paper has about half as much.
		ragged = 0.09
		// better is how much the mean log strength must rise: chance does less.
		better = 0.04
	)
	l.snap()
	found := l.snap()
	if l.raggedness() < ragged && l.supported(found) > clearSupport {
		return l, found
	}
	flat, ok := l.flattened()
	if !ok {
		return l, found
	}
	for _, r := range []ruling{darkLines, lightLines} {
		other := flat.window(0, 0)
		other.ruling = r
		other.snap()
		if again := other.snap(); again.clearness() > found.clearness()+better || other.supported(again) > clearSupport && other.raggedness() < ragged/2 && l.raggedness() > ragged {
			l, found = other, again
		}
	}
	return l, found
}

// clearness is the mean logarithm of the inner edges' strengths.
func (s *strengths) clearness() float64 {
	edges := s.inner()
	for i, strength := range edges {
		edges[i] = math.Log(strength + faintestLine)
	}
	return mean(edges)
}

// raggedness is how far the worst few cells are from parallelograms, in cells.
func (l *lattice) raggedness() float64 {
	var twists []float64
	for row := range l.rows() {
		above, below := l.points[row], l.points[row+1]
		for i := range l.columns() {
			twists = append(twists, above[i].plus(below[i+1]).minus(above[i+1]).minus(below[i]).length())
		}
	}
	const worstFew = 0.95
	return quantile(twists, worstFew) / l.cellSize()
}

// flattened returns the flat grid that most of the crossings agree with.
func (l *lattice) flattened() (*lattice, bool) {
	var cells []Point
	for i := range 100 {
		cells = append(cells, Point{float64(i % 10), float64(i / 10)})
	}
	seen := func(cell Point) Point { return l.points[int(cell.Y)][int(cell.X)] }
	var h homography
	kept := cells
	for _, share := range []float64{0.8, 0.6, 0.6} {
		crossings := make([]Point, len(kept))
		for i, cell := range kept {
			crossings[i] = seen(cell)
		}
		var ok bool
		if h, ok = fitHomography(kept, crossings); !ok {
			return nil, false
		}
		misses := make([]float64, len(cells))
		for i, cell := range cells {
			misses[i] = h.apply(cell).minus(seen(cell)).length()
		}
		most := quantile(misses, share)
		kept = slices.DeleteFunc(slices.Clone(cells), func(cell Point) bool { return misses[int(10*cell.Y+cell.X)] > most })
	}
	flat := l.remade(9, 9, func(row, column int) Point { return h.apply(Point{float64(column), float64(row)}) })
	outline := flat.outline()
	return flat, outline.gridLike()
}
