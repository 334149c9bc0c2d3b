package pipeline

import "github.com/sudokulens/sudokulens/solver"

// Solve returns the result for digits that are known, as typed ones are. The
// entries may be all blank; one that lies on a given is dropped.
func Solve(givens, entries solver.Grid) Result {
	result := Result{Givens: &givens}
	for cell, given := range givens {
		if given != 0 {
			entries[cell] = 0
		}
	}
	if entries.Filled() > 0 {
		result.Entries = &entries
	}
	solution, count := solver.Solve(givens, 2)
	switch {
	case count == 0:
		result.Status, result.Conflicts = NoSolution, givens.Conflicts()
		result.Message = "no solution: the givens contradict each other"
	case count > 1:
		result.Status, result.Example = ManySolutions, &solution
		result.Message = "more than one solution: a given may be missing"
	case givens == solution:
		result.Status, result.Solution = Filled, &solution
	default:
		result.Status, result.Solution = Solved, &solution
		for cell, entry := range entries {
			if entry != 0 && entry != solution[cell] {
				result.Mistakes = append(result.Mistakes, solver.Cell(cell))
			}
		}
	}
	return result
}
