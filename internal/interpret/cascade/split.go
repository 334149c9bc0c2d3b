package cascade

import (
	"cmp"
	"math"
	"slices"

	"github.com/sudokulens/sudokulens/ocr"
	"github.com/sudokulens/sudokulens/solver"
)

// split is one way to tell givens from a player's entries.
type split struct {
	// entry is, for each cell, the probability that its digit is an entry.
	entry [81]float64
	// highlighted marks digits whose look says nothing, as a highlight hides it.
	highlighted [81]bool
	// merged is set if handwriting is taken for givens, and borrowed marks such
	// digits in a puzzle that is otherwise printed.
	merged   bool
	borrowed [81]bool
	merit    float64
}

const (
	// fewestAlike is the 17 givens that a puzzle needs, less a few that a
	// highlight may recolour.
	fewestAlike = 14
	// sameInk is the distance, in levels, under which two inks pass for one.
	sameInk = 25
	// strongShade is the distance, in levels, that marks a highlight.
	strongShade = 35
)

// withHighlighted returns the split with its highlighted digits as givens.
func (sp *split) withHighlighted() *split {
	whole := &split{entry: sp.entry}
	for i, highlighted := range sp.highlighted {
		if highlighted {
			whole.entry[i] = 0
		}
	}
	return whole
}

// byHand takes the handwritten digits for the entries.
func (s *cellGrid) byHand() *split {
	// Where no pen is in sight, clashing print must not be excused as a pen's.
	const unlikely = 0.2
	pen := slices.ContainsFunc(s.inked, func(i int) bool { return s.cells[i].Handwritten > 0.5 })
	sp := new(split)
	for i := range s.cells {
		if pen || s.cells[i].Handwritten > unlikely {
			sp.entry[i] = s.cells[i].Handwritten
		}
	}
	return sp
}

// byLook returns the splits that the digits' looks suggest, the best first.
func (s *cellGrid) byLook(hand *split) []*split {
	splits := s.byTraits(hand, s.groups)
	if sp := s.byShade(hand); sp != nil {
		splits = append(splits, sp)
	}
	return bestFirst(splits)
}

// byTraits returns a split for each group that a trait sets apart.
func (s *cellGrid) byTraits(hand *split, groups func(cells []int, t trait) [][81]bool) []*split {
	measured := slices.DeleteFunc(slices.Clone(s.inked), func(i int) bool { return s.cells[i].Look.Height == 0 })
	var splits []*split
	for _, t := range traits {
		for _, group := range groups(measured, t) {
			merit := t.merit
			if s.meanOf(measured, &group, true, t.givenness) > s.meanOf(measured, &group, false, t.givenness) {
				merit += 2
			}
			splits = append(splits, s.splitAt(&group, hand, merit, func(i int) bool { return s.underHighlight(i, &group) }))
		}
	}
	return splits
}

func bestFirst(splits []*split) []*split {
	const mostSplits = 6
	slices.SortStableFunc(splits, func(a, b *split) int { return cmp.Compare(b.merit, a.merit) })
	return splits[:min(len(splits), mostSplits)]
}

// byShade takes for givens the digits on a shade that no empty cell has, as in
// apps that tint the givens' cells. It returns nil if there is no such shade.
func (s *cellGrid) byShade(hand *split) *split {
	const sameShade, leastTint = 5, 10 // levels
	paper := func(i int) ocr.Colour { return s.cells[i].Look.Paper }
	toEmpty := func(i int) float64 {
		nearest := math.Inf(1)
		for j := range s.cells {
			if s.cells[j].Digits[0] >= 0.5 {
				nearest = min(nearest, colourDistance(paper(i), paper(j)))
			}
		}
		return nearest
	}
	// Uneven light makes every cell a shade of its own; a screen repeats one.
	shade, most := -1, fewestAlike-1
	for _, i := range s.inked {
		alike := 0
		for _, j := range s.inked {
			if colourDistance(paper(i), paper(j)) < sameShade {
				alike++
			}
		}
		if alike > most && toEmpty(i) > leastTint {
			shade, most = i, alike
		}
	}
	if shade < 0 || len(s.inked) == len(s.cells) {
		return nil
	}
	var group [81]bool
	tolerance := 0.45 * toEmpty(shade)
	for _, i := range s.inked {
		group[i] = colourDistance(paper(i), paper(shade)) < tolerance
	}
	// Any other shade of its own is a highlight, over a given or an entry.
	return s.splitAt(&group, hand, 4, func(i int) bool {
		return toEmpty(i) > tolerance && (inkDistance(&s.cells[i].Look, &s.cells[shade].Look) < sameInk || s.underHighlight(i, &group))
	})
}

// splitAt takes a group for the givens.
func (s *cellGrid) splitAt(group *[81]bool, hand *split, merit float64, highlighted func(cell int) bool) *split {
	// An entry is kept just out of the reconciler's reach, and a highlighted
	// digit just on the entries' side.
	const surely, perhaps = 0.9999, 0.6
	sp := &split{entry: hand.entry, merit: merit}
	n := 0
	for _, i := range s.inked {
		switch {
		case group[i]:
			n++
		case s.cells[i].Look.Height == 0:
		case highlighted(i):
			sp.entry[i], sp.highlighted[i] = max(perhaps, sp.entry[i]), true
		default:
			sp.entry[i] = surely
		}
	}
	if n == len(s.inked) {
		sp.merit -= 4 // it splits nothing
	}
	if symmetric(func(i int) bool { return group[i] }, &sp.highlighted) {
		sp.merit += 3
	}
	// Of two nested groups, the larger has taken in a second look.
	sp.merit -= float64(n) / 81
	const usualGivens, perExtra = 38, 0.25
	sp.merit -= perExtra * float64(max(n-usualGivens, 0))
	return sp
}

// underHighlight reports whether a digit's paper is far from all the group's,
// and its ink is found on no usual paper.
func (s *cellGrid) underHighlight(cell int, group *[81]bool) bool {
	unusual := func(i int) bool {
		return !slices.ContainsFunc(s.inked, func(j int) bool {
			return group[j] && colourDistance(s.cells[i].Look.Paper, s.cells[j].Look.Paper) < strongShade
		})
	}
	alike := 0
	for _, i := range s.inked {
		if !group[i] && inkDistance(&s.cells[cell].Look, &s.cells[i].Look) < sameInk {
			if alike++; !unusual(i) {
				return false
			}
		}
	}
	return alike <= 9 // a highlight marks one digit, or one unit
}

// claimGivens adds the highlighted digits to the givens, unless they are wrong
// or the givens' symmetry speaks against it.
func (s *cellGrid) claimGivens(sp *split, givens, solution *solver.Grid) {
	mirrors := symmetric(func(i int) bool { return givens[i] != 0 }, &sp.highlighted)
	for _, i := range s.inked {
		if sp.highlighted[i] && s.cells[i].Likeliest() == solution[i] && (!mirrors || givens[80-i] != 0 || sp.highlighted[80-i]) {
			givens[i] = solution[i]
		}
	}
}

// symmetric reports whether cells look the same after a half turn, as the
// givens of most published puzzles do.
func symmetric(member func(int) bool, unknown *[81]bool) bool {
	const mostStray = 1
	stray := 0
	for i := range 81 {
		if member(i) && !member(80-i) && !unknown[80-i] {
			stray++
		}
	}
	return stray <= mostStray
}
