// Package batch solves every puzzle in a tree of files into an output folder,
// and can be stopped at any moment and run again.
//
// Each input's pages are written first and its record last, all atomically, so
// an input is either done or will be done again. The result files and the
// report are made from the records alone.
package batch

import (
	"context"
	"fmt"
	"io"
	"sync"
	"time"

	"github.com/sudokulens/sudokulens/internal/exit"
	"github.com/sudokulens/sudokulens/internal/worker"
	"github.com/sudokulens/sudokulens/pipeline"
)

// Options describe a run.
type Options struct {
	Paths    []string  // files and folders; "-" stands for those listed on List
	List     io.Reader // a path a line, or paths ended by zero bytes
	Out      string
	Shard    Shard
	Workers  int // one for each core, if 0
	PageTime time.Duration
	Reader   pipeline.Options
	Version  string    // of the program; another one reads everything again
	Log      io.Writer // gets a progress bar if it is a terminal
}

// run is the state of one Run.
type run struct {
	Options
	folder   *folder
	pool     *worker.Pool
	progress *progress

	mutex   sync.Mutex
	summary Summary
}

// Run reads what is new, changed or failed, and writes the results.
func Run(ctx context.Context, options Options) (Summary, error) {
	started := time.Now()
	roots, err := rootsOf(options.Paths, options.List)
	if err != nil {
		return Summary{}, err
	}
	r := &run{Options: options, progress: newProgress(options.Log)}
	if r.folder, err = openFolder(options.Out); err != nil {
		return Summary{}, exit.With(exit.Output, err)
	}
	defer r.folder.close()
	if err := r.carryOut(ctx, roots); err != nil {
		return r.summary, exit.With(exit.CodeOf(err, exit.Output), err)
	}
	r.summary.Took = time.Since(started)
	return r.summary, nil
}

func (r *run) carryOut(ctx context.Context, roots []root) error {
	if err := r.folder.begin(); err != nil {
		return err
	}
	inputs, err := findInputs(ctx, roots, func(source, why string) {
		r.summary.Skipped++
		r.progress.skipped(source, why)
	})
	if err != nil {
		return err
	}
	pending, err := r.plan(ctx, inputs)
	if err != nil {
		return err
	}
	if err := r.readAll(ctx, pending); err != nil {
		return err
	}
	r.summary.Totals, err = r.folder.finish(ctx, r.Shard)
	return err
}

// settings returns all that a reading depends on, besides its file.
func (r *run) settings() string {
	limits := r.Reader.Limits
	return fmt.Sprintf("version=%s ocr=%s tessdata=%q megapixels=%g file_megabytes=%d pages=%d",
		r.Version, r.Reader.OCR, r.Reader.Tessdata, limits.Megapixels, limits.FileMegabytes, limits.Pages)
}

// readAll stops at the first error that would strike every other input too.
func (r *run) readAll(ctx context.Context, pending []input) error {
	if len(pending) == 0 {
		return nil
	}
	r.pool = worker.NewPool(worker.Options{Size: r.Workers, TimeLimit: r.PageTime, Reader: r.Reader})
	defer r.pool.Close()
	if err := r.pool.Warm(ctx); err != nil {
		return exit.With(exit.Unavailable, err)
	}
	defer r.progress.start(pending, r.summary.Unchanged, r.pool.Size())()

	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	queue := make(chan input)
	var readers sync.WaitGroup
	for range 2 * r.pool.Size() { // so that no worker waits while a file is written
		readers.Go(func() {
			for in := range queue {
				if err := r.read(ctx, in); err != nil {
					stop(err)
				}
			}
		})
	}
	for _, in := range pending {
		if ctx.Err() == nil {
			queue <- in
		}
	}
	close(queue)
	readers.Wait()
	return context.Cause(ctx)
}

// count adds a record of this run's to the summary.
func (r *run) count(rec *record, counter *int, code exit.Code) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	*counter++
	r.summary.Code = max(r.summary.Code, rec.code(), code)
}
