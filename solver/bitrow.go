package solver

import (
	"iter"
	"math/bits"
	"slices"
)

// bitRow is a set of small numbers, such as cells.
type bitRow []uint64

func newBitRow(length int) bitRow { return make(bitRow, (length+63)/64) }

func (r bitRow) add(i int)      { r[i>>6] |= 1 << (i & 63) }
func (r bitRow) remove(i int)   { r[i>>6] &^= 1 << (i & 63) }
func (r bitRow) toggle(i int)   { r[i>>6] ^= 1 << (i & 63) }
func (r bitRow) has(i int) bool { return r[i>>6]>>(i&63)&1 != 0 }

func (r bitRow) addEach(members []int) {
	for _, i := range members {
		r.add(i)
	}
}

func (r bitRow) unite(other bitRow) {
	for i, word := range other {
		r[i] |= word
	}
}

// common returns the number of members that two rows share.
func (r bitRow) common(other bitRow) (n int) {
	for i, word := range other {
		n += bits.OnesCount64(r[i] & word)
	}
	return n
}

// without returns the members that another row lacks.
func (r bitRow) without(other bitRow) []int {
	rest := make([]int, 0, r.common(r)-r.common(other))
	for i := range r.members() {
		if !other.has(i) {
			rest = append(rest, i)
		}
	}
	return rest
}

func (r bitRow) members() iter.Seq[int] {
	return func(yield func(int) bool) {
		for i, word := range r {
			for ; word != 0; word &= word - 1 {
				if !yield(i<<6 + bits.TrailingZeros64(word)) {
					return
				}
			}
		}
	}
}

// bitTable is rows of one length, in one piece of memory.
type bitTable struct {
	words []uint64
	width int
}

func newBitTable(rows, length int) bitTable {
	width := (length + 63) / 64
	return bitTable{make([]uint64, rows*width), width}
}

func (t bitTable) row(i int) bitRow { return t.words[i*t.width:][:t.width] }

func (t bitTable) clone() bitTable { return bitTable{slices.Clone(t.words), t.width} }
