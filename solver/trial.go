package solver

import (
	"fmt"
	"slices"
)

// trial goes on where the techniques run out. It assumes a digit in one of the
// cells with the fewest marks and follows the singles to a dead end, taking the
// shortest such refutation. Where singles refute nothing, it falls back on the
// search that found the solution. The solution only saves trying right digits.
func (n *notes) trial(solution Grid) Step {
	const opening = "No technique applies, so try a digit. "
	var open []Cell
	for cell := range Cell(81) {
		if n.marks[cell] != 0 {
			open = append(open, cell)
		}
	}
	slices.SortStableFunc(open, func(a, b Cell) int { return n.marks[a].size() - n.marks[b].size() })

	var shortest []Candidate
	for _, cell := range open {
		if shortest != nil && n.marks[cell].size() > n.marks[shortest[0].Cell].size() {
			break
		}
		for _, digit := range (n.marks[cell] &^ digitSet(solution[cell])).digits() {
			if chain := n.refute(Candidate{cell, digit}); chain != nil && (shortest == nil || len(chain) < len(shortest)) {
				shortest = chain
			}
		}
	}
	if shortest == nil {
		cell := open[0]
		wrong := n.marks[cell] &^ digitSet(solution[cell])
		return Step{
			Technique: "trial",
			Text: opening + fmt.Sprintf("With %s in %v, every way of going on, further trials included, ends in a contradiction, so %v is %d.",
				listOf(wrong.digits(), "or"), cell, cell, solution[cell]),
			Places: []Candidate{{cell, solution[cell]}}, Where: cell.String(), Cells: []Cell{cell},
		}
	}

	assumed := shortest[0]
	step := Step{Technique: "trial", Where: assumed.Cell.String(), Cells: []Cell{assumed.Cell}}
	var forced []string
	for _, c := range shortest[1:] {
		forced = append(forced, fmt.Sprintf("%v=%d", c.Cell, c.Digit))
		step.Evidence = append(step.Evidence, c.Cell)
	}
	var conclusion string
	if n.marks[assumed.Cell].size() == 2 {
		step.Places = []Candidate{{assumed.Cell, solution[assumed.Cell]}}
		conclusion = fmt.Sprintf("%v is %d, its only other candidate", assumed.Cell, solution[assumed.Cell])
	} else {
		step.Removes = []Candidate{assumed}
		conclusion = ruledOut(step.Removes)
	}
	// Forced is never empty: a digit that fails at once is caught by the ladder.
	step.Text = opening + fmt.Sprintf("%v=%d would force %s, which leaves %s, so %s.",
		assumed.Cell, assumed.Digit, listOf(forced, "and"), n.replay(shortest), conclusion)
	return step
}

// refute returns an assumption and the singles that lead from it to a dead end,
// less those that play no part, or nil if there is no dead end.
func (n *notes) refute(assumed Candidate) []Candidate {
	after, chain := *n, []Candidate{assumed}
	after.place(assumed)
	for after.deadEnd() == "" {
		length := len(chain)
		// A wave at a time, so that near dead ends are met before far ones.
		for _, c := range after.singles() {
			if after.forces(c) {
				after.place(c)
				chain = append(chain, c)
			}
		}
		if len(chain) == length {
			return nil
		}
	}
	for i := len(chain) - 1; i > 0; i-- {
		if shorter := slices.Delete(slices.Clone(chain), i, i+1); n.replay(shorter) != "" {
			chain = shorter
		}
	}
	return chain
}

// replay returns the dead end of a chain, or "" if it has none or if a link
// after the first is not forced.
func (n *notes) replay(chain []Candidate) string {
	after := *n
	for i, c := range chain {
		if i > 0 && !after.forces(c) {
			return ""
		}
		after.place(c)
	}
	return after.deadEnd()
}

// singles returns every candidate that is forced.
func (n *notes) singles() []Candidate {
	var hidden [unitCount]nineSet
	for u := range unitCount {
		_, hidden[u] = n.tally(u)
	}
	var found []Candidate
	for cell := range Cell(81) {
		marks := n.marks[cell]
		if units := cell.units(); marks.size() > 1 {
			marks &= hidden[units[0]] | hidden[units[1]] | hidden[units[2]]
		}
		if marks != 0 {
			found = append(found, Candidate{cell, marks.firstDigit()})
		}
	}
	return found
}

// forces reports whether a candidate is a naked or hidden single.
func (n *notes) forces(c Candidate) bool {
	marks, units := n.marks[c.Cell], c.Cell.units()
	return marks&digitSet(c.Digit) != 0 && (marks.size() == 1 ||
		slices.ContainsFunc(units[:], func(u unit) bool { return n.places(u, c.Digit).size() == 1 }))
}

// deadEnd names a blank without a digit or a digit without a place, if there is one.
func (n *notes) deadEnd() string {
	for u := range unitCount {
		var possible nineSet
		for _, cell := range unitCells[u] {
			switch {
			case n.grid[cell] != 0:
				possible |= digitSet(n.grid[cell])
			case n.marks[cell] == 0:
				return fmt.Sprintf("no digit for %v", cell)
			}
			possible |= n.marks[cell]
		}
		if possible != allDigits {
			return fmt.Sprintf("no place for %d in %v", (^possible).firstDigit(), u)
		}
	}
	return ""
}
