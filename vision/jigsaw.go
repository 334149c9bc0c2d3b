package vision

import "math"

// irregular reports whether bold lines wander among the cells of a nine by nine
// lattice, as a jigsaw Sudoku's do, instead of marking off the nine boxes.
func (l *lineGrid) irregular() bool {
	const (
		boldRatio = 1.6 // least weight of a bold line over that of a thin one
		// A jigsaw has about 50 bold inner edges. Pen strokes and highlights
		// add a few to a classic grid, but take none away.
		leastStray, leastMissing = 10, 6
		// Blur fades whole lines, but a jigsaw's change along their length.
		leastChanges = 20
	)
	var weights [16][9]float64
	var all []float64
	grey := l.planes.forCell(l.cellSize())
	for line := 1; line < 9; line++ {
		for i := range 9 {
			a, b := l.points[line][i], l.points[i][line]
			weights[line-1][i] = grey.weighEdge(a, l.points[line][i+1], l.points[line+1][i].minus(a), l.ruling)
			weights[line+7][i] = grey.weighEdge(b, l.points[i+1][line], l.points[i][line+1].minus(b), l.ruling)
		}
		all = append(append(all, weights[line-1][:]...), weights[line+7][:]...)
	}
	thin, bold := quantile(all, 0.35), quantile(all, 0.85)
	stray, missing, changes := 0, 0, 0
	for n, line := range weights {
		onBox := (n%8+1)%3 == 0
		for i, weight := range line {
			if isBold := weight > (thin+bold)/2; isBold && !onBox {
				stray++
			} else if !isBold && onBox {
				missing++
			}
			if i > 0 && math.Abs(weight-line[i-1]) > (bold-thin)/2 {
				changes++
			}
		}
	}
	return bold > boldRatio*thin && stray >= leastStray && missing >= leastMissing && changes >= leastChanges
}
