package vision

// evened returns the lattice with its stray crossings put back in line. In a frame
// with motion blur, a thin line vanishes and the fit may take a row of digits
// for it. A template would keep that for good.
func (l Lattice) evened() Lattice {
	// strayCells is more than a crease or a book's spine moves one crossing, and
	// mostStrays is a share of the crossings.
	const strayCells, mostStrays = 0.09, 0.3
	flat, lines := FlatLattice(l.size, l.Corners()), l.size+1
	bends := make(bends, lines)
	for i, p := range l.crossings {
		bends[i/lines] = append(bends[i/lines], p.minus(flat.crossings[i]))
	}
	// One at a time, since a stray makes its neighbours seem strays too.
	for range int(mostStrays * float64(len(l.crossings))) {
		var worst Point
		var at *Point
		for i := range l.crossings {
			row, column := i/lines, i%lines
			for _, off := range [...]Point{
				bends.twist(row, column),
				bump(column, l.size, func(c int) Point { return bends[row][c] }),
				bump(row, l.size, func(r int) Point { return bends[r][column] }),
			} {
				if off.length() > worst.length() {
					worst, at = off, &bends[row][column]
				}
			}
		}
		if worst.length() <= strayCells*l.CellSize() {
			break
		}
		*at = at.minus(worst)
	}
	return NewLattice(l.size, func(row, column int) Point { return flat.Crossing(row, column).plus(bends[row][column]) })
}

// bends say how far each crossing lies from its place on flat paper.
type bends [][]Point

// twist returns how far a crossing is from making parallelograms with the rows
// and columns near it, which it does on paper that is rolled either way.
func (b bends) twist(row, column int) Point {
	const reach = 2
	var xs, ys []float64
	for r := max(row-reach, 0); r <= min(row+reach, len(b)-1); r++ {
		for c := max(column-reach, 0); c <= min(column+reach, len(b)-1); c++ {
			if r != row && c != column {
				off := b[row][column].plus(b[r][c]).minus(b[r][column]).minus(b[row][c])
				xs, ys = append(xs, off.X), append(ys, off.Y)
			}
		}
	}
	return Point{quantile(xs, 0.5), quantile(ys, 0.5)}
}

// bump returns how far one of a line's crossings is from the curve through its
// neighbours. The ends have no such curve.
func bump(i, last int, line func(int) Point) Point {
	if i == 0 || i == last {
		return Point{}
	}
	middle := line(i-1).to(line(i+1), 0.5)
	if i == 1 || i == last-1 {
		return line(i).minus(middle)
	}
	cubic := middle.plus(middle.minus(line(i-2).to(line(i+2), 0.5)).times(1.0 / 3))
	return line(i).minus(cubic)
}
