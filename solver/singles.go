package solver

import (
	"fmt"
	"slices"
)

// lastBlank is the hidden single that needs no search: a unit with one blank
// takes the digit that it lacks.
func lastBlank(n *notes) (Step, bool) {
	for u := range unitCount {
		if marked, _ := n.tally(u); marked.size() == 1 {
			digit := marked.firstDigit()
			cell := unitCells[u][n.places(u, digit).first()]
			return Step{
				Text:   fmt.Sprintf("%v is the last blank of %v, which lacks only %d, so %v is %d.", cell, u, digit, cell, digit),
				Places: []Candidate{{cell, digit}},
				Where:  u.String(),
				Cells:  slices.Clone(unitCells[u]),
			}, true
		}
	}
	return Step{}, false
}

// hiddenSingle looks in a range of units. Each needs every digit, so a digit
// that fits only one of its cells goes there.
func hiddenSingle(from, to unit) finder {
	return func(n *notes) (Step, bool) {
		for u := from; u < to; u++ {
			_, once := n.tally(u)
			if once == 0 {
				continue
			}
			digit := once.firstDigit()
			cell := unitCells[u][n.places(u, digit).first()]
			return Step{
				Text:     fmt.Sprintf("In %v, %d fits only in %v, so %v is %d.", u, digit, cell, cell, digit),
				Places:   []Candidate{{cell, digit}},
				Where:    u.String(),
				Cells:    slices.Clone(unitCells[u]),
				Evidence: n.blockers(u, digit),
			}, true
		}
		return Step{}, false
	}
}

// blockers returns cells whose digit keeps the same one out of a unit's blanks.
func (n *notes) blockers(u unit, digit uint8) []Cell {
	var found []Cell
	for _, cell := range unitCells[u] {
		if n.grid[cell] != 0 || slices.ContainsFunc(found, cell.sees) {
			continue
		}
		if peer, ok := n.blocker(cell, digit); ok {
			found = append(found, peer)
		}
	}
	return found
}

// nakedSingle finds a cell that only one digit fits.
func nakedSingle(n *notes) (Step, bool) {
	for cell := range Cell(81) {
		if n.marks[cell].size() != 1 {
			continue
		}
		digit := n.marks[cell].firstDigit()
		step := Step{Places: []Candidate{{cell, digit}}, Where: cell.String(), Cells: []Cell{cell}}
		for _, other := range (allDigits &^ n.marks[cell]).digits() {
			if peer, ok := n.blocker(cell, other); ok {
				step.Evidence = append(step.Evidence, peer)
			}
		}
		reason := "is already in its row, column or box"
		if len(step.Evidence) < 8 {
			reason += ", or was ruled out earlier"
		}
		step.Text = fmt.Sprintf("%v is %d, as every other digit %s.", cell, digit, reason)
		return step, true
	}
	return Step{}, false
}
