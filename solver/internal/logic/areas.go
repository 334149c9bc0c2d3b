package logic

import (
	"fmt"
	"slices"
)

// area is some units without a cell in common, so that its sum is known: 45 for
// each in a 9×9 grid.
type area struct {
	name  string
	cells []int
	units int
	// rest is the area's sum, less that of the cages wholly inside it.
	rest    int
	uncaged []int
	cut     []cutCage
}

// cutCage is a cage that an area's edge runs through.
type cutCage struct {
	sum             int
	inside, outside []int
}

// mostBlocks is the most neighbouring boxes or regions that make an area.
const mostBlocks = 4

// findAreas returns each unit, run of lines and cluster of boxes, small ones first.
func (r *Rules) findAreas() (areas []area) {
	for _, u := range r.units {
		areas = append(areas, r.areaOf(u.Name, u))
	}
	for _, g := range r.grids {
		for lines := range g.bands {
			if len(lines) > 1 {
				areas = append(areas, r.areaOf(bandName(lines), lines...))
			}
		}
		for _, cluster := range g.clusters() {
			blocks := pick(g.blocks, cluster)
			areas = append(areas, r.areaOf(unitNames(blocks), blocks...))
		}
	}
	slices.SortStableFunc(areas, func(a, b area) int { return a.units - b.units })
	return areas
}

// clusters returns the sets of two or more blocks that hang together.
func (g grid) clusters() []Set {
	blockOf := map[int]int{}
	var clusters []Set
	for i, block := range g.blocks {
		clusters = append(clusters, only(i))
		for _, cell := range block.Cells {
			blockOf[cell] = i
		}
	}
	neighbours := make([]Set, len(g.blocks))
	for _, line := range slices.Concat(g.rows, g.columns) {
		for i, cell := range line.Cells[1:] {
			a, b := blockOf[cell], blockOf[line.Cells[i]]
			neighbours[a] |= only(b)
			neighbours[b] |= only(a)
		}
	}
	for i := 0; i < len(clusters) && clusters[i].size() < mostBlocks; i++ {
		for block := range clusters[i].all() {
			for neighbour := range neighbours[block].all() {
				if larger := clusters[i] | only(neighbour); !slices.Contains(clusters, larger) {
					clusters = append(clusters, larger)
				}
			}
		}
	}
	return clusters[len(g.blocks):]
}

func (r *Rules) unitSum() int { return r.size * (r.size + 1) / 2 }

func (r *Rules) areaOf(name string, units ...*Unit) area {
	a := area{name: name, cells: cellsOf(units...), units: len(units), rest: len(units) * r.unitSum()}
	a.uncaged, _ = split(a.cells, func(cell int) bool { return r.cageOf[cell] < 0 })
	cells := r.setOf(a.cells...)
	for _, cage := range r.cages {
		if cells.hasAll(cage.Cells) {
			a.rest -= cage.Sum
		} else if slices.ContainsFunc(cage.Cells, cells.has) {
			inside, outside := split(cage.Cells, cells.has)
			a.cut = append(a.cut, cutCage{cage.Sum, inside, outside})
		}
	}
	return a
}

// mostAreaBlanks bounds a sum by the rule of 45. More blanks make nearly any total.
const mostAreaBlanks = 5

// ruleOf45 returns the sums that have so many blanks. What an area's cages leave
// of its sum is that of its other cells, the innies. A cage that is cut can be
// counted whole instead, and its cells beyond the edge, the outies, taken away again.
func (b *Board) ruleOf45(blanks int) (sums []*sum) {
	type key struct {
		cells [mostAreaBlanks]int
		added int
	}
	seen := map[key]bool{}
	var a *area
	var choose func(cut []cutCage, whole uint64, room int)
	choose = func(cut []cutCage, whole uint64, room int) {
		switch {
		case room < 0:
		case len(cut) > 0:
			last := len(cut) - 1
			within, beyond := b.countBlanks(cut[last].inside), b.countBlanks(cut[last].outside)
			if within == 0 || beyond > 0 {
				choose(cut[:last], whole, room-within)
			}
			if within > 0 && last < 64 {
				choose(cut[:last], whole|1<<last, room-beyond)
			}
		case room == 0:
			s := b.areaSum(a, whole)
			k := key{added: s.added}
			if copy(k.cells[:], s.cells); !seen[k] && !b.isRestOfUnit(s) {
				seen[k], sums = true, append(sums, s)
			}
		}
	}
	for i := range b.areas() {
		a = &b.areas()[i]
		choose(a.cut, 0, blanks-b.countBlanks(a.uncaged))
	}
	return sums
}

// areaSum counts whole the cut cages whose bits are set, and the others from within.
func (b *Board) areaSum(a *area, whole uint64) *sum {
	inside, outside, total := slices.Clone(a.uncaged), []int(nil), a.rest
	for i, cage := range a.cut {
		if whole>>i&1 != 0 {
			outside, total = append(outside, cage.outside...), total-cage.sum
		} else {
			inside = append(inside, cage.inside...)
		}
	}
	slices.Sort(inside)
	slices.Sort(outside)
	s := b.newSum(inside, outside, total)
	s.area = a
	return s
}

func (b *Board) countBlanks(cells []int) (n int) {
	for _, cell := range cells {
		if b.isBlank(cell) {
			n++
		}
	}
	return n
}

// isRestOfUnit reports whether a sum is of all the blanks of a unit, and so says nothing.
func (b *Board) isRestOfUnit(s *sum) bool {
	return s.distinct && slices.ContainsFunc(b.sharedUnits(s.cells...), func(u *Unit) bool {
		return b.countBlanks(u.Cells) == len(s.cells)
	})
}

// derivation writes how the rule of 45 gives a sum.
func (b *Board) derivation(s *sum) string {
	whole := s.area.units * b.unitSum()
	text := fmt.Sprintf("The digits of %s add up to %d", s.area.name, whole)
	counted := whole - s.difference
	switch {
	case len(s.outside) == 0:
		return text + fmt.Sprintf(", and the cages that lie wholly there to %d, so %s.", counted, b.equation(s.inside, nil, s.difference))
	case len(s.inside) == 0:
		return text + fmt.Sprintf(", and the cages that cover them to %d, so what sticks out is %s.", counted, b.equation(s.outside, nil, -s.difference))
	}
	return text + fmt.Sprintf(". The cages that cover them, but for %s, add up to %d and stick out at %s, so %s.",
		b.names(s.inside, "and"), counted, b.names(s.outside, "and"), b.equation(s.inside, s.outside, s.difference))
}
