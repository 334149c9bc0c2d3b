package solver

import "slices"

// total says that the digits of some terms, less those of others, make a sum.
// A cage is a total of one term.
type total struct {
	sum   int
	terms []term
	cells []int // of all the terms
}

// term is cells whose digits differ.
type term struct {
	sign  int
	cells []int
}

// addTotals adds the cages, and the sums that they imply.
func (n *network) addTotals(s *Shape) {
	n.totals = nil
	for i, cells := range s.cageCells {
		n.totals = append(n.totals, total{s.cages[i].Sum, []term{{1, cells}}, cells})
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
	shape          *Shape
	cageOf         []int // for each cell, or -1
	area           []int
	inArea         bitRow
	within         []int // for each cage, how many of its cells are in the area
	innies, outies []int
}

func newLedger(n *network, s *Shape) *ledger {
	l := &ledger{network: n, shape: s, cageOf: slices.Repeat([]int{-1}, n.cells), inArea: newBitRow(n.cells), within: make([]int, len(s.cages))}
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

// balanceRegions balances every two, three or four regions that cages join.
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
	l.balanceWith(func(within, cells int) bool { return 2*within > cells })
	l.balanceWith(func(within, cells int) bool { return within == cells })
	l.balanceWith(func(within, _ int) bool { return within > 0 })
}

func (l *ledger) balanceWith(counts func(within, cells int) bool) {
	sum := len(l.area) * (l.size + 1) / 2
	l.innies, l.outies = l.innies[:0], l.outies[:0]
	left := len(l.area)
	for cage, cells := range l.shape.cageCells {
		if within := l.within[cage]; counts(within, len(cells)) {
			sum -= l.shape.cages[cage].Sum
			left += len(cells) - 2*within
		}
	}
	if left > 9 || left == len(l.area) && sum == len(l.area)*(l.size+1)/2 || left == 0 && sum == 0 {
		return
	}
	for cage, cells := range l.shape.cageCells {
		if counts(l.within[cage], len(cells)) {
			for _, cell := range cells {
				if !l.inArea.has(cell) {
					l.outies = append(l.outies, cell)
				}
			}
		}
	}
	for _, cell := range l.area {
		if cage := l.cageOf[cell]; cage < 0 || !counts(l.within[cage], len(l.shape.cageCells[cage])) {
			l.innies = append(l.innies, cell)
		}
	}
	t := total{sum: sum, cells: slices.Concat(l.innies, l.outies)}
	slices.Sort(t.cells)
	if slices.ContainsFunc(l.totals, func(other total) bool {
		return (other.sum == sum || other.sum == -sum) && slices.Equal(other.cells, t.cells)
	}) {
		return
	}
	t.terms = append(l.terms(1, l.innies), l.terms(-1, l.outies)...)
	if len(t.terms) <= 4 {
		l.totals = append(l.totals, t)
	}
}

// terms splits cells, which it uses up, into few groups whose digits differ.
func (n *network) terms(sign int, cells []int) (terms []term) {
	for len(cells) > 0 {
		var largest []int
		for _, first := range cells {
			group := append(make([]int, 0, MaxSize), first)
			for _, cell := range cells {
				if !slices.ContainsFunc(group, func(member int) bool { return !n.sees.row(cell).has(member) }) {
					group = append(group, cell)
				}
			}
			if len(group) > len(largest) {
				largest = append(largest[:0], group...)
			}
		}
		terms = append(terms, term{sign, largest})
		cells = slices.DeleteFunc(cells, func(cell int) bool { return slices.Contains(largest, cell) })
	}
	return terms
}
