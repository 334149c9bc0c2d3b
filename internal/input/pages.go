package input

import (
	"context"
	"errors"
	"iter"
	"slices"

	"github.com/sudokulens/sudokulens/internal/exit"
	"github.com/sudokulens/sudokulens/internal/textformat"
	"github.com/sudokulens/sudokulens/pipeline"
	"github.com/sudokulens/sudokulens/solver"
)

// Pages reads the input as it is asked for, and yields the results that are to
// be reported, each with the page that it lies on:
//
//   - A page without a grid has no results, unless no page has one.
//   - A typed puzzle is a page without a Picture.
//   - What cannot be read is a page with an Error result and no Picture.
//
// An error comes last and carries an exit code: the request does not fit the
// input, something is not installed, or the context was cancelled.
func (in *Input) Pages(ctx context.Context, request Request) iter.Seq2[pipeline.Page, error] {
	pages := in.documentPages(ctx, request)
	switch {
	case in.Err != nil:
		pages = func(yield func(pipeline.Page, error) bool) { in.yieldFailure(yield, 0, in.Err) }
	case in.Text != nil:
		pages = in.typedPages(ctx, request)
	}
	if request.Grid > 0 {
		pages = in.picked(pages, request.Grid)
	}
	if request.One || len(request.Set) > 0 {
		pages = in.corrected(pages, request)
	}
	return pages
}

// One returns a page with the single result that the request picks, which may
// be NoGrid or Error.
func (in *Input) One(ctx context.Context, request Request) (one pipeline.Page, err error) {
	request.One = true
	for page, err := range in.Pages(ctx, request) {
		if err != nil {
			return one, err
		}
		if len(page.Results) > 0 && (len(one.Results) == 0 || one.Results[0].Givens == nil) {
			one = page
		}
	}
	return one, nil
}

// yieldFailure reports what cannot be read, and returns whether to go on.
func (in *Input) yieldFailure(yield func(pipeline.Page, error) bool, number int, err error) bool {
	if errors.Is(err, context.Canceled) {
		yield(pipeline.Page{}, err)
		return false
	}
	result := pipeline.Result{Source: in.Name, Page: number, Status: pipeline.Error, Message: err.Error()}
	more := yield(pipeline.Page{Number: number, Results: []pipeline.Result{result}}, nil)
	if more && errors.Is(err, pipeline.ErrUnavailable) {
		yield(pipeline.Page{}, exit.Silent(exit.Unavailable))
		return false
	}
	return more
}

func (in *Input) misfit(format string, args ...any) error {
	return exit.Errorf(exit.Usage, "%s: "+format, append([]any{in.Name}, args...)...)
}

// PageRange returns the first and last page that a request asks of a Document.
func (in *Input) PageRange(request Request) (first, last int) {
	if request.Page > 0 {
		return request.Page, request.Page
	}
	return 1, in.Document.Pages()
}

func (in *Input) documentPages(ctx context.Context, request Request) iter.Seq2[pipeline.Page, error] {
	return func(yield func(pipeline.Page, error) bool) {
		first, last := in.PageRange(request)
		switch {
		case last > in.Document.Pages():
			yield(pipeline.Page{}, in.misfit("there is no page %d: the last is page %d", last, in.Document.Pages()))
			return
		case request.Corners != nil && first != last:
			yield(pipeline.Page{}, in.misfit("it has %d pages: say with --page which one --corners points at", last))
			return
		}
		var blanks []pipeline.Result
		for number := first; number <= last; number++ {
			page, err := in.readPage(ctx, number, request)
			switch {
			case exit.CodeOf(err, exit.OK) != exit.OK:
				yield(pipeline.Page{}, err)
				return
			case err != nil:
				if !in.yieldFailure(yield, number, err) {
					return
				}
				continue
			case page.Results[0].Status == pipeline.NoGrid:
				if blanks, page.Results = append(blanks, page.Results[0]), nil; len(blanks) == last-first+1 {
					page.Results = pipeline.Gather(blanks)
				}
			}
			if !yield(page, nil) {
				return
			}
		}
	}
}

