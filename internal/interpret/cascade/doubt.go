package cascade

import (
	"slices"

	"github.com/sudokulens/sudokulens/solver"
)

// doubts lists the cells that keep a solution from being trusted.
func (s *cellGrid) doubts(sp *split, reconciled *solver.Reconciled, result *proposal) []solver.Cell {
	cells := reconciled.Doubtful
	if len(cells) > 0 && s.witnessed(sp, result) {
		cells = nil
	}
	// Where the print alone has several solutions a given is hidden, and an
	// entry that stands in for it may be wrong.
	const plainlyWritten = 0.99
	for i, given := range reconciled.Givens {
		if given != 0 && !s.told[i].set && (sp.borrowed[i] || sp.entry[i] > plainlyWritten) {
			cells = append(cells, solver.Cell(i))
		}
	}
	for _, repair := range result.Repairs {
		// Where nothing of the digit shows, the fault may well lie elsewhere.
		const leastTrace = 0.004 // probability
		if repair.Used != 0 && s.cells[repair.Cell].Digits[repair.Used] < leastTrace {
			cells = append(cells, repair.Cell)
		}
	}
	return append(cells, s.contested(result)...)
}

// witnessed reports whether the player's entries settle the doubts: a rival
// solution would make mistakes of too many of them.
func (s *cellGrid) witnessed(sp *split, result *proposal) bool {
	// mistakeOdds is far above the rate of mistakes, since one leads to others.
	const mistakeOdds = 0.04
	likelihoods := s.likelihoods(sp)
	for _, i := range s.inked {
		entry, right := s.entryShare(sp, i), result.Solution[i]
		if s.cells[i].Likeliest() == right {
			l := &likelihoods[i]
			l[right] += entry * s.cells[i].Digits[right]
			l[0] -= entry * s.cells[i].Digits[right] * (1 - mistakeOdds)
		}
	}
	again, ok := solver.Reconcile(likelihoods)
	return ok && again.Solution == result.Solution && len(again.Doubtful) == 0
}

// contested lists the givens that the entries speak against: where another
// digit there would turn most of many mistakes into right answers.
func (s *cellGrid) contested(result *proposal) []solver.Cell {
	const manyMistakes, mended = 4, 3 // a count, and a factor
	if len(result.Mistakes) < manyMistakes {
		return nil
	}
	// A player who is mostly wrong is less likely than a grid that is misplaced.
	if mistakes := len(result.Mistakes); mistakes >= 2*manyMistakes && 2*mistakes > result.Entries.Filled() {
		return result.Mistakes
	}
	var cells []solver.Cell
	for i, given := range result.Givens {
		for digit := uint8(1); digit <= 9 && given != 0 && !s.told[i].set; digit++ {
			other := result.Givens
			other[i] = digit
			if rival, count := solver.Solve(other, 2); count == 1 && mended*len(mistakes(&other, &result.Entries, &rival)) <= len(result.Mistakes) {
				cells = append(cells, solver.Cell(i))
			}
		}
	}
	return cells
}

// sortedCells joins lists of cells, in order and without repeats.
func sortedCells(lists ...[]solver.Cell) []solver.Cell {
	return slices.Compact(slices.Sorted(slices.Values(slices.Concat(lists...))))
}

// distrust makes a result uncertain, on account of its repairs.
func (r *proposal) distrust() {
	r.Unsure, r.Remark = true, ""
	for _, repair := range r.Repairs {
		r.Doubtful = append(r.Doubtful, repair.Cell)
	}
	r.Doubtful = sortedCells(r.Doubtful)
}
