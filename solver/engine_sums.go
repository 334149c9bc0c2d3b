package solver

import "math/bits"

// openTerm is the cells of a term that are not settled yet.
type openTerm struct {
	count       int
	cells       [MaxSize]int32
	sets        [MaxSize]DigitSet
	union       DigitSet
	sign        int
	least, most int
}

// gather fills t from a term, and returns the sum of the settled cells.
func (t *openTerm) gather(from *term, candidates []DigitSet) (settled int) {
	count, union := 0, DigitSet(0)
	for _, cell := range from.cells {
		set := candidates[cell]
		t.cells[count%MaxSize], t.sets[count%MaxSize] = int32(cell), set
		digit, open := int(set.lowest()), 0
		if set.several() {
			digit, open = 0, 1
		}
		settled, count, union = settled+digit, count+open, union|set&DigitSet(-open)
	}
	t.count, t.union, t.sign = count, union, from.sign
	return settled
}

// bound finds the least and the most that the cells can make: each takes the
// first digit, from its own lowest or highest on, that no other has taken.
func (t *openTerm) bound() {
	var low, high uint64
	t.least, t.most = 0, 0
	for _, set := range t.sets[:t.count] {
		free := -uint64(set&-set) &^ low
		low |= free & -free
		t.least += bits.TrailingZeros64(free)
		top := bits.Len32(uint32(set)) - 1
		free = -(uint64(1) << ((MaxSize - top) & 63)) &^ high
		high |= free & -free
		t.most += MaxSize - bits.TrailingZeros64(free)
	}
}

func (e *engine) countOpen(cells []int) (open int) {
	for _, cell := range cells {
		if e.candidates[cell].several() {
			open++
		}
	}
	return open
}

// enforceTotal holds each term to the sums that the others leave for it.
func (e *engine) enforceTotal(t *total) bool {
	if t.reach < len(t.cells) && e.countOpen(t.cells) > t.reach {
		return true
	}
	rest, count := t.sum, 0
	for i := range t.terms {
		open := &e.terms[count]
		rest -= t.terms[i].sign * open.gather(&t.terms[i], e.candidates)
		count += min(open.count, 1)
	}
	terms := e.terms[:count]
	switch count {
	case 0:
		return rest == 0
	case 1:
		return e.combine(&terms[0], rest*terms[0].sign, rest*terms[0].sign)
	}
	// How far the sum lies above the least, and below the most, that the terms make.
	above, below := rest, -rest
	for i := range terms {
		open := &terms[i]
		if open.bound(); open.sign > 0 {
			above, below = above-open.least, below+open.most
		} else {
			above, below = above+open.most, below-open.least
		}
	}
	if above < 0 || below < 0 {
		return false
	}
	if count == 2 && terms[0].count == 1 && terms[1].count == 1 {
		e.pair(&terms[0], &terms[1], rest)
		e.pair(&terms[1], &terms[0], rest)
		return true
	}
	for i := range terms {
		open := &terms[i]
		rise, fall := above, below
		if open.sign < 0 {
			rise, fall = below, above
		}
		// With half the digits' range to spare, nearly every candidate fits.
		if min(rise, fall) >= min(open.most-open.least, e.size/2+1) {
			continue
		}
		if !e.combine(open, max(open.least, open.most-fall), min(open.most, open.least+rise)) {
			return false
		}
	}
	return true
}

// pair keeps the digits of one cell that make a sum with a digit of another.
func (e *engine) pair(a, b *openTerm, sum int) {
	set, shift := b.union, sum*a.sign
	if a.sign == b.sign {
		set, shift = DigitSet(bits.Reverse32(uint32(set))), shift-31
	}
	e.keep(int(a.cells[0]), set<<max(shift, 0)>>max(-shift, 0))
}
