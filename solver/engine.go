package solver

import (
	"context"
	"slices"
	"sync"
	"time"
)

// The search restarts after firstRun failures, and each run is longer than the last.
const (
	firstRun  = 30.0
	runGrowth = 1.3
)

// engine is one search of a network. Its memory is used again by later searches.
type engine struct {
	*network
	candidates []DigitSet
	pending    []narrowing
	stale      bitRow // the constraints to run
	terms      [mostTerms]openTerm
	fitting    fitting

	saved     []DigitSet // the candidates before each guess in force
	path      []decision
	closed    [][]decision // the path at each restart
	weights   []float32    // for each cell, how much it has had to do with failures
	bump      float32      // what the next failure adds
	tightness []float32
	given     DigitSet // the digits among the givens
}

var engines = sync.Pool{New: func() any { return new(engine) }}

// decision is a guess that a cell holds one of some digits or, once that has
// been searched to the end, the denial of it.
type decision struct {
	cell   int
	digits DigitSet
	denied bool
}

func (e *engine) load(n *network, givens Digits) {
	e.network = n
	e.candidates = slices.Grow(e.candidates[:0], n.cells)[:n.cells]
	// Each narrowing takes a candidate away, and spread writes one past the last.
	e.pending = slices.Grow(e.pending[:0], n.cells*n.size+1)
	e.stale = append(e.stale[:0], n.watchers.row(0)...)
	for constraint := range n.constraints() {
		e.stale.add(constraint)
	}
	e.saved, e.path, e.closed = e.saved[:0], e.path[:0], e.closed[:0]
	e.weights, e.bump = append(e.weights[:0], n.priors...), 1
	e.tightness = slices.Grow(e.tightness[:0], n.cells)[:n.cells]
	e.given = SetOf(givens...)
	for cell, digit := range givens {
		if e.candidates[cell] = n.all; digit != 0 {
			e.keep(cell, SetOf(digit))
		}
	}
}

func (e *engine) solve(ctx context.Context, n *network, givens Digits, limit int) (first Digits, count int, err error) {
	e.load(n, givens)
	_, hasDeadline := ctx.Deadline()
	start := time.Now()
	failures, allowance := 0, firstRun
	for steps := 1; ; steps++ {
		if steps%256 == 0 {
			if ctx.Err() != nil {
				return nil, 0, stopped(ctx)
			}
			if !hasDeadline && time.Since(start) > TimeLimit {
				return nil, 0, ErrTimeLimit
			}
		}
		if e.settle() {
			if float64(failures) > allowance && len(e.saved) > 0 {
				e.restart()
				failures, allowance = 0, allowance*runGrowth
				continue
			}
			if guess, open := e.choose(); open {
				e.saved = append(e.saved, e.candidates...)
				e.path = append(e.path, guess)
				e.keep(guess.cell, guess.digits)
				continue
			}
			if count++; count == 1 {
				first = make(Digits, n.cells)
				for cell, set := range e.candidates {
					first[cell] = set.lowest()
				}
			}
		} else {
			failures++
			e.blameGuess()
		}
		if count == limit || !e.backtrack(count == 0) {
			return first, count, nil
		}
	}
}

// settle propagates, and keeps the search out of what it covered before a restart.
func (e *engine) settle() bool {
	for e.propagate() {
		for _, path := range e.closed {
			for _, d := range path {
				if d.denied {
					e.keep(d.cell, ^d.digits)
				} else if e.candidates[d.cell]&^d.digits != 0 {
					break
				}
			}
		}
		if len(e.pending) == 0 {
			return true
		}
	}
	return false
}

// backtrack denies the latest guess, and reports whether there was one.
func (e *engine) backtrack(unsolved bool) bool {
	if len(e.saved) == 0 {
		return false
	}
	for e.path[len(e.path)-1].denied {
		e.path = e.path[:len(e.path)-1]
	}
	top := len(e.saved) - e.cells
	copy(e.candidates, e.saved[top:])
	e.saved = e.saved[:top]
	last := &e.path[len(e.path)-1]
	if unsolved && len(e.totals) == 0 && last.digits&e.given == 0 {
		// Without sums, the digits that no given or guess has named are
		// interchangeable: where one has failed, all will.
		unnamed := e.all &^ e.given
		for _, d := range e.path[:len(e.path)-1] {
			if !d.denied {
				unnamed &^= d.digits
			}
		}
		if last.digits&unnamed != 0 {
			last.digits = unnamed
		}
	}
	last.denied = true
	e.keep(last.cell, ^last.digits)
	return true
}

// restart takes back every guess, so that the weights can choose the first ones anew.
func (e *engine) restart() {
	guess := slices.IndexFunc(e.path, func(d decision) bool { return !d.denied })
	e.closed = append(e.closed, slices.Clone(e.path[guess:]))
	copy(e.candidates, e.saved)
	e.saved, e.path = e.saved[:0], e.path[:0]
}
