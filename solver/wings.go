package solver

import (
	"fmt"
	"slices"
)

// wing finds a pivot marked xy (size 2) or xyz (size 3) that sees two pincers,
// marked xz and yz. Whatever the pivot holds, one of the three cells is z, so a
// cell that sees all of them that are marked z loses it.
func wing(size int) finder {
	return func(n *notes) (Step, bool) {
		for pivot := range Cell(81) {
			if n.marks[pivot].size() != size {
				continue
			}
			for i, a := range peers[pivot] {
				for _, b := range peers[pivot][i+1:] {
					if step, ok := n.wingAt(pivot, a, b); ok {
						return step, true
					}
				}
			}
		}
		return Step{}, false
	}
}

func (n *notes) wingAt(pivot, a, b Cell) (Step, bool) {
	xz, yz := n.marks[a], n.marks[b]
	z := xz & yz
	if xz.size() != 2 || yz.size() != 2 || z.size() != 1 || n.marks[pivot]&^z != xz^yz {
		return Step{}, false
	}
	holders := []Cell{a, b}
	if n.marks[pivot]&z != 0 {
		holders = append(holders, pivot)
	}
	removes := n.marked(z, func(c Cell) bool {
		return !slices.ContainsFunc(holders, func(holder Cell) bool { return !c.sees(holder) })
	})
	if len(removes) == 0 {
		return Step{}, false
	}
	cells := []Cell{pivot, a, b}
	return Step{
		Text: fmt.Sprintf("%v is %s: %d there puts %d in %v, and %d puts %d in %v. One of %s is therefore %d, so %s.",
			pivot, listOf(n.marks[pivot].digits(), "or"),
			(xz ^ z).firstDigit(), z.firstDigit(), a, (yz ^ z).firstDigit(), z.firstDigit(), b,
			listOf(holders, "and"), z.firstDigit(), ruledOut(removes)),
		Removes: removes, Where: listOf(cells, "and"), Cells: cells,
	}, true
}
