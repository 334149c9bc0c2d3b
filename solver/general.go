package solver

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"
)

// TimeLimit is how long Shape.Solve searches if its context has no deadline.
const TimeLimit = 30 * time.Second

// ErrTimeLimit is the error of a search that ran past its deadline or TimeLimit.
var ErrTimeLimit = errors.New("the solver reached its time limit")

// Solve counts the solutions of the givens, stopping at limit, and returns the
// first that it finds. A limit of 2 tells none from one from many. A search that
// is cut short returns only an error: ErrTimeLimit, or the context's own.
func (s *Shape) Solve(ctx context.Context, givens Digits, limit int) (solution Digits, count int, err error) {
	if err := s.checkDigits("givens", givens); err != nil || limit < 1 {
		return nil, 0, err
	}
	if s.IsClassic() {
		grid, count := Solve(Grid(givens), limit)
		if count == 0 {
			return nil, 0, nil
		}
		return grid[:], count, nil
	}
	if len(s.Conflicts(givens)) > 0 {
		return nil, 0, nil
	}
	ctx, cancel := context.WithTimeoutCause(ctx, TimeLimit, ErrTimeLimit)
	defer cancel()
	digits := slices.Clone(givens)
	var explore func()
	explore = func() {
		cell, options := s.narrowest(digits)
		if cell < 0 {
			if count++; count == 1 {
				solution = slices.Clone(digits)
			}
			return
		}
		for _, digit := range options.Digits() {
			if digits[cell] = digit; count < limit && ctx.Err() == nil {
				explore()
			}
		}
		digits[cell] = 0
	}
	if explore(); ctx.Err() != nil {
		return nil, 0, fmt.Errorf("solving stopped: %w", context.Cause(ctx))
	}
	return solution, count, nil
}

// narrowest returns the blank with the fewest candidates, or -1.
func (s *Shape) narrowest(digits Digits) (best int, options DigitSet) {
	candidates := slices.Repeat([]DigitSet{s.allDigits()}, len(digits))
	held := func(cells []int) (set DigitSet) {
		for _, cell := range cells {
			set |= SetOf(digits[cell])
		}
		return set
	}
	for _, u := range s.units {
		taken := held(u.Cells)
		for _, cell := range u.Cells {
			candidates[cell] &^= taken
		}
	}
	for i, cells := range s.cageCells {
		taken, open := held(cells), DigitSet(0)
		for _, set := range combinations(s.size, len(cells), s.cages[i].Sum) {
			if taken&^set == 0 {
				open |= set &^ taken
			}
		}
		for _, cell := range cells {
			candidates[cell] &= open
		}
	}
	best = -1
	for cell, set := range candidates {
		if digits[cell] == 0 && (best < 0 || set.Len() < options.Len()) {
			best, options = cell, set
		}
	}
	return best, options
}
