package solver

import (
	"context"
	"errors"
	"fmt"
	"time"
)

// TimeLimit is how long Shape.Solve searches if its context has no deadline.
const TimeLimit = 30 * time.Second

// ErrTimeLimit is the error of a search that ran past its deadline or TimeLimit.
var ErrTimeLimit = errors.New("the solver reached its time limit")

// briefCount is as many solutions as the classic solver, which cannot be
// stopped, counts in a few milliseconds.
const briefCount = 10_000

// Solve counts the solutions of the givens, stopping at limit, and returns the
// first that it finds. A limit of 2 tells none from one from many. A search that
// is cut short returns only an error, which wraps ErrTimeLimit, the context's
// own, or both. The same call always gives the same solution.
func (s *Shape) Solve(ctx context.Context, givens Digits, limit int) (solution Digits, count int, err error) {
	if err := s.checkDigits("givens", givens); err != nil || limit < 1 {
		return nil, 0, err
	}
	if ctx.Err() != nil {
		return nil, 0, stopped(ctx)
	}
	if s.IsClassic() && limit <= briefCount {
		grid, count := Solve(Grid(givens), limit)
		if count == 0 {
			return nil, 0, nil
		}
		return grid[:], count, nil
	}
	e := engines.Get().(*engine)
	defer engines.Put(e)
	return e.solve(ctx, s.network(), givens, limit)
}

// overdue returns the error of a search that must stop.
func overdue(ctx context.Context, start time.Time) error {
	if ctx.Err() != nil {
		return stopped(ctx)
	}
	if _, set := ctx.Deadline(); !set && time.Since(start) > TimeLimit {
		return fmt.Errorf("%w of %v", ErrTimeLimit, TimeLimit)
	}
	return nil
}

// stopped returns the error of a search whose context has ended.
func stopped(ctx context.Context) error {
	if errors.Is(ctx.Err(), context.DeadlineExceeded) {
		return fmt.Errorf("%w (%w)", ErrTimeLimit, ctx.Err())
	}
	return fmt.Errorf("solving stopped: %w", ctx.Err())
}
