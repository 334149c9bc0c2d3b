package pipeline

import (
	"github.com/sudokulens/sudokulens/solver"
	"github.com/sudokulens/sudokulens/vision"
)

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
func (o *Observation) digits() (grid solver.Grid, clarity float64) {
	for i := range o.cells {
		if grid[i] = o.cells[i].Likeliest(); grid[i] != 0 {
			clarity += o.cells[i].Digits[grid[i]]
		}
	}
	return grid, clarity / float64(max(grid.Filled(), 1))
}

// objection says why the cells are no Sudoku, or nothing if they may be one.
func (o *Observation) objection() string {
	grid, clarity := o.digits()
	switch n := grid.Filled(); {
	case n < fewestDigits:
		return "found a 9×9 grid with too few digits for a classic Sudoku: it may be empty, a killer Sudoku or a crossword"
	case clarity < leastClarity || o.upright < leastUpright:
		return "found a 9×9 grid, but could not read digits in it: if it is a Sudoku, try a sharper or larger picture"
	case float64(len(grid.Conflicts())) > mostClashing*float64(n):
		return "found a 9×9 grid whose digits break the classic rules throughout: it may be a table or another kind of puzzle"
	}
	return ""
}

// rating answers vision.Options.Judge.
func (o *Observation) rating(result Result, tidy bool) (fit float64, sure bool) {
	// A mesh that cuts through digits leaves fewer of them clear, and makes
	// notes of others. That says more of a fit than whether it can be solved.
	const clear, plain, wellCut = 0.98, 0.8, 0.85 // probabilities
	var sureness float64
	blemished := false
	for i := range o.cells {
		cell := &o.cells[i]
		digit := cell.Likeliest()
		sureness += cell.Digits[digit] / 81
		blemished = blemished || cell.Digits[digit] < plain || cell.Notes > 0.5
		if digit != 0 && cell.Digits[digit] > clear {
			fit += 0.45 / 81
		}
	}
	fit += sureness / 2
	const solvable = 0.02 // as good as three more clear digits
	switch {
	case result.Status == NoGrid:
		return 0, false
	case result.Solution == nil:
		return fit, false
	case result.Status == Uncertain:
		return fit + solvable, false
	}
	return fit + 2*solvable, sureness > wellCut && (tidy || !blemished)
}

// vet holds a result to what vision saw of the grid's place and lines.
func vet(result Result, grid vision.Grid) Result {
	// Shading can pass for a jigsaw's lines, but a jigsaw's digits do not
	// happen to keep the classic rules.
	classic := result.Status == Filled || result.Solution != nil && (result.Status == Solved || len(result.Repairs) == 0)
	if grid.Irregular && result.Status != NoGrid && !classic || !grid.Guessed && clashesInBoxesOnly(result) {
		return Result{Status: NoGrid, Message: "found a 9×9 grid whose regions are not 3×3 boxes: it may be a jigsaw Sudoku"}
	}
	switch {
	case result.Givens != nil && result.Solution == nil && bareMargin(result.Givens) >= 2:
		return Result{Status: NoGrid, Message: "found a grid that seems to be cut off: take in all nine rows and columns"}
	case !grid.Guessed || result.Status == NoGrid:
	case result.Solution == nil && !nearlyValid(result):
		return Result{Status: NoGrid}
	case result.Status == Solved && len(result.Repairs) > 0:
		// Among enough wrong places, repairs will give one a solution.
		result.distrust()
	}
	return result
}

// clashesInBoxesOnly reports whether several givens clash, yet no row or column
// repeats a digit. Misreadings would not spare them.
func clashesInBoxesOnly(result Result) bool {
	const several = 6 // cells
	for _, a := range result.Conflicts {
		for _, b := range result.Conflicts {
			if a != b && result.Givens[a] == result.Givens[b] && (a.Row() == b.Row() || a.Column() == b.Column()) {
				return false
			}
		}
	}
	return len(result.Conflicts) >= several
}

// nearlyValid reports whether givens without a solution still look like a whole
// puzzle with a slip in it.
func nearlyValid(result Result) bool {
	const fewest, givensPerClash = 24, 5
	return result.Status == NoSolution && result.Givens.Filled() >= fewest && givensPerClash*len(result.Conflicts) <= result.Givens.Filled() && bareMargin(result.Givens) == 0
}

// bareMargin returns the most rows or columns without a given along one side.
func bareMargin(givens *solver.Grid) int {
	top, left, bottom, right := 9, 9, 9, 9
	for i, given := range givens {
		if given != 0 {
			top, left, bottom, right = min(top, i/9), min(left, i%9), min(bottom, 8-i/9), min(right, 8-i%9)
		}
	}
	return max(top, left, bottom, right)
}
