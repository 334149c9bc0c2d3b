package coach

import (
	"fmt"
	"slices"

	"github.com/sudokulens/sudokulens/pipeline"
	"github.com/sudokulens/sudokulens/solver"
)

// WithEntries returns a result with typed entries in place of any that were
// read. They may repeat the givens, but not differ from them.
func WithEntries(result pipeline.Result, entries solver.Grid) (pipeline.Result, error) {
	if result.Givens == nil {
		return result, nil
	}
	for cell, given := range result.Givens {
		if entry := entries[cell]; given != 0 && entry != 0 && entry != given {
			return result, fmt.Errorf("%v is %d, where the puzzle gives %d: leave it blank, or correct the given with --set", solver.Cell(cell), entry, given)
		}
	}
	read := result.Entries
	result.Doubtful = slices.DeleteFunc(slices.Clone(result.Doubtful), func(cell solver.Cell) bool {
		return result.Givens[cell] == 0 && (entries[cell] != 0 || read != nil && read[cell] != 0)
	})
	judged := pipeline.Solve(*result.Givens, entries)
	result.Entries, result.Mistakes = judged.Entries, judged.Mistakes
	return result, nil
}
