package batch

import (
	"context"
	"errors"
	"fmt"
	"io"
	"iter"
	"slices"
	"syscall"
	"time"

	"github.com/sudokulens/sudokulens/internal/atomicfile"
	"github.com/sudokulens/sudokulens/internal/exit"
	"github.com/sudokulens/sudokulens/internal/pdf"
	"github.com/sudokulens/sudokulens/internal/refusal"
	"github.com/sudokulens/sudokulens/internal/worker"
	"github.com/sudokulens/sudokulens/pipeline"
)

// diskErrors would strike every input, so they end the run. Any other error is
// one input's own.
var diskErrors = []error{syscall.ENOSPC, syscall.EDQUOT, syscall.EROFS, syscall.EIO}

// reading is the work on one input.
type reading struct {
	*run
	in      input
	rec     *record
	code    exit.Code // beyond that of the results
	overlay *pdf.Overlay
}

// read does one input from the start, and saves its record last.
func (r *run) read(ctx context.Context, in input) error {
	if err := r.folder.forget(rawText(in.name)); err != nil {
		return err
	}
	// The stamp comes first, so that a change during the work shows next time.
	rec := &record{Stamp: stampOf(in.path), Settings: r.settings(), Drawn: map[int]string{}}
	rec.heading = in.heading("")
	if rec.Stamp.Size <= refusal.MaxBytes(refusal.Limits(r.Reader.Limits)) {
		rec.Hash = hashOf(in.path)
	}
	g := &reading{run: r, in: in, rec: rec}
	err := g.readPages(ctx)
	switch {
	case ctx.Err() != nil:
		return context.Cause(ctx)
	case exit.CodeOf(err, exit.OK) == exit.Output && slices.ContainsFunc(diskErrors, func(kind error) bool { return errors.Is(err, kind) }):
		return fmt.Errorf("%w; mend that and run the batch again, and it goes on from here", err)
	case err != nil:
		g.fail(0, err)
		g.code = max(g.code, exit.CodeOf(err, exit.OK))
	}
	rec.Results = pipeline.Gather(rec.Results)
	if err := r.folder.save(rec); err != nil {
		return err
	}
	r.count(rec, &r.summary.Read, g.code)
	r.progress.fileDone(in, rec)
	return nil
}

// fail adds an error line for a page, or for the whole file if that is 0.
func (g *reading) fail(page int, err error) {
	message := err.Error()
	if errors.Is(err, worker.ErrTimeout) {
		message += ": raise limits.page_time to read it"
	}
	if errors.Is(err, pipeline.ErrUnavailable) {
		g.code = max(g.code, exit.Unavailable)
	}
	g.rec.Results = append(g.rec.Results, pipeline.Result{Source: g.in.source, Page: page, Status: pipeline.Error, Message: message})
}

func (g *reading) readPages(ctx context.Context) error {
	if g.in.err != nil {
		return g.in.err
	}
	file := fileRequest{g.in.path, g.rec.Stamp}
	opened, err := openTask.Do(ctx, g.pool, file)
	if err != nil {
		return err
	}
	g.rec.Pages = opened.Pages
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	defer func() {
		if g.overlay != nil {
			g.overlay.Discard()
		}
	}()
	var unwritten error // which is no reason to lose the readings
	for page := range g.inOrder(ctx, file, opened.Pages) {
		if ctx.Err() != nil {
			return ctx.Err()
		}
		g.progress.pageDone(g.in, opened.Pages)
		if page.err != nil {
			g.fail(page.number, page.err)
			continue
		}
		g.rec.Results = append(g.rec.Results, page.Results...)
		if unwritten == nil {
			unwritten = g.writePage(ctx, page)
		}
	}
	if unwritten == nil && g.overlay != nil {
		unwritten = g.writePDF(ctx)
	}
	if errors.Is(unwritten, pipeline.ErrUnavailable) || errors.Is(unwritten, pipeline.ErrInvalid) {
		return unwritten
	}
	return exit.With(exit.Output, unwritten)
}

type pageOutcome struct {
	pageReply
	number int
	err    error
}

// inOrder has pages read by all the workers at once, and yields them in order.
// It keeps only so far ahead, which bounds memory.
func (g *reading) inOrder(ctx context.Context, file fileRequest, pages int) iter.Seq[pageOutcome] {
	return func(yield func(pageOutcome) bool) {
		var ahead []chan pageOutcome
		for next := 1; next <= pages || len(ahead) > 0; ahead = ahead[1:] {
			for ; next <= pages && len(ahead) < 2*g.pool.Size(); next++ {
				outcome, number := make(chan pageOutcome, 1), next
				ahead = append(ahead, outcome)
				go func() {
					reply, err := pageTask.Do(ctx, g.pool, pageRequest{file, number})
					outcome <- pageOutcome{reply, number, err}
				}()
			}
			if !yield(<-ahead[0]) {
				return
			}
		}
	}
}

func (g *reading) writePage(ctx context.Context, page pageOutcome) error {
	for _, result := range page.Results {
		if hasCrop(result) {
			if err := g.folder.write(g.rec.cropPath(result), page.Crops[result.Index]); err != nil {
				return err
			}
		}
	}
	if len(page.Stamps) > 0 {
		return g.addStamps(ctx, page)
	}
	if page.Drawn == nil {
		return nil
	}
	suffix := suffixFor(g.in.name, page.Format.Extension())
	if g.rec.Pages > 1 {
		suffix = fmt.Sprintf("/page-%04d%s", page.number, page.Format.Extension())
	}
	if err := g.folder.write(pagesFolder+"/"+g.in.name+suffix, page.Drawn); err != nil {
		return err
	}
	g.rec.Drawn[page.number] = suffix
	return nil
}

func (g *reading) addStamps(ctx context.Context, page pageOutcome) (err error) {
	if g.overlay == nil {
		ctx, cancel := g.withinTime(ctx)
		defer cancel()
		if g.overlay, err = pdf.NewOverlay(ctx, g.in.path, g.folder.join(stateFolder+"/stamps"), refusal.Limits(g.Reader.Limits)); err != nil {
			return err
		}
	}
	return g.overlay.Add(page.number, page.Stamps)
}

func (g *reading) writePDF(ctx context.Context) error {
	suffix := suffixFor(g.in.name, pdfExtension)
	path, err := g.folder.prepare(pagesFolder + "/" + g.in.name + suffix)
	if err != nil {
		return err
	}
	ctx, cancel := g.withinTime(ctx)
	defer cancel()
	if err := atomicfile.Write(path, func(out io.Writer) error { return g.overlay.Finish(ctx, out) }); err != nil {
		return err
	}
	g.rec.Drawn[0] = suffix
	return nil
}

// withinTime bounds a step that goes through a whole PDF without reading it,
// which is far quicker than reading a hundred of its pages.
func (g *reading) withinTime(ctx context.Context) (context.Context, context.CancelFunc) {
	if g.PageTime == 0 {
		return context.WithCancel(ctx)
	}
	limit := g.PageTime * time.Duration(1+g.rec.Pages/100)
	return context.WithTimeoutCause(ctx, limit, fmt.Errorf("%w of %v", worker.ErrTimeout, limit))
}
