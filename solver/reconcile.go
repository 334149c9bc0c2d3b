package solver

import (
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
	// plainCell is the cost past which a cell is plain, and is not repaired.
	plainCell = 6.5
	// dearestChange is the cost past which not even a rival may change it.
	dearestChange = 9
	// dearestRepair bounds the cost of all changes together.
	dearestRepair = 12
	// safeRepair is the cost up to which a repair is likelier than a fault that
	// the likelihoods know nothing of, such as a misprint.
	safeRepair = 5.5
	// safeAddition is the same for a repair that adds a given. It is lower, since
	// almost any digit in the right place makes one of several solutions the sole.
	safeAddition = 2.5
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
	if !ok || s.dearest(best) > plainCell {
		return Reconciled{}, false
	}
	var doubtful [81]bool
	mark := func(a, b Grid) {
		for cell := range a {
			doubtful[cell] = doubtful[cell] || a[cell] != b[cell]
		}
	}
	if best.cost > safeRepair || best.givens.Filled() > s.likeliest.Filled() && best.cost > safeAddition {
		mark(best.givens, s.likeliest)
	}
	// Usually the firm givens alone force the solution, and no rival can exist.
	limit := best.cost + rivalMargin
	if _, count := Solve(s.firm(limit), 2); count != 1 {
		for rival, other, ok := s.next(limit); ok; rival, other, ok = s.next(limit) {
			if other != solution {
				mark(best.givens, rival.givens)
			}
		}
		// A search that was cut short has proved nothing.
		if s.exhausted() && !slices.Contains(doubtful[:], true) {
			for _, c := range s.changes {
				// Any rival has a given that contradicts the solution.
				doubtful[c.cell] = doubtful[c.cell] || c.cost <= limit && c.digit != 0 && c.digit != solution[c.cell]
			}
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