func (in *Input) readPage(ctx context.Context, number int, request Request) (pipeline.Page, error) {
	ctx, cancel := withPageTime(ctx, in.pageTime)
	defer cancel()
	hints := pipeline.Hints{Corners: request.Corners}
	stages := stageWriter{folder: request.Debug, in: in, page: number}
	if request.Debug != "" {
		hints.Debug = stages.write
	}
	page, err := in.Document.ReadPage(ctx, number, hints)
	if errors.Is(err, pipeline.ErrCorners) {
		return page, in.misfit("%w", err)
	}
	return page, errors.Join(err, exit.With(exit.Output, stages.err))
}

func (in *Input) typedPages(ctx context.Context, request Request) iter.Seq2[pipeline.Page, error] {
	return func(yield func(pipeline.Page, error) bool) {
		if request.Corners != nil || request.Page > 1 {
			yield(pipeline.Page{}, in.misfit("it is text, which has neither pages nor corners"))
			return
		}
		index := 0
		for puzzle, err := range textformat.Read(in.Text) {
			if ctx.Err() != nil {
				yield(pipeline.Page{}, ctx.Err())
				return
			}
			result := pipeline.Result{Status: pipeline.Error}
			if err == nil {
				var entries solver.Grid
				copy(entries[:], puzzle.Entries)
				result = pipeline.Solve(solver.Grid(puzzle.Givens), entries)
			} else {
				result.Message = err.Error()
			}
			result.Source = in.Name
			if _, malformed := errors.AsType[*textformat.SyntaxError](err); err == nil || malformed {
				index++
				result.Index = index
			}
			if !yield(pipeline.Page{Results: []pipeline.Result{result}}, nil) || request.Grid > 0 && index == request.Grid {
				return
			}
		}
	}
}

// picked keeps the grid of one index on each page, and what is no grid at all.
func (in *Input) picked(pages iter.Seq2[pipeline.Page, error], grid int) iter.Seq2[pipeline.Page, error] {
	return func(yield func(pipeline.Page, error) bool) {
		highest := 0
		other := func(result pipeline.Result) bool {
			highest = max(highest, result.Index)
			return result.Index != 0 && result.Index != grid
		}
		for page, err := range pages {
			page.Results = slices.DeleteFunc(page.Results, other)
			if !yield(page, err) || err != nil {
				return
			}
		}
		if highest > 0 && highest < grid {
			yield(pipeline.Page{}, in.misfit("there is no grid %d: the last is grid %d", grid, highest))
		}
	}
}

// corrected makes sure that there is one puzzle before it yields anything, and
// applies the corrections. It drops the pages that have no results.
func (in *Input) corrected(pages iter.Seq2[pipeline.Page, error], request Request) iter.Seq2[pipeline.Page, error] {
	return func(yield func(pipeline.Page, error) bool) {
		var held []pipeline.Page
		var failure error
		puzzles := 0
		for page, err := range pages {
			failure = err
			for i, result := range page.Results {
				if result.Index > 0 {
					puzzles++
				}
				if len(request.Set) > 0 {
					page.Results[i] = result.Corrected(request.Set)
				}
			}
			if puzzles > 1 {
				yield(pipeline.Page{}, in.misfit("it has several puzzles: pick one with %s", in.pickers(request)))
				return
			}
			if len(page.Results) > 0 {
				held = append(held, page)
			}
		}
		for _, page := range held {
			if !yield(page, nil) {
				return
			}
		}
		if failure != nil {
			yield(pipeline.Page{}, failure)
		}
	}
}

func (in *Input) pickers(request Request) string {
	if in.Document != nil && in.Document.Pages() > 1 && request.Page == 0 {
		return "--page N and --grid N"
	}
	return "--grid N"
}
