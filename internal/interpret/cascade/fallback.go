package cascade

import (
	"cmp"
	"slices"

	"github.com/sudokulens/sudokulens/solver"
)

// These splits are tried when what looks like the givens has no sole solution.

// bySelection takes for an entry the one digit whose paper and ink are both
// unlike all others: the cell that the player has just filled. It returns nil
// if there is none.
func (s *cellGrid) bySelection(hand *split) *split {
	const ownPaper, ownInk = 25, 20 // levels
	for _, i := range s.inked {
		if !slices.ContainsFunc(s.inked, func(j int) bool {
			a, b := &s.cells[i].Look, &s.cells[j].Look
			return i != j && (colourDistance(a.Paper, b.Paper) < ownPaper || colourDistance(a.Ink, b.Ink) < ownInk)
		}) {
			sp := &split{entry: hand.entry}
			sp.entry[i] = 1
			return sp
		}
	}
	return nil
}

// bySlightLook splits on differences too slight to go by otherwise, if there are
// so many digits that some must be entries.
func (s *cellGrid) bySlightLook(hand *split) []*split {
	const fewestDigits, separation, apart = 42, 2.5, 0.6
	if len(s.inked) < fewestDigits {
		return nil
	}
	return bestFirst(s.byTraits(hand, func(cells []int, t trait) [][81]bool {
		// A highlighted digit would make a camp of its own.
		dark := slices.DeleteFunc(slices.Clone(cells), func(i int) bool { return isLightInk(&s.cells[i].Look) })
		if 2*len(dark) > len(cells) {
			cells = dark
		} else {
			cells = slices.DeleteFunc(slices.Clone(cells), func(i int) bool { return slices.Contains(dark, i) })
		}
		return twoCamps(cells, s.distances(cells, t), separation, apart)
	}))
}

// copiedByHand takes all digits for givens if hardly any is printed, as in a
// puzzle that someone has copied out. Otherwise it returns nil.
func (s *cellGrid) copiedByHand(hand *split) *split {
	printed := 0
	for _, i := range s.inked {
		if hand.entry[i] < 0.5 {
			printed++
		}
	}
	if printed >= fewestAlike {
		return nil
	}
	return &split{merged: true}
}

// withEntriesAsGivens is the last resort where what looks printed has several
// solutions: it borrows the most print-like entries until there is one.
func (s *cellGrid) withEntriesAsGivens(hand *split) *split {
	sp := &split{entry: hand.entry, merged: true}
	order := slices.Clone(s.inked)
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(hand.entry[a], hand.entry[b]) })
	var givens solver.Grid
	for _, i := range order {
		givens[i] = s.cells[i].Likeliest()
		if hand.entry[i] < 0.5 {
			continue
		}
		_, count := solver.Solve(givens, 2)
		if count == 0 {
			givens[i] = 0
			continue
		}
		sp.entry[i], sp.borrowed[i] = 0, true
		if count == 1 {
			break
		}
	}
	return sp
}
