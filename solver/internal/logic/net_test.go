package logic

import (
	"math/rand/v2"
	"slices"
	"testing"
)

// holds replays a refutation on the board itself, with only the events that it kept.
func (r *refutation) holds(b *Board) bool {
	b = b.clone()
	fits := func(s *sum) []Set {
		marks := make([]Set, len(s.cells))
		for i, cell := range s.cells {
			marks[i] = b.possible(cell)
		}
		return b.fillFrom(s, marks, nil).fits
	}
	for _, e := range r.events {
		switch e.why {
		case lastOption:
			if !slices.Equal(b.options(e.house, b.Marks), []Mark{e.Mark}) {
				return false
			}
		case bySum:
			if fits(e.sum)[slices.Index(e.sum.cells, e.Cell)]&^e.left != 0 {
				return false
			}
			b.Narrow(e.Cell, e.left)
		}
		if e.Digit != 0 {
			b.Place(e.Mark)
		}
	}
	if r.end.why == bySum {
		return fits(r.end.sum)[0] == 0
	}
	return len(b.options(r.end.house, b.Marks)) == 0
}

// The search skips true marks, so comparing steps with a solution cannot test it.
func TestNetsWithSumsRefuteOnlyWhatIsFalse(t *testing.T) {
	random, refuted := rand.New(rand.NewPCG(2, 2)), 0
	for range 10 {
		shape, digits := nineByNine(), random.Perm(9)
		truth := func(cell int) int { return 1 + digits[(cell/9*3+cell/27+cell%9)%9] }
		for column := range 9 {
			for row := 0; row < 9; {
				var cage Cage
				for end := min(9, row+2+random.IntN(3)); row < end; row++ {
					cage = Cage{cage.Sum + truth(9*row+column), append(cage.Cells, 9*row+column)}
				}
				shape.Cages = append(shape.Cages, cage)
			}
		}
		b := sketch(shape, "")
		for _, cell := range random.Perm(81)[:8] {
			b.Place(Mark{cell, truth(cell)})
		}
		s, start := newSupposer(b)
		for _, m := range b.marked(b.digits, shape.Grids[0]) {
			n := &netSearch{supposer: s, shortest: longestNet}
			if n.try(start, m, false); n.best == nil {
				continue
			}
			if refuted++; m.Digit == truth(m.Cell) || !n.best.holds(b) {
				t.Fatal(b.netStep(n.best, nil).Text)
			}
		}
	}
	if refuted < 1000 {
		t.Errorf("only %d marks were refuted", refuted)
	}
}
