package solver

import (
	"fmt"
	"slices"
)

// intersection looks in a range of units. If all the places for a digit in one
// unit lie in a second as well, the second gets the digit there and nowhere
// else. From a box to a line this is called pointing, and the other way, claiming.
func intersection(from, to unit) finder {
	return func(n *notes) (Step, bool) {
		for base := from; base < to; base++ {
			marked, _ := n.tally(base)
			for _, digit := range marked.digits() {
				positions := n.places(base, digit)
				if positions.size() > 3 {
					continue
				}
				cells := base.cellsAt(positions)
				for _, cover := range cells[0].units() {
					if n.places(cover, digit).size() == len(cells) ||
						slices.ContainsFunc(cells, func(c Cell) bool { return !c.in(cover) }) {
						continue
					}
					removes := n.marked(digitSet(digit), func(c Cell) bool { return c.in(cover) && !c.in(base) })
					return Step{
						Text: fmt.Sprintf("In %v, %d fits only in %s, which lie in %v, so %s.",
							base, digit, listOf(cells, "and"), cover, ruledOut(removes)),
						Removes:  removes,
						Where:    fmt.Sprintf("%v and %v", base, cover),
						Cells:    cells,
						Evidence: n.blockers(base, digit),
					}, true
				}
			}
		}
		return Step{}, false
	}
}
