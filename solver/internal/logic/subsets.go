package logic

import "fmt"

// nakedSubset finds size cells of a unit that hold only size digits between
// them. They use those digits up, so the unit's other cells lose them.
func nakedSubset(size int) finder {
	return func(b *Board, yield func(*Step) bool) {
		for _, u := range b.units {
			for positions, digits := range choices(b.marksOf(u.Cells), size, size) {
				if positions.size() != size {
					continue
				}
				cells := pick(u.Cells, positions)
				removes := b.marked(digits, u.Cells, cells...)
				if len(removes) == 0 {
					continue
				}
				s := subsetStep(u, cells, digits, removes)
				s.Text = fmt.Sprintf("In %s, %s can hold only %s between them, so %s.",
					u.Name, b.names(cells, "and"), b.symbols(digits, "and"), b.ruledOut(removes))
				s.needMarks(b, cells...)
				if !yield(s) {
					return
				}
			}
		}
	}
}

// hiddenSubset finds size digits that fit only size cells of a unit. They fill
// those cells, which lose every other digit.
func hiddenSubset(size int) finder {
	return func(b *Board, yield func(*Step) bool) {
		for _, u := range b.units {
			for digits, positions := range choices(b.placesByDigit(u), size, size) {
				if digits.size() != size {
					continue
				}
				cells := pick(u.Cells, positions)
				removes := b.marked(^digits, cells)
				if len(removes) == 0 {
					continue
				}
				s := subsetStep(u, cells, digits, removes)
				s.Text = fmt.Sprintf("In %s, the digits %s fit only in %s, so %s.",
					u.Name, b.symbols(digits, "and"), b.names(cells, "and"), b.ruledOut(removes))
				s.needPlaces(b, digits, u.Cells)
				if !yield(s) {
					return
				}
			}
		}
	}
}

func subsetStep(u *Unit, cells []int, digits Set, removes []Mark) *Step {
	s := &Step{Removes: removes, Where: u.Name, Look: cells}
	s.show(areaRole, 0, u.Cells...)
	s.show(baseRole, digits, cells...)
	return s
}
