// Package cascade tells a classic puzzle's givens from its entries by rules.
package cascade

import (
	"github.com/sudokulens/sudokulens/ocr"
	"github.com/sudokulens/sudokulens/solver"
)

// Reading is a puzzle as it was read.
type Reading struct {
	Puzzle   solver.Puzzle
	Repairs  []Repair
	Doubtful []solver.Coord
	// Unsure is set if another plausible reading may have another solution.
	Unsure bool
	// Printed is set if every cell holds print, as in yesterday's solution.
	Printed bool
	// Remark is what a person should know of the reading, if anything.
	Remark string
}

// Repair is a cell in which the rules overruled the likeliest reading. A blank is 0.
type Repair struct {
	Cell       solver.Coord
	Read, Used uint8
}

// Statement is a person's word on one cell, which outranks the evidence.
type Statement struct {
	Digit uint8 // 0 for a blank
	Entry bool  // whether it is the player's, and not a given
}

// Options steer Read.
type Options struct {
	Stated map[solver.Coord]Statement
	// AnswerKey says that the page shows the grid to be a printed solution.
	AnswerKey bool
	// Strict allows no repair: a reading that would need one is unsure.
	Strict bool
}

// Read returns the likeliest reading that the rules allow or, failing that,
// the plainest.
func Read(cells [81]ocr.Cell, options Options) Reading {
	s := newCellGrid(cells)
	for at, stated := range options.Stated {
		i := 9*at.Row + at.Column
		cell := &s.cells[i]
		cell.Digits, cell.Notes, cell.Damaged = [10]float64{}, 0, 0
		cell.Digits[stated.Digit] = 1
		s.told[i] = told{set: true, entry: stated.Entry}
	}
	s.listInked()
	decide := s.decide
	if options.AnswerKey {
		decide = s.filled
	}
	chosen := decide()
	if options.Strict && len(chosen.Repairs) > 0 {
		chosen.distrust()
	}
	return chosen.reading()
}

// told is a person's word on whether a cell's digit is an entry.
type told struct{ set, entry bool }

// proposal is one way to read a grid.
type proposal struct {
	Givens, Entries, Solution solver.Grid
	Repairs                   []repair
	Doubtful, Mistakes        []solver.Cell
	Unsure, Printed           bool
	Remark                    string
}

type repair struct {
	Cell       solver.Cell
	Read, Used uint8
}

func (p *proposal) reading() Reading {
	reading := Reading{Puzzle: solver.ClassicPuzzle(p.Givens, p.Entries), Unsure: p.Unsure, Printed: p.Printed, Remark: p.Remark}
	shape := reading.Puzzle.Shape
	for _, r := range p.Repairs {
		reading.Repairs = append(reading.Repairs, Repair{shape.Coord(int(r.Cell)), r.Read, r.Used})
	}
	for _, cell := range p.Doubtful {
		reading.Doubtful = append(reading.Doubtful, shape.Coord(int(cell)))
	}
	return reading
}

func mistakes(givens, entries, solution *solver.Grid) (cells []solver.Cell) {
	for cell, entry := range entries {
		if entry != 0 && givens[cell] == 0 && entry != solution[cell] {
			cells = append(cells, solver.Cell(cell))
		}
	}
	return cells
}
