package pipeline

import "github.com/sudokulens/sudokulens/solver"

// rating answers vision.Options.Judge.
func (o *Observation) rating(result Outcome, tidy bool) (fit float64, sure bool) {
	// A mesh that cuts through digits leaves fewer of them clear, and makes
	// notes of others. That says more of a fit than whether it can be solved.
	const clear, plain, wellCut = 0.98, 0.8, 0.85 // probabilities
	var sureness float64
	blemished := false
	for i := range o.evidence.Cells {
		cell := &o.evidence.Cells[i]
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

// vet holds an outcome to what vision saw of the grid's place and lines.
func vet(o Outcome, irregular, guessed bool) (objection string, refused bool) {
	if !o.HasPuzzle() || !o.Puzzle.Shape.IsClassic() {
		return "", false
	}
	result := o.Result()
	// Shading can pass for a jigsaw's lines, but a jigsaw's digits do not
	// happen to keep the classic rules.
	classic := result.Status == Filled || result.Solution != nil && (result.Status == Solved || len(result.Repairs) == 0)
	switch {
	case irregular && !classic, !guessed && clashesInBoxesOnly(result):
		return "found a 9×9 grid whose regions are not 3×3 boxes: it may be a jigsaw Sudoku", true
	case result.Solution == nil && bareMargin(result.Givens) >= 2:
		return "found a grid that seems to be cut off: take in all nine rows and columns", true
	}
	return "", guessed && result.Solution == nil && !nearlyValid(result)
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
