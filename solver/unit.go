package solver

import (
	"fmt"
	"iter"
	"math/bits"
)

// unit numbers the boxes, then the rows, then the columns: the order in which
// people find things.
type unit int

const (
	firstBox    unit = 0
	firstRow    unit = 9
	firstColumn unit = 18
	unitCount   unit = 27
)

func (u unit) String() string {
	return fmt.Sprintf("%s %d", [...]string{"box", "row", "column"}[u/9], u%9+1)
}

func (c Cell) units() [3]unit {
	return [3]unit{firstBox + unit(c.Box()), firstRow + unit(c.Row()), firstColumn + unit(c.Column())}
}

func (c Cell) in(u unit) bool { return c.units()[u/9] == u }

// sees reports whether two cells are peers.
func (c Cell) sees(other Cell) bool {
	return c != other && (c.Row() == other.Row() || c.Column() == other.Column() || c.Box() == other.Box())
}

var unitCells = func() (cells [unitCount][]Cell) {
	for cell := range Cell(81) {
		for _, u := range cell.units() {
			cells[u] = append(cells[u], cell)
		}
	}
	return cells
}()

// cellsAt returns the unit's cells at some of its nine positions.
func (u unit) cellsAt(positions nineSet) []Cell {
	var cells []Cell
	for i := range positions.members() {
		cells = append(cells, unitCells[u][i])
	}
	return cells
}

// nineSet is a set of the numbers 0 to 8: positions in a unit, or digits less one.
type nineSet uint16

func digitSet(digit uint8) nineSet { return 1 << (digit - 1) }

func (s nineSet) size() int { return bits.OnesCount16(uint16(s)) }

func (s nineSet) first() int { return bits.TrailingZeros16(uint16(s)) }

func (s nineSet) firstDigit() uint8 { return uint8(s.first() + 1) }

func (s nineSet) members() iter.Seq[int] {
	return func(yield func(int) bool) {
		for rest := s; rest != 0 && yield(rest.first()); rest &= rest - 1 {
		}
	}
}

func (s nineSet) digits() []uint8 {
	var digits []uint8
	for i := range s.members() {
		digits = append(digits, uint8(i+1))
	}
	return digits
}
