package vision

// evened returns the mesh with its stray crossings put back in line. In a frame
// with motion blur, a thin line vanishes and the fit may take a row of digits
// for it. A sheet would keep that for good.
func (m *Mesh) evened() Mesh {
	// strayCells is more than a crease or a book's spine moves one crossing.
	const strayCells, mostStrays = 0.09, 30
	flat := FlatMesh(m.Corners())
	var bends bends
	for i := range 100 {
		bends[i/10][i%10] = m[i/10][i%10].minus(flat[i/10][i%10])
	}
	// One at a time, since a stray makes its neighbours seem strays too.
	for range mostStrays {
		var worst Point
		var at *Point
		for i := range 100 {
			row, column := i/10, i%10
			for _, off := range [...]Point{
				bends.twist(row, column),
				bump(column, func(c int) Point { return bends[row][c] }),
				bump(row, func(r int) Point { return bends[r][column] }),
			} {
				if off.length() > worst.length() {
					worst, at = off, &bends[row][column]
				}
			}
		}
		if worst.length() <= strayCells*m.CellSize() {
			break
		}
		*at = at.minus(worst)
	}
	for i := range 100 {
		flat[i/10][i%10] = flat[i/10][i%10].plus(bends[i/10][i%10])
	}
	return flat
}

// bends say how far each crossing lies from its place on flat paper.
type bends [10][10]Point

// twist returns how far a crossing is from making parallelograms with the rows
// and columns near it, which it does on paper that is rolled either way.
func (b *bends) twist(row, column int) Point {
	const reach = 2
	var xs, ys []float64
	for r := max(row-reach, 0); r <= min(row+reach, 9); r++ {
		for c := max(column-reach, 0); c <= min(column+reach, 9); c++ {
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
func bump(i int, line func(int) Point) Point {
	if i == 0 || i == 9 {
		return Point{}
	}
	middle := line(i-1).to(line(i+1), 0.5)
	if i == 1 || i == 8 {
		return line(i).minus(middle)
	}
	cubic := middle.plus(middle.minus(line(i-2).to(line(i+2), 0.5)).times(1.0 / 3))
	return line(i).minus(cubic)
}
