package solver

// A failure weighs this much more than the one before, so old ones fade.
const bumpGrowth = 1.001

// choose returns the next guess, unless every cell is settled. It takes the cell
// with the most weight for each candidate that must go.
func (e *engine) choose() (guess decision, open bool) {
	best, most := -1, float32(-1)
	for cell, set := range e.candidates {
		if !set.several() {
			continue
		}
		if score := e.weights[cell] / float32(set.Len()-1); score > most {
			best, most = cell, score
		}
	}
	if best < 0 {
		return decision{}, false
	}
	set := e.candidates[best]
	return decision{cell: best, digits: set & -set}, true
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
		for cell := range e.weights {
			e.weights[cell] = e.weights[cell]/e.bump + 1e-6
		}
		e.bump = 1
	}
}
