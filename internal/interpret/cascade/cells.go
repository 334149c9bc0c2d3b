package cascade

import (
	"slices"

	"github.com/sudokulens/sudokulens/ocr"
	"github.com/sudokulens/sudokulens/solver"
)

// cellGrid is a grid's evidence, taken as a whole.
type cellGrid struct {
	cells [81]ocr.Cell
	inked []int // the cells that likely hold a full-size digit
	told  [81]told
}

func newCellGrid(cells [81]ocr.Cell) *cellGrid {
	s := &cellGrid{cells: cells}
	s.listInked()
	s.compareLooks()
	s.listInked()
	return s
}

func (s *cellGrid) listInked() {
	s.inked = s.inked[:0]
	for i := range s.cells {
		if s.cells[i].Digits[0] < 0.5 {
			s.inked = append(s.inked, i)
		}
	}
}

// decide returns the best split into givens and entries that has a sole
// solution or, failing that, the plainest reading.
func (s *cellGrid) decide() proposal {
	plain := s.byHand()
	if s.printedThroughout(plain) {
		if result, ok := s.bestOf(s.byLook(plain)); ok && result.Entries.Filled() >= fewestEntriesWhenFull {
			return result
		}
		return s.filled()
	}
	if result, ok := s.bestOf(append(s.byLook(plain), plain)); ok {
		return result
	}
	// A slight difference is believed only if the rules bear it out in full.
	const mostMistakes = 4
	if result, ok := s.bestOf(s.bySlightLook(plain)); ok && len(result.Repairs) == 0 && len(result.Mistakes) <= mostMistakes {
		return result
	}
	if result, ok := s.bestOf([]*split{s.bySelection(plain), s.copiedByHand(plain), s.withEntriesAsGivens(plain)}); ok {
		return result
	}
	return s.unsolved(plain)
}

// bestOf returns the result of the first split that needs no repair, or else of
// the first that has a solution. A nil split is passed over.
func (s *cellGrid) bestOf(splits []*split) (best proposal, found bool) {
	flawless := func(r proposal) bool { return !r.Unsure && len(r.Repairs) == 0 }
	for n, sp := range splits {
		if sp == nil {
			continue
		}
		result, ok := s.solve(sp)
		if !(ok && flawless(result)) && slices.Contains(sp.highlighted[:], true) {
			// A set that takes in every true given can have no wrong solution.
			if whole, solved := s.solve(sp.withHighlighted()); solved && flawless(whole) {
				result, ok = whole, true
			}
		}
		if !ok {
			continue
		}
		// A better split's doubts stand, unless they lead to the same solution.
		if flawless(result) && (!found || best.Solution == result.Solution) {
			return s.unlessReversed(result, sp, splits[n+1:]), true
		}
		if found && flawless(result) {
			best.distrust()
			return best, true
		}
		if !found {
			best, found = result, true
		}
	}
	return best, found
}

// unlessReversed doubts a result with mistakes if a split that is nearly as good
// has another solution: the mistakes may be the givens.
func (s *cellGrid) unlessReversed(result proposal, chosen *split, others []*split) proposal {
	const nearly = 4 // merit: a darker look and symmetry together outweigh it
	for _, sp := range others {
		if len(result.Mistakes) == 0 || sp == nil || sp.merit < chosen.merit-nearly {
			continue
		}
		if other, count := solver.Solve(s.likelihoods(sp).Likeliest(), 2); count == 1 && other != result.Solution {
			result.Doubtful, result.Mistakes = sortedCells(result.Doubtful, result.Mistakes), nil
			result.distrust()
		}
	}
	return result
}

// likelihoods turns the cells into evidence about givens: an entry is no given.
func (s *cellGrid) likelihoods(sp *split) *solver.Likelihoods {
	var l solver.Likelihoods
	for i := range s.cells {
		digits, entry := &s.cells[i].Digits, s.entryShare(sp, i)
		// Under a blot, any digit may lie.
		const damageShare = 0.25
		hidden := damageShare * s.cells[i].Damaged
		l[i][0] = digits[0] + entry*(1-digits[0])
		for digit := 1; digit <= 9; digit++ {
			l[i][digit] = ((1-hidden)*digits[digit] + hidden/9) * (1 - entry)
		}
	}
	return &l
}

// entryShare is the probability that a cell's digit is an entry.
func (s *cellGrid) entryShare(sp *split, cell int) float64 {
	switch t := s.told[cell]; {
	case !t.set:
		return sp.entry[cell]
	case t.entry:
		return 1
	}
	return 0
}

func (s *cellGrid) solve(sp *split) (proposal, bool) {
	likelihoods := s.likelihoods(sp)
	reconciled, ok := solver.Reconcile(likelihoods)
	if !ok {
		return proposal{}, false
	}
	givens, solution := reconciled.Givens, reconciled.Solution
	s.claimGivens(sp, &givens, &solution)
	entries, unsure := s.readEntries(sp, &givens, &solution)
	result := proposal{Givens: givens, Entries: entries, Solution: solution, Mistakes: mistakes(&givens, &entries, &solution)}
	result.Mistakes = slices.DeleteFunc(result.Mistakes, func(c solver.Cell) bool { return slices.Contains(unsure, c) })
	for i, used := range givens {
		// Taking a digit for an entry instead of a given changes no reading.
		read := s.cells[i].Likeliest()
		if read != used && (used != 0 || entries[i] == 0 && sp.entry[i] < 0.5) {
			result.Repairs = append(result.Repairs, repair{Cell: solver.Cell(i), Read: read, Used: used})
		}
	}
	doubtful := s.doubts(sp, &reconciled, &result)
	switch {
	case len(doubtful) > 0:
		result.Unsure = true
	case sp.merged || entries.Filled() == 0 && givens.Filled() > mostGivens:
		result.Remark = "a player's entries could not be told from the givens, so all digits were taken as givens"
	}
	result.Doubtful = sortedCells(doubtful, unsure)
	result.Mistakes = slices.DeleteFunc(result.Mistakes, func(c solver.Cell) bool { return slices.Contains(result.Doubtful, c) })
	return result, true
}

// mostGivens is more than even a children's puzzle has.
const mostGivens = 50

// unsolved reports a reading that no plausible change gives one solution.
func (s *cellGrid) unsolved(sp *split) proposal {
	givens := s.likelihoods(sp).Likeliest()
	var entries solver.Grid
	for _, i := range s.inked {
		if givens[i] == 0 {
			entries[i] = s.cells[i].Likeliest()
		}
	}
	result := proposal{Givens: givens, Entries: entries}
	const clear = 0.95 // probability
	for i := range s.cells {
		if cell := &s.cells[i]; cell.Digits[cell.Likeliest()] < clear || cell.Damaged > 0.5 {
			result.Doubtful = append(result.Doubtful, solver.Cell(i))
		}
	}
	if _, count := solver.Solve(givens, 1); count == 0 && givens.Filled() > mostGivens {
		result.Remark = "some may be a player's entries, which look the same"
	}
	return result
}
