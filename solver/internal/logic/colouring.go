package logic

import (
	"fmt"
	"slices"
)

// colouring follows one digit through the units in which it has two places,
// giving those places opposite colours. All of one colour are true, and all of
// the other false. A colour that comes twice in a unit is the false one, and a
// cell that sees both colours loses the digit.
func colouring(b *Board, yield func(*Step) bool) {
	for digit := range b.digits.all() {
		done := b.setOf()
		for start := range b.holders(digit).all() {
			if done.has(start) {
				continue
			}
			if s := b.colourFrom(start, digit, done); s != nil && !yield(s) {
				return
			}
		}
	}
}

func (b *Board) colourFrom(start, digit int, done cellSet) *Step {
	s := new(Step)
	colours := [2][]int{{start}}
	done.add(start)
	for queue := []int{start}; len(queue) > 0; queue = queue[1:] {
		cell, opposite := queue[0], 0
		if slices.Contains(colours[0], cell) {
			opposite = 1
		}
		for _, at := range b.seats[cell] {
			u := b.units[at.unit]
			rest := b.places(u, digit) &^ only(at.position)
			if rest.size() != 1 || done.has(u.Cells[rest.first()]) {
				continue
			}
			other := u.Cells[rest.first()]
			done.add(other)
			queue, colours[opposite] = append(queue, other), append(colours[opposite], other)
			s.Links = append(s.Links, Link{Mark{cell, digit}.claim(), Mark{other, digit}.claim(), true})
			s.needPlaces(b, only(digit), u.Cells)
		}
	}
	if len(s.Links) < 2 {
		return nil
	}
	reason := "A cell that sees both colours loses it either way"
	for cell := range b.holders(digit).all() {
		if slices.ContainsFunc(colours[0], b.peers[cell].has) && slices.ContainsFunc(colours[1], b.peers[cell].has) {
			s.Removes = append(s.Removes, Mark{cell, digit})
		}
	}
	for _, colour := range colours {
		for i, cell := range colour {
			if at := slices.IndexFunc(colour[:i], b.peers[cell].has); at >= 0 {
				s.Removes = sorted(b.marked(only(digit), colour))
				reason = fmt.Sprintf("%s and %s have the same colour and see each other", b.name(colour[at]), b.name(cell))
			}
		}
	}
	if len(s.Removes) == 0 {
		return nil
	}
	s.Look = merged(colours[:]...)
	s.Where = b.names(s.Look, "and")
	s.Text = fmt.Sprintf("Where %[1]s has two places in a unit, give them opposite colours. Either %[2]s %[3]s %[1]s, or %[4]s %[5]s. %[6]s, so %[7]s.",
		b.symbol(digit), b.names(merged(colours[0]), "and"), byCount(len(colours[0]), "is", "are"),
		b.names(merged(colours[1]), "and"), byCount(len(colours[1]), "is", "are"), reason, b.ruledOut(s.Removes))
	s.show(onRole, only(digit), colours[0]...)
	s.show(offRole, only(digit), colours[1]...)
	return s
}
