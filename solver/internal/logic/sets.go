package logic

import (
	"iter"
	"math/bits"
	"slices"
)

// mostDigits is the size of the largest grid.
const mostDigits = 16

// Set is a set of small numbers: digits, or positions in a unit.
type Set uint32

func only(n int) Set { return 1 << n }

func (s Set) has(n int) bool { return s>>n&1 != 0 }

func (s Set) size() int { return bits.OnesCount32(uint32(s)) }

func (s Set) first() int { return bits.TrailingZeros32(uint32(s)) }

func (s Set) last() int { return bits.Len32(uint32(s)) - 1 }

func (s Set) all() iter.Seq[int] {
	return func(yield func(int) bool) {
		for rest := s; rest != 0 && yield(rest.first()); rest &= rest - 1 {
		}
	}
}

// pick returns the items at some positions.
func pick[T any](items []T, positions Set) []T {
	picked := make([]T, 0, positions.size())
	for i := range positions.all() {
		picked = append(picked, items[i])
	}
	return picked
}

// choices yields each choice of up to most sets, none empty, whose union has at
// most widest members, and that union.
func choices(sets []Set, most, widest int) iter.Seq2[Set, Set] {
	return func(yield func(chosen, union Set) bool) { extend(sets, 0, 0, 0, most, widest, yield) }
}

func extend(sets []Set, from int, chosen, union Set, more, widest int, yield func(chosen, union Set) bool) bool {
	for i := from; i < len(sets) && more > 0; i++ {
		wider := union | sets[i]
		if sets[i] == 0 || wider.size() > widest {
			continue
		}
		if !yield(chosen|only(i), wider) || !extend(sets, i+1, chosen|only(i), wider, more-1, widest, yield) {
			return false
		}
	}
	return true
}

// cellSet has a bit for each cell of a board.
type cellSet []uint64

func (s cellSet) has(cell int) bool { return s[cell>>6]>>(cell&63)&1 != 0 }

func (s cellSet) add(cell int) { s[cell>>6] |= 1 << (cell & 63) }

// keep drops the cells that another set lacks.
func (s cellSet) keep(other cellSet) {
	for i := range s {
		s[i] &= other[i]
	}
}

func (s cellSet) hasAll(cells []int) bool {
	for _, cell := range cells {
		if !s.has(cell) {
			return false
		}
	}
	return true
}

func (s cellSet) all() iter.Seq[int] {
	return func(yield func(int) bool) {
		for i, word := range s {
			for ; word != 0; word &= word - 1 {
				if !yield(i<<6 + bits.TrailingZeros64(word)) {
					return
				}
			}
		}
	}
}

// split parts cells into those that pass a test and those that fail it.
func split(cells []int, test func(cell int) bool) (pass, fail []int) {
	for _, cell := range cells {
		if test(cell) {
			pass = append(pass, cell)
		} else {
			fail = append(fail, cell)
		}
	}
	return pass, fail
}

// merged returns the cells of some lists, in order and once each.
func merged(lists ...[]int) []int {
	cells := slices.Concat(lists...)
	slices.Sort(cells)
	return slices.Compact(cells)
}
