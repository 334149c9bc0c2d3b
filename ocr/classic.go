package ocr

import (
	"github.com/sudokulens/sudokulens/solver"
	"github.com/sudokulens/sudokulens/vision"
)

// Cell is what was seen in one cell of a 9×9 grid. CellEvidence has more.
type Cell struct {
	// Digits holds the probability of each full-size digit. Index 0 stands for
	// none: a blank, or pencil marks only.
	Digits [10]float64
	// Notes is the part of Digits[0] that stands for pencil marks.
	Notes float64
	// Handwritten is the probability that the digit is not printed.
	Handwritten float64
	// Damaged is the probability that a blot, glare or thumb hides part of it.
	Damaged float64
	// Look describes the ink. All but its Contrast waits for Reader.Study.
	Look Look
}

// Likeliest returns the most probable digit, or 0 for none.
func (c *Cell) Likeliest() uint8 { return likeliest(c.Digits[:]) }

// Reading is Evidence for a 9×9 grid.
type Reading struct {
	Mesh  vision.Mesh // upright
	Cells [81]Cell
	// Upright is how well the marks pass for upright digits, from -1 to 1.
	// Letters and pictures pass badly whichever way they are turned.
	Upright float64

	zoom float64 // by how much small digits were enlarged
}

// Glance is Skim for a 9×9 grid.
func (r *Reader) Glance(picture *vision.Picture, mesh vision.Mesh) (*Reading, error) {
	evidence, err := r.Skim(picture, mesh.Lattice())
	if err != nil {
		return nil, err
	}
	return readingOf(evidence), nil
}

// Study is Examine for a reading from Glance.
func (r *Reader) Study(picture *vision.Picture, reading *Reading) error {
	evidence := &Evidence{Lattice: reading.Mesh.Lattice(), Upright: reading.Upright, zoom: reading.zoom}
	for i := range reading.Cells {
		from := &reading.Cells[i]
		cell := CellEvidence{Notes: from.Notes, Handwritten: from.Handwritten, Damaged: from.Damaged, Look: from.Look}
		copy(cell.Digits[:], from.Digits[:])
		evidence.Cells = append(evidence.Cells, cell)
	}
	err := r.Examine(picture, evidence, solver.Classic())
	*reading = *readingOf(evidence)
	return err
}

func readingOf(evidence *Evidence) *Reading {
	reading := &Reading{Mesh: evidence.Lattice.Mesh(), Upright: evidence.Upright, zoom: evidence.zoom}
	for i := range reading.Cells {
		from := &evidence.Cells[i]
		reading.Cells[i] = Cell{[10]float64(from.Digits[:]), from.Notes, from.Handwritten, from.Damaged, from.Look}
	}
	return reading
}
