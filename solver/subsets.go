package solver

import (
	"fmt"
	"iter"
	"slices"
)

// lockedSets yields each choice of size sets, none empty, that have only size
// members between them, and those members. Subsets and fish are all this one
// argument: so many things need so many places, which leaves no room for others.
func lockedSets(sets [9]nineSet, size int) iter.Seq2[nineSet, nineSet] {
	return func(yield func(chosen, members nineSet) bool) {
		var usable nineSet
		for i, set := range sets {
			if set != 0 && set.size() <= size {
				usable |= 1 << i
			}
		}
		for chosen := usable; chosen != 0; chosen = (chosen - 1) & usable {
			if chosen.size() != size {
				continue
			}
			var members nineSet
			for i := range chosen.members() {
				members |= sets[i]
			}
			if members.size() == size && !yield(chosen, members) {
				return
			}
		}
	}
}

// nakedSubset finds size cells of a unit that hold only size digits between
// them. They use those digits up, so the unit's other cells lose them.
func nakedSubset(size int) finder {
	return func(n *notes) (Step, bool) {
		for u := range unitCount {
			var marks [9]nineSet
			for i, cell := range unitCells[u] {
				marks[i] = n.marks[cell]
			}
			for positions, digits := range lockedSets(marks, size) {
				cells := u.cellsAt(positions)
				removes := n.marked(digits, func(c Cell) bool { return c.in(u) && !slices.Contains(cells, c) })
				if len(removes) > 0 {
					return Step{
						Text: fmt.Sprintf("In %v, %s can hold only %s between them, so %s.",
							u, listOf(cells, "and"), listOf(digits.digits(), "and"), ruledOut(removes)),
						Removes: removes, Where: u.String(), Cells: cells,
					}, true
				}
			}
		}
		return Step{}, false
	}
}

// hiddenSubset finds size digits that fit only size cells of a unit. They fill
// those cells, which lose every other digit.
func hiddenSubset(size int) finder {
	return func(n *notes) (Step, bool) {
		for u := range unitCount {
			var places [9]nineSet
			for i := range places {
				places[i] = n.places(u, uint8(i+1))
			}
			for digits, positions := range lockedSets(places, size) {
				cells := u.cellsAt(positions)
				removes := n.marked(^digits, func(c Cell) bool { return slices.Contains(cells, c) })
				if len(removes) > 0 {
					return Step{
						Text: fmt.Sprintf("In %v, %s fit only in %s, so %s.",
							u, listOf(digits.digits(), "and"), listOf(cells, "and"), ruledOut(removes)),
						Removes: removes, Where: u.String(), Cells: cells,
					}, true
				}
			}
		}
		return Step{}, false
	}
}

// fish finds size rows in which a digit fits only size columns. Those rows give
// each of the columns its digit, so the columns' other cells lose it. The same
// holds with rows and columns exchanged.
func fish(size int) finder {
	return func(n *notes) (Step, bool) {
		for digit := uint8(1); digit <= 9; digit++ {
			for _, lines := range [][2]unit{{firstRow, firstColumn}, {firstColumn, firstRow}} {
				var places [9]nineSet
				for i := range places {
					places[i] = n.places(lines[0]+unit(i), digit)
				}
				for chosen, crossed := range lockedSets(places, size) {
					bases, covers := unitsAt(lines[0], chosen), unitsAt(lines[1], crossed)
					removes := n.marked(digitSet(digit), func(c Cell) bool {
						return slices.ContainsFunc(covers, c.in) && !slices.ContainsFunc(bases, c.in)
					})
					if len(removes) == 0 {
						continue
					}
					step := Step{Removes: removes, Where: listOf(bases, "and")}
					step.Text = fmt.Sprintf("In %s, %d fits only in %s, which need no other %d, so %s.",
						step.Where, digit, listOf(covers, "and"), digit, ruledOut(removes))
					for _, base := range bases {
						step.Cells = append(step.Cells, base.cellsAt(n.places(base, digit))...)
					}
					return step, true
				}
			}
		}
		return Step{}, false
	}
}

func unitsAt(first unit, offsets nineSet) []unit {
	var units []unit
	for i := range offsets.members() {
		units = append(units, first+unit(i))
	}
	return units
}
