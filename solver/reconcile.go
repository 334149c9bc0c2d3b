package solver

import (
	"container/heap"
	"math"
	"slices"
)

// Likelihoods hold, for each cell, how well each given would explain what was
// seen there. Index 0 stands for no given. Only ratios within a cell matter.
type Likelihoods [81][10]float64

// Likeliest returns the best reading of each cell taken alone.
func (l *Likelihoods) Likeliest() Grid {
	var grid Grid
	for cell := range l {
		grid[cell] = uint8(slices.Index(l[cell][:], slices.Max(l[cell][:])))
	}
	return grid
}

// Reconciled is a reading that the rules allow.
type Reconciled struct {
	Givens, Solution Grid
	// Doubtful lists the cells that make the solution unsafe: those that another
	// plausible reading, with another solution, reads differently, and those
	// that were changed against good evidence. If it is empty, trust the solution.
	Doubtful []Cell
}

// A change's cost is the natural logarithm of how much less likely it is than
// the cell's best reading.
const (
	// dearestChange is the cost past which a cell is plain and stays as read.
	dearestChange = 8
	// dearestRepair bounds the cost of all changes together.
	dearestRepair = 12
	// safeRepair is the cost up to which a repair is likelier than a fault that
	// the likelihoods know nothing of, such as a misprint.
	safeRepair = 5.5
	// rivalMargin is how much dearer a rival must be to be implausible: 400 to 1.
	rivalMargin = 6
	// mostReadings bounds the search to some milliseconds.
	mostReadings = 3000
)

// Reconcile returns the likeliest reading that has exactly one solution,
// changing only cells that leave doubt, and reports whether it found one.
func Reconcile(likelihoods *Likelihoods) (Reconciled, bool) {
	s := newReadingSearch(likelihoods)
	best, solution, ok := s.next(dearestRepair)
	if !ok {
		return Reconciled{}, false
	}
	var doubtful [81]bool
	mark := func(a, b Grid) {
		for cell := range a {
			doubtful[cell] = doubtful[cell] || a[cell] != b[cell]
		}
	}
	if best.cost > safeRepair {
		mark(best.givens, s.likeliest)
	}
	if limit := best.cost + rivalMargin; !s.unrivalled(solution, limit) {
		for {
			rival, other, ok := s.next(limit)
			if !ok {
				break
			}
			if other != solution {
				mark(best.givens, rival.givens)
			}
		}
		// A search that was cut short has proved nothing.
		if s.tried >= mostReadings && !slices.Contains(doubtful[:], true) {
			mark(s.firm(limit), best.givens)
		}
	}
	result := Reconciled{Givens: best.givens, Solution: solution}
	for cell, is := range doubtful {
		if is {
			result.Doubtful = append(result.Doubtful, Cell(cell))
		}
	}
	return result, true
}

type reading struct {
	givens Grid
	cost   float64
}

type change struct {
	cell  Cell
	digit uint8
	cost  float64
}

// readingSearch visits readings from the likeliest on.
type readingSearch struct {
	likeliest Grid
	changes   []change
	queue     readingQueue
	seen      map[Grid]bool
	tried     int
}

func newReadingSearch(likelihoods *Likelihoods) *readingSearch {
	s := &readingSearch{likeliest: likelihoods.Likeliest(), seen: map[Grid]bool{}}
	for cell, read := range s.likeliest {
		for digit, likelihood := range likelihoods[cell] {
			if cost := math.Log(likelihoods[cell][read] / likelihood); uint8(digit) != read && cost <= dearestChange {
				s.changes = append(s.changes, change{Cell(cell), uint8(digit), cost})
			}
		}
	}
	s.queue = readingQueue{{givens: s.likeliest}}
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

// unrivalled reports whether the firm givens alone force the solution, which is
// the usual case and spares the search.
func (s *readingSearch) unrivalled(solution Grid, limit float64) bool {
	forced, count := Solve(s.firm(limit), 2)
	return count == 1 && forced == solution
}

// next returns the next reading within limit that has exactly one solution.
func (s *readingSearch) next(limit float64) (reading, Grid, bool) {
	for len(s.queue) > 0 && s.queue[0].cost <= limit && s.tried < mostReadings {
		r, _ := heap.Pop(&s.queue).(reading)
		s.tried++
		solution, count := Solve(r.givens, 2)
		s.expand(r, count)
		if count == 1 {
			return r, solution, true
		}
	}
	return reading{}, Grid{}, false
}

// expand queues the changes that can alter a reading's outcome. Another given
// cannot mend a contradiction or move a sole solution, and one fewer cannot
// narrow down several; an outright clash needs one of its own cells changed.
func (s *readingSearch) expand(r reading, solutions int) {
	var clashing []Cell
	if solutions == 0 {
		clashing = r.givens.Conflicts()
	}
	for _, c := range s.changes {
		held := r.givens[c.cell]
		useless := solutions < 2 && held == 0 || solutions == 2 && c.digit == 0 || len(clashing) > 0 && !slices.Contains(clashing, c.cell)
		next := reading{r.givens, r.cost + c.cost}
		next.givens[c.cell] = c.digit
		if !useless && held == s.likeliest[c.cell] && next.cost <= dearestRepair+rivalMargin && !s.seen[next.givens] {
			s.seen[next.givens] = true
			heap.Push(&s.queue, next)
		}
	}
}

// readingQueue is a heap with the cheapest reading first.
type readingQueue []reading

func (q readingQueue) Len() int           { return len(q) }
func (q readingQueue) Less(i, j int) bool { return q[i].cost < q[j].cost }
func (q readingQueue) Swap(i, j int)      { q[i], q[j] = q[j], q[i] }

func (q *readingQueue) Push(item any) {
	r, _ := item.(reading)
	*q = append(*q, r)
}

func (q *readingQueue) Pop() any {
	last := (*q)[len(*q)-1]
	*q = (*q)[:len(*q)-1]
	return last
}
