package overlay

import (
	"image"

	"github.com/sudokulens/sudokulens/solver"
	"github.com/sudokulens/sudokulens/vision"
)

// Marks says what to draw in each cell of a classic grid, row by row.
type Marks [81]Mark

func (m *Marks) drawing() *Drawing {
	return &Drawing{Puzzle: solver.ClassicPuzzle(solver.Grid{}, solver.Grid{}), Marks: m[:]}
}

// Measure is StyleOf for a classic grid. The givens may be nil.
func Measure(picture *vision.Picture, mesh *vision.Mesh, givens *solver.Grid) *Style {
	if givens == nil {
		givens = new(solver.Grid)
	}
	return StyleOf(picture, mesh.Lattice(), solver.ClassicPuzzle(*givens, solver.Grid{}))
}

// Follow is Adapt for a classic grid.
func (s *Style) Follow(picture *vision.Picture, mesh *vision.Mesh) { s.Adapt(picture, mesh.Lattice()) }

// Draw is Drawing.Draw for a classic grid.
func (s *Style) Draw(picture *vision.Picture, mesh *vision.Mesh, marks *Marks) {
	marks.drawing().Draw(picture, mesh.Lattice(), s)
}

// DrawLayer is Drawing.DrawLayer for a classic grid.
func (s *Style) DrawLayer(layer *image.RGBA, mesh *vision.Mesh, marks *Marks) {
	marks.drawing().DrawLayer(layer, mesh.Lattice(), s)
}

// Clean is Drawing.Clean for a classic puzzle without marks.
func Clean(givens, entries solver.Grid) (*vision.Picture, *vision.Mesh) {
	picture, lattice := NewDrawing(solver.ClassicPuzzle(givens, entries)).Clean()
	return picture, new(lattice.Mesh())
}
