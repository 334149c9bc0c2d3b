package solver

import (
	"slices"
	"sync"
)

// network is a shape's rules, and those that they imply, in the form in which
// the engine runs them. It never changes once it is built.
type network struct {
	size, cells int
	all         DigitSet
	sees        bitTable   // for each cell, those that may not hold its digit
	peers       [][]uint16 // the same, as lists
	// The constraints are numbered through these three lists, in the order in
	// which they most often remove a candidate.
	totals    []total
	houses    [][]int // the units, stated or implied
	leftovers []leftover
	watchers  bitTable // for each cell, the constraints that it is in
	sums      *combinationTable
	priors    []float32 // what each cell weighs when a search starts
}

// leftover is two groups of cells that hold the same digits: what is left of
// two houses, or of equally many on each side, without the cells that they share.
type leftover [2][]int

// lazyNetwork is built by the first search, as many shapes are only drawn.
type lazyNetwork struct {
	once sync.Once
	*network
}

func (s *Shape) network() *network {
	s.uncaged.once.Do(func() { s.uncaged.network = s.newNetwork() })
	if len(s.cages) == 0 {
		return s.uncaged.network
	}
	s.caged.once.Do(func() { s.caged.network = s.uncaged.withCages(s) })
	return s.caged.network
}

func (s *Shape) newNetwork() *network {
	n := &network{size: s.size, cells: s.Cells(), all: s.allDigits(), sees: newBitTable(s.Cells(), s.Cells())}
	for _, u := range s.units {
		n.houses = append(n.houses, u.Cells)
	}
	n.houses = append(n.houses, s.hiddenWindows()...)
	n.separate(n.houses)
	n.addCrossings()
	for grid := range s.grids {
		if s.isJigsaw(grid) {
			n.addJigsawLeftovers(s, grid)
		}
	}
	n.index()
	return n
}

func (n *network) withCages(s *Shape) *network {
	caged := *n
	caged.sees, caged.sums = n.sees.clone(), combinationTables[n.size]()
	caged.separate(s.cageCells)
	caged.addTotals(s)
	caged.index()
	return &caged
}

// separate records that the digits of each group differ.
func (n *network) separate(groups [][]int) {
	members := newBitRow(n.cells)
	for _, group := range groups {
		clear(members)
		members.addEach(group)
		for _, cell := range group {
			n.sees.row(cell).unite(members)
			n.sees.row(cell).remove(cell)
		}
	}
}

// index lists each cell's peers and constraints.
func (n *network) index() {
	n.peers = make([][]uint16, n.cells)
	list := make([]uint16, 0, bitRow(n.sees.words).common(n.sees.words))
	for cell := range n.peers {
		start := len(list)
		for peer := range n.sees.row(cell).members() {
			list = append(list, uint16(peer))
		}
		n.peers[cell] = list[start:]
	}
	n.watchers = newBitTable(n.cells, n.constraints())
	for constraint := range n.constraints() {
		for _, cells := range n.scope(constraint) {
			for _, cell := range cells {
				n.watchers.row(cell).add(constraint)
			}
		}
	}
	// A total of few cells is where a search is likeliest to fail.
	n.priors = slices.Repeat([]float32{1}, n.cells)
	for _, t := range n.totals {
		for _, cell := range t.cells {
			n.priors[cell] += 20 / float32(len(t.cells)*len(t.cells))
		}
	}
}

func (n *network) constraints() int { return len(n.houses) + len(n.totals) + len(n.leftovers) }

// scope returns the cells of a constraint.
func (n *network) scope(constraint int) [2][]int {
	switch i := constraint - len(n.totals); {
	case i < 0:
		return [2][]int{n.totals[constraint].cells}
	case i < len(n.houses):
		return [2][]int{n.houses[i]}
	default:
		return n.leftovers[i-len(n.houses)]
	}
}

// hiddenWindows returns the houses that windows imply. The rows that run
// through some windows hold each digit once more than those windows do, so their
// other cells are a house. So it is with columns, and with the cells left over.
func (s *Shape) hiddenWindows() (houses [][]int) {
	if !s.Has(Windows) {
		return nil
	}
	side, _ := boxSides(s.size)
	band := func(line int) int { // 0 for the lines between the windows
		if line%(side+1) == 0 {
			return 0
		}
		return 1 + line/(side+1)
	}
	for _, grid := range s.grids {
		groups := make([][]int, s.size)
		for i, cell := range grid {
			if down, across := band(i/s.size), band(i%s.size); down == 0 || across == 0 {
				groups[down*side+across] = append(groups[down*side+across], cell)
			}
		}
		houses = append(houses, slices.DeleteFunc(groups, func(cells []int) bool { return cells == nil })...)
	}
	return houses
}

// addCrossings adds the leftovers of every two houses that share three
// cells or more. They do the work of locked candidates.
func (n *network) addCrossings() {
	members := newBitTable(len(n.houses), n.cells)
	for i, house := range n.houses {
		a := members.row(i)
		a.addEach(house)
		for j := range i {
			if b := members.row(j); a.common(b) >= 3 && a.common(b) < n.size {
				n.leftovers = append(n.leftovers, leftover{a.without(b), b.without(a)})
			}
		}
	}
}

// addJigsawLeftovers applies the law of leftovers: some lines side by side hold
// the same digits as equally many regions. It takes the regions that lie most
// within the lines, and keeps the leftovers that are too small to hold every digit.
func (n *network) addJigsawLeftovers(s *Shape, grid int) {
	cells, regions := s.grids[grid], s.regions[grid]
	for _, step := range [][2]int{{n.size, 1}, {1, n.size}} {
		for first := range n.size {
			lines := newBitRow(n.cells)
			var within [MaxSize]int
			// A run that ends at the far edge has the leftovers of the run before it.
			for last := first; last < n.size-1; last++ {
				for i := range n.size {
					at := last*step[0] + i*step[1]
					lines.add(cells[at])
					within[regions[at]-'a']++
				}
				chosen, outside, rest := 0, 0, within
				for range last - first + 1 {
					most := slices.Max(rest[:])
					region := slices.Index(rest[:], most)
					chosen, outside, rest[region] = chosen|1<<region, outside+n.size-most, -1
				}
				if last == first || outside == 0 || outside >= n.size {
					continue
				}
				covered := newBitRow(n.cells)
				for at, cell := range cells {
					if chosen>>(regions[at]-'a')&1 != 0 {
						covered.add(cell)
					}
				}
				n.leftovers = append(n.leftovers, leftover{lines.without(covered), covered.without(lines)})
			}
		}
	}
}
