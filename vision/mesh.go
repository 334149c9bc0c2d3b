package vision

// classicSize is the number of cells a side of a classic Sudoku.
const classicSize = 9

// Mesh is the Lattice of a classic grid: its 10×10 crossings, by row and then
// column.
type Mesh [classicSize + 1][classicSize + 1]Point

// Lattice returns the same crossings as a Lattice.
func (m *Mesh) Lattice() Lattice {
	return NewLattice(classicSize, func(row, column int) Point { return m[row][column] })
}

// Mesh returns the crossings of a lattice of size 9. For another size it
// returns nine by nine cells within the same outline.
func (l Lattice) Mesh() Mesh {
	var mesh Mesh
	for row := range mesh {
		for column := range mesh[row] {
			if l.size == classicSize {
				mesh[row][column] = l.Crossing(row, column)
			} else {
				mesh[row][column] = l.At(float64(column*l.size)/classicSize, float64(row*l.size)/classicSize)
			}
		}
	}
	return mesh
}

// FlatMesh is FlatLattice for a classic grid.
func FlatMesh(corners [4]Point) Mesh { return FlatLattice(classicSize, corners).Mesh() }

// Corners is Lattice.Corners.
func (m *Mesh) Corners() [4]Point { return m.Lattice().Corners() }

// At is Lattice.At.
func (m *Mesh) At(x, y float64) Point {
	column, row := min(max(int(x), 0), classicSize-1), min(max(int(y), 0), classicSize-1)
	cell := Lattice{1, []Point{m[row][column], m[row][column+1], m[row+1][column], m[row+1][column+1]}}
	return cell.At(x-float64(column), y-float64(row))
}

// CellSize is Lattice.CellSize.
func (m *Mesh) CellSize() float64 { return m.Lattice().CellSize() }

// Distance is Lattice.Distance.
func (m *Mesh) Distance(other *Mesh) float64 { return m.Lattice().Distance(other.Lattice()) }

// Turned is Lattice.Turned.
func (m *Mesh) Turned(quarters int, mirrored bool) Mesh {
	return m.Lattice().Turned(quarters, mirrored).Mesh()
}

// Cut is Lattice.Cut, for a cell from 0 to 80.
func (m *Mesh) Cut(picture *Picture, cell, side int, margin float64) *Picture {
	return m.Lattice().Cut(picture, cell, side, margin)
}
