package logic

import (
	"fmt"
	"slices"
)

// wing finds a pivot marked xy (size 2) or xyz (size 3) that sees two pincers,
// marked xz and yz. Whatever the pivot holds, one of the three cells is z, so a
// cell that sees all of them that are marked z loses it.
func wing(size int) finder {
	return func(b *Board, yield func(*Step) bool) {
		var pincers []int
		for pivot, marks := range b.Marks {
			if marks.size() != size {
				continue
			}
			pincers = pincers[:0]
			for peer := range b.peers[pivot].all() {
				if b.Marks[peer].size() == 2 {
					pincers = append(pincers, peer)
				}
			}
			for i, first := range pincers {
				for _, second := range pincers[i+1:] {
					if s := b.wingAt(pivot, first, second); s != nil && !yield(s) {
						return
					}
				}
			}
		}
	}
}

func (b *Board) wingAt(pivot, first, second int) *Step {
	xz, yz := b.Marks[first], b.Marks[second]
	if (xz&yz).size() != 1 || b.Marks[pivot]&^(xz&yz) != xz^yz {
		return nil
	}
	x, y, z := (xz &^ yz).first(), (yz &^ xz).first(), (xz & yz).first()
	holders := b.holdersAmong([]int{first, second, pivot}, z)
	removes := b.seeing(z, holders...)
	if len(removes) == 0 {
		return nil
	}
	cells := []int{pivot, first, second}
	s := &Step{Removes: removes, Where: b.names(cells, "and"), Look: cells}
	s.Text = fmt.Sprintf("%s is %s: %s there puts %[4]s in %s, and %s puts %[4]s in %[7]s. One of %s is therefore %[4]s, so %[9]s.",
		b.name(pivot), b.symbols(b.Marks[pivot], "or"), b.symbol(x), b.symbol(z), b.name(first), b.symbol(y), b.name(second),
		b.names(holders, "and"), b.ruledOut(removes))
	s.show(baseRole, b.Marks[pivot], pivot)
	s.show(partnerRole, only(z), first, second)
	s.Links = []Link{{From: Mark{pivot, x}.claim(), To: Mark{first, x}.claim()}, {From: Mark{pivot, y}.claim(), To: Mark{second, y}.claim()}}
	s.needMarks(b, cells...)
	return s
}

// wWing finds two cells marked xz, and a unit whose two places for x see one of
// them each. They cannot both be x, so a cell that sees both loses z.
func wWing(b *Board, yield func(*Step) bool) {
	for first, marks := range b.Marks {
		for second := first + 1; second < len(b.Marks) && marks.size() == 2; second++ {
			if b.Marks[second] != marks || b.sees(first, second) {
				continue
			}
			for z := range marks.all() {
				if s := b.wWingAt(first, second, (marks &^ only(z)).first(), z); s != nil && !yield(s) {
					return
				}
			}
		}
	}
}

func (b *Board) wWingAt(first, second, x, z int) *Step {
	removes := b.seeing(z, first, second)
	if len(removes) == 0 {
		return nil
	}
	for _, u := range b.units {
		if b.places(u, x).size() != 2 {
			continue
		}
		ends := pick(u.Cells, b.places(u, x))
		if !b.sees(first, ends[0]) || !b.sees(second, ends[1]) {
			slices.Reverse(ends)
		}
		if !b.sees(first, ends[0]) || !b.sees(second, ends[1]) {
			continue
		}
		wings := []int{first, second}
		s := &Step{Removes: removes, Where: b.name(first) + ", " + b.name(second) + " and " + u.Name, Look: slices.Concat(wings, ends)}
		s.Text = fmt.Sprintf("%s are each %s. In %s, %[4]s fits only in %s, and each of those sees one of the two, so they are not both %[4]s. One is therefore %[6]s, so %s.",
			b.names(wings, "and"), b.symbols(b.Marks[first], "or"), u.Name, b.symbol(x), b.names(ends, "and"), b.symbol(z), b.ruledOut(removes))
		s.show(areaRole, 0, u.Cells...)
		s.show(baseRole, only(z), wings...)
		s.show(partnerRole, only(x), ends...)
		near, far := Mark{ends[0], x}.claim(), Mark{ends[1], x}.claim()
		s.Links = []Link{{Mark{first, x}.claim(), near, false}, {near, far, true}, {far, Mark{second, x}.claim(), false}}
		s.needMarks(b, wings...)
		s.needPlaces(b, only(x), u.Cells)
		return s
	}
	return nil
}
