package solver

// A failure weighs this much more than the one before, so old ones fade.
const bumpGrowth = 1.001

// choose returns the next guess, unless every cell is settled. It prefers a cell
// that has had a part in failures, has few candidates, and is among the last
// open cells of its sums.
func (e *engine) choose() (guess decision, open bool) {
	e.measureTightness()
	best, most := -1, float32(0)
	for cell, set := range e.candidates {
		if score := e.weights[cell] * e.tightness[cell] * narrowness[set.Len()]; score > most {
			best, most = cell, score
		}
	}
	if best < 0 {
		return decision{}, false
	}
	set := e.candidates[best]
	return decision{cell: best, digits: set & -set}, true
}

// narrowness rates a cell by its number of candidates. Two are worth three
// times as much as three, since either answer to the guess settles the cell.
var narrowness = func() (rates [MaxSize + 1]float32) {
	for n := 2; n <= MaxSize; n++ {
		rates[n] = 1 / (float32(n) - 1.5)
	}
	return rates
}()

// measureTightness has each total of one term share 1 among its open cells.
func (e *engine) measureTightness() {
	const uncaged = 0.1 // as if in a cage of ten
	for cell := range e.tightness {
		e.tightness[cell] = uncaged
	}
	for i := range e.totals {
		t := &e.totals[i]
		if len(t.terms) > 1 {
			return // they are sorted
		}
		share := 1 / float32(max(e.countOpen(t.cells), 1))
		for _, cell := range t.cells {
			e.tightness[cell] += share
		}
	}
}

// blame shares weight among the cells of a constraint that has failed.
func (e *engine) blame(constraint int) {
	for _, cells := range e.scope(constraint) {
		for _, cell := range cells {
			e.weights[cell] += 2 * e.bump / float32(len(cells))
		}
	}
}

// blameGuess adds weight to the cell whose guess has failed.
func (e *engine) blameGuess() {
	if len(e.path) > 0 {
		e.weights[e.path[len(e.path)-1].cell] += e.bump
	}
	if e.bump *= bumpGrowth; e.bump > 1e9 {
		// Scale down before the weights overflow, and keep each above zero.
		for cell := range e.weights {
			e.weights[cell] = e.weights[cell]/e.bump + 1e-6
		}
		e.bump = 1
	}
}
