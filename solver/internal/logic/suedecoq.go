package logic

import (
	"fmt"
	"slices"
)

// sueDeCoq finds some cells where two units cross, and partners in each unit,
// that have only as many digits as cells between them, with no digit able to
// come twice. Each digit then comes once, and a unit that holds all its places
// loses it elsewhere.
func sueDeCoq(b *Board, yield func(*Step) bool) {
	for _, u := range b.units {
		for _, x := range u.crossings {
			if x.other.index < u.index {
				continue
			}
			shared := pick(u.Cells, x.here)
			for positions, digits := range choices(b.marksOf(shared), len(shared), b.size) {
				// With one digit to spare the core is an almost locked set.
				spare := digits.size() - positions.size()
				if positions.size() < 2 || spare < 2 {
					continue
				}
				core := pick(shared, positions)
				others := b.flanks(x.other, core, digits)
				for _, first := range b.flanks(u, core, digits) {
					for _, second := range others {
						if first.digits&second.digits&digits != 0 || first.uses+second.uses != spare {
							continue
						}
						if s := b.sueDeCoqAt(core, first, second); s != nil && !yield(s) {
							return
						}
					}
				}
			}
		}
	}
}

// numberWords keeps a count from being taken for a digit.
var numberWords = [...]string{1: "one", "two", "three", "four"}

// flank is the partners of a Sue de Coq in one unit.
type flank struct {
	unit      *Unit
	positions Set
	digits    Set
	uses      int // how many of the core's digits it must hold
}

func (b *Board) flanks(u *Unit, core []int, digits Set) (found []flank) {
	const mostPartners = len(numberWords) - 1
	marks := b.marksOf(u.Cells)
	for i, cell := range u.Cells {
		if slices.Contains(core, cell) {
			marks[i] = 0
		}
	}
	for positions, union := range choices(marks, mostPartners, mostPartners+2) {
		if uses := positions.size() - (union &^ digits).size(); uses > 0 {
			found = append(found, flank{u, positions, union, uses})
		}
	}
	return found
}

func (b *Board) sueDeCoqAt(core []int, first, second flank) *Step {
	digits := b.union(core...)
	left, right := pick(first.unit.Cells, first.positions), pick(second.unit.Cells, second.positions)
	cells := slices.Concat(core, left, right)
	inFirst, inSecond := first.digits|digits&^second.digits, second.digits|digits&^first.digits
	removes := sorted(slices.Concat(b.marked(inFirst, first.unit.Cells, cells...), b.marked(inSecond, second.unit.Cells, cells...)))
	if len(removes) == 0 || len(merged(cells)) < len(cells) {
		return nil
	}
	units := []*Unit{first.unit, second.unit}
	s := &Step{Removes: removes, Where: unitNames(units), Look: cells}
	s.Text = fmt.Sprintf("%s, where %s cross, can hold only %s. In %s, %s must take %s of those; in %s, %s must take %s more. That leaves just enough, "+
		"so these cells use up %s in %[4]s, and %[11]s in %[7]s. Therefore %[12]s.",
		b.names(core, "and"), s.Where, b.symbols(digits, "and"),
		first.unit.Name, b.names(left, "and"), numberWords[first.uses], second.unit.Name, b.names(right, "and"), numberWords[second.uses],
		b.symbols(inFirst, "and"), b.symbols(inSecond, "and"), b.ruledOut(removes))
	s.show(areaRole, 0, cellsOf(units...)...)
	s.show(baseRole, digits, core...)
	s.show(partnerRole, first.digits, left...)
	s.show(extraRole, second.digits, right...)
	s.needMarks(b, cells...)
	return s
}
