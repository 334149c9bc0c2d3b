package solver

import (
	"math/bits"
	"slices"
)

// An implied total is kept if it has at most mostCells cells in mostTerms terms.
// It runs once its open cells are down to termReach, if it is one term, or else
// to totalReach. On hard killers, only a few runs in a hundred past these
// limits remove a candidate.
const (
	mostCells  = 9
	mostTerms  = 4
	termReach  = 5
	totalReach = 4
)

// total says that the digits of some terms, less those of others, make a sum.
// A cage is a total of one term.
type total struct {
	sum   int
	terms []term
	cells []int // of all the terms, in rising order
	reach int   // the most open cells with which it is worth running
}

// term is cells whose digits differ.
type term struct {
	sign  int
	cells []int
}

// addTotals adds the cages, and the sums that they imply.
func (n *network) addTotals(s *Shape) {
	for i, cells := range s.cageCells {
		n.totals = append(n.totals, total{s.cages[i].Sum, []term{{1, cells}}, cells, len(cells)})
	}
	l := newLedger(n, s)
	for _, house := range n.houses {
		l.clear()
		l.cover(house)
		l.balance()
	}
	for grid, cells := range s.grids {
		l.balanceRuns(cells, n.size, 1)
		l.balanceRuns(cells, 1, n.size)
		l.balanceRegions(cells, s.regions[grid])
	}
	slices.SortStableFunc(n.totals, func(a, b total) int { return len(a.terms) - len(b.terms) })
}

// ledger sets cages against an area of whole houses, whose sum is known. The
// area's cells outside those cages are innies, and those cages' cells outside
// the area are outies: the innies less the outies make the difference.
type ledger struct {
	*network
	shape  *Shape
	cageOf []int // for each cell, or -1
	area   []int
	inArea bitRow
	within []int  // for each cage, how many of its cells are in the area
	left   bitRow // the innies and outies
}

func newLedger(n *network, s *Shape) *ledger {
	l := &ledger{
		network: n, shape: s, cageOf: slices.Repeat([]int{-1}, n.cells),
		inArea: newBitRow(n.cells), within: make([]int, len(s.cages)), left: newBitRow(n.cells),
	}
	for cage, cells := range s.cageCells {
		for _, cell := range cells {
			l.cageOf[cell] = cage
		}
	}
	return l
}

func (l *ledger) clear() {
	l.area = l.area[:0]
	clear(l.inArea)
	clear(l.within)
}

func (l *ledger) cover(cells []int) {
	l.area = append(l.area, cells...)
	for _, cell := range cells {
		l.inArea.add(cell)
		if cage := l.cageOf[cell]; cage >= 0 {
			l.within[cage]++
		}
	}
}

// balanceRuns balances every run of a grid's rows, or of its columns.
func (l *ledger) balanceRuns(grid []int, lineStep, cellStep int) {
	line := make([]int, l.size)
	for first := range l.size {
		l.clear()
		for last := first; last < l.size; last++ {
			for i := range line {
				line[i] = grid[last*lineStep+i*cellStep]
			}
			if l.cover(line); last > first {
				l.balance()
			}
		}
	}
}

// balanceRegions balances every two or three regions that cages join.
func (l *ledger) balanceRegions(grid []int, letters string) {
	regions := make([][]int, l.size)
	touched := make([]uint, len(l.within)) // for each cage, its regions
	for i, cell := range grid {
		region := letters[i] - 'a'
		regions[region] = append(regions[region], cell)
		if cage := l.cageOf[cell]; cage >= 0 {
			touched[cage] |= 1 << region
		}
	}
	var unions []uint
	for region := range regions {
		unions = append(unions, 1<<region)
	}
	for i := 0; i < len(unions); i++ {
		union, joined := unions[i], uint(0)
		for _, set := range touched {
			if set&union != 0 {
				joined |= set &^ union
			}
		}
		l.clear()
		for region, cells := range regions {
			if union>>region&1 != 0 {
				l.cover(cells)
			}
		}
		if len(l.area) > l.size {
			l.balance()
		}
		for ; joined != 0 && len(l.area) < 3*l.size; joined &= joined - 1 {
			if next := union | joined&-joined; !slices.Contains(unions, next) {
				unions = append(unions, next)
			}
		}
	}
}

// balance adds the area's totals: with the fewest cells, with innies alone, and
// with outies alone.
func (l *ledger) balance() {
	fewest, innies, outies := len(l.area), len(l.area), len(l.area) // the cells of each
	for cage, within := range l.within {
		if cells := len(l.shape.cageCells[cage]); within > 0 {
			fewest, outies = fewest+min(0, cells-2*within), outies+cells-2*within
			if within == cells {
				innies -= cells
			}
		}
	}
	if fewest <= mostCells {
		l.account(func(within, cells int) bool { return 2*within > cells })
	}
	if innies <= mostCells {
		l.account(func(within, cells int) bool { return within == cells })
	}
	if outies <= mostCells {
		l.account(func(within, _ int) bool { return within > 0 })
	}
}

// account adds the total that is left when some cages, chosen by how many of
// their cells lie within the area, are taken from it.
func (l *ledger) account(chosen func(within, cells int) bool) {
	whole := len(l.area) * (l.size + 1) / 2
	sum, left := whole, l.left
	copy(left, l.inArea)
	for cage, cells := range l.shape.cageCells {
		if chosen(l.within[cage], len(cells)) {
			sum -= l.shape.cages[cage].Sum
			for _, cell := range cells {
				left.toggle(cell)
			}
		}
	}
	cells := make([]int, 0, mostCells)
	for cell := range left.members() {
		cells = append(cells, cell)
	}
	if sum == whole || sum == 0 && len(cells) == 0 || slices.ContainsFunc(l.totals, func(t total) bool {
		return (t.sum == sum || t.sum == -sum) && slices.Equal(t.cells, cells)
	}) {
		return
	}
	t := total{sum: sum, cells: slices.Clone(cells), reach: termReach}
	if t.terms = l.splitTerms(cells); len(t.terms) > 1 {
		t.reach = totalReach
	}
	if len(t.terms) <= mostTerms {
		l.totals = append(l.totals, t)
	}
}

// splitTerms splits innies and outies into few groups whose digits differ.
func (l *ledger) splitTerms(cells []int) (terms []term) {
	// These sets have a bit for each of the cells.
	var differs [mostCells]uint
	for i, cell := range cells {
		for j, other := range cells[:i] {
			if l.sees.row(cell).has(other) && l.inArea.has(cell) == l.inArea.has(other) {
				differs[i], differs[j] = differs[i]|1<<j, differs[j]|1<<i
			}
		}
	}
	for rest := uint(1)<<len(cells) - 1; rest != 0; {
		var largest uint
		for firsts := rest; firsts != 0; firsts &= firsts - 1 {
			var group uint
			for next, fitting := firsts, rest; next != 0; next = fitting {
				i := bits.TrailingZeros(next)
				group, fitting = group|1<<i, fitting&differs[i]
			}
			if bits.OnesCount(group) > bits.OnesCount(largest) {
				largest = group
			}
		}
		t := term{sign: -1, cells: make([]int, 0, bits.OnesCount(largest))}
		for rest &^= largest; largest != 0; largest &= largest - 1 {
			t.cells = append(t.cells, cells[bits.TrailingZeros(largest)])
		}
		if l.inArea.has(t.cells[0]) {
			t.sign = 1
		}
		terms = append(terms, t)
	}
	return terms
}
