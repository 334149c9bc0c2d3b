package logic

import "fmt"

// intersection starts from the boxes or regions, or from the other units. If all
// the places for a digit in one unit lie in a second as well, the second gets
// the digit there and nowhere else. From a box to a line this is called
// pointing, and the other way, claiming.
func intersection(fromBlocks bool) finder {
	return func(b *Board, yield func(*Step) bool) {
		for _, base := range b.units {
			if base.isBlock() != fromBlocks {
				continue
			}
			for digit, places := range b.placesByDigit(base) {
				for _, x := range base.crossings {
					if places.size() < 2 || places&^x.here != 0 || b.places(x.other, digit)&^x.theirs == 0 {
						continue
					}
					s := b.confined(base, digit, x.other)
					s.Removes = b.marked(only(digit), x.other.Cells, s.Look...)
					s.Text = fmt.Sprintf("In %s, %s fits only in %s, which lie in %s, so %s.",
						base.Name, b.symbol(digit), b.names(s.Look, "and"), x.other.Name, b.ruledOut(s.Removes))
					if !yield(s) {
						return
					}
				}
			}
		}
	}
}

// commonPeers is the same argument without a second unit: a cell that sees
// every place for a digit in some unit cannot hold it. It adds to intersection
// only where there are regions, diagonals, windows or cages.
func commonPeers(b *Board, yield func(*Step) bool) {
	for _, base := range b.units {
		for digit, places := range b.placesByDigit(base) {
			if places.size() < 2 {
				continue
			}
			removes := b.seeing(digit, pick(base.Cells, places)...)
			if len(removes) == 0 {
				continue
			}
			s := b.confined(base, digit)
			s.Removes = removes
			s.Text = fmt.Sprintf("In %s, %[2]s fits only in %s. A cell that sees them all cannot hold it too, so %[4]s.",
				base.Name, b.symbol(digit), b.names(s.Look, "and"), b.ruledOut(removes))
			if !yield(s) {
				return
			}
		}
	}
}

// confined starts a step that rests on the places for a digit in a unit.
func (b *Board) confined(base *Unit, digit int, others ...*Unit) *Step {
	units := append([]*Unit{base}, others...)
	s := &Step{Where: unitNames(units), Look: pick(base.Cells, b.places(base, digit))}
	s.show(areaRole, 0, cellsOf(units...)...)
	s.show(evidenceRole, 0, b.blockers(base, digit)...)
	s.show(baseRole, only(digit), s.Look...)
	s.needPlaces(b, only(digit), base.Cells)
	return s
}
