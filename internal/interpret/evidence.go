package interpret

import (
	"github.com/sudokulens/sudokulens/ocr"
	"github.com/sudokulens/sudokulens/solver"
)

// Evidence is what the readers saw in one grid, from the pixels alone.
type Evidence struct {
	Cells   [81]ocr.Cell
	Upright float64 // on the scale of ocr.Reading.Upright
}

const (
	// fewestDigits is well under the 17 that a puzzle needs, so that one with
	// some givens hidden is still reported, and well over a killer's.
	fewestDigits = 12
	// leastClarity is the mean probability of the digits read. Blurred print
	// and bad handwriting stay above it; letters and pictures do not.
	leastClarity = 0.7
	// leastUpright is on the scale of ocr.Reading.Upright.
	leastUpright = 0.2
	// mostClashing is the share of the digits that may clash with a peer. In
	// a table of figures or a jigsaw Sudoku, far more do.
	mostClashing = 0.55
)

// digits returns the likeliest digit of each cell, given or entry, and their
// mean probability.
func (e *Evidence) digits() (grid solver.Grid, clarity float64) {
	for i := range e.Cells {
		if grid[i] = e.Cells[i].Likeliest(); grid[i] != 0 {
			clarity += e.Cells[i].Digits[grid[i]]
		}
	}
	return grid, clarity / float64(max(grid.Filled(), 1))
}

// Objection says why the cells are no Sudoku, or nothing if they may be one.
func (e *Evidence) Objection() string {
	grid, clarity := e.digits()
	switch n := grid.Filled(); {
	case n < fewestDigits:
		return "found a 9×9 grid with too few digits for a classic Sudoku: it may be empty, a killer Sudoku or a crossword"
	case clarity < leastClarity || e.Upright < leastUpright:
		return "found a 9×9 grid, but could not read digits in it: if it is a Sudoku, try a sharper or larger picture"
	case float64(len(grid.Conflicts())) > mostClashing*float64(n):
		return "found a 9×9 grid whose digits break the classic rules throughout: it may be a table or another kind of puzzle"
	}
	return ""
}
