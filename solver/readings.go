package solver

import (
	"cmp"
	"container/heap"
	"math"
	"slices"
)

// change is another reading of one cell.
type change struct {
	cell  Cell
	digit uint8
	cost  float64
}

// reading is a set of givens that the search has tried.
type reading struct {
	givens    Grid
	cost      float64
	solutions int    // 0, 1, or 2 for several
	clashing  []Cell // its outright conflicts
}

// helps reports whether a change can alter the reading's outcome. Another given
// cannot mend a contradiction or move a sole solution, one fewer cannot narrow
// down several, and an outright clash needs one of its own cells changed.
func (r *reading) helps(c change) bool {
	if r.solutions > 1 {
		return c.digit != 0
	}
	return r.givens[c.cell] != 0 && (len(r.clashing) == 0 || slices.Contains(r.clashing, c.cell))
}

// offer is a reading with one more change. A reading has only its cheapest
// untried offer in the queue, which keeps the queue as short as the search.
type offer struct {
	from   *reading
	change int
	cost   float64
}

// readingSearch visits readings from the likeliest on.
type readingSearch struct {
	likeliest Grid
	changes   []change // cheapest first
	queue     offerQueue
	seen      map[Grid]bool
}

func newReadingSearch(likelihoods *Likelihoods) *readingSearch {
	s := &readingSearch{likeliest: likelihoods.Likeliest(), seen: map[Grid]bool{}, queue: offerQueue{{}}}
	for cell, read := range s.likeliest {
		for digit, likelihood := range likelihoods[cell] {
			if cost := math.Log(likelihoods[cell][read] / likelihood); uint8(digit) != read && cost <= dearestChange {
				s.changes = append(s.changes, change{Cell(cell), uint8(digit), cost})
			}
		}
	}
	slices.SortStableFunc(s.changes, func(a, b change) int { return cmp.Compare(a.cost, b.cost) })
	return s
}

// firm returns the givens that no change within limit can touch.
func (s *readingSearch) firm(limit float64) Grid {
	firm := s.likeliest
	for _, c := range s.changes {
		if c.cost <= limit {
			firm[c.cell] = 0
		}
	}
	return firm
}

// dearest returns the cost of the dearest change that a reading has made.
func (s *readingSearch) dearest(r *reading) (cost float64) {
	for _, c := range s.changes {
		if r.givens[c.cell] == c.digit {
			cost = c.cost
		}
	}
	return cost
}

func (s *readingSearch) exhausted() bool { return len(s.seen) >= mostReadings }

// next returns the next reading within limit that has exactly one solution.
func (s *readingSearch) next(limit float64) (*reading, Grid, bool) {
	for len(s.queue) > 0 && s.queue[0].cost <= limit && !s.exhausted() {
		o, _ := heap.Pop(&s.queue).(offer)
		givens := s.likeliest
		if o.from != nil {
			s.enqueue(o.from, o.change+1)
			givens = o.from.givens
			givens[s.changes[o.change].cell] = s.changes[o.change].digit
		}
		if s.seen[givens] {
			continue
		}
		s.seen[givens] = true
		r := &reading{givens: givens, cost: o.cost}
		var solution Grid
		if solution, r.solutions = Solve(givens, 2); r.solutions == 0 {
			r.clashing = givens.Conflicts()
		}
		s.enqueue(r, 0)
		if r.solutions == 1 {
			return r, solution, true
		}
	}
	return nil, Grid{}, false
}

// enqueue offers a reading's first helpful change from the given one on.
func (s *readingSearch) enqueue(r *reading, from int) {
	for i := from; i < len(s.changes); i++ {
		if c := s.changes[i]; r.givens[c.cell] == s.likeliest[c.cell] && r.helps(c) {
			heap.Push(&s.queue, offer{r, i, r.cost + c.cost})
			return
		}
	}
}

// offerQueue is a heap with the cheapest offer first.
type offerQueue []offer

func (q offerQueue) Len() int           { return len(q) }
func (q offerQueue) Less(i, j int) bool { return q[i].cost < q[j].cost }
func (q offerQueue) Swap(i, j int)      { q[i], q[j] = q[j], q[i] }

func (q *offerQueue) Push(item any) {
	o, _ := item.(offer)
	*q = append(*q, o)
}

func (q *offerQueue) Pop() any {
	last := (*q)[len(*q)-1]
	*q = (*q)[:len(*q)-1]
	return last
}
