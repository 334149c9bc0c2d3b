package output

import (
	"context"
	"errors"
	"io"
	"runtime"

	"github.com/sudokulens/sudokulens/internal/exit"
	"github.com/sudokulens/sudokulens/internal/textformat"
	"github.com/sudokulens/sudokulens/pipeline"
	"github.com/sudokulens/sudokulens/solver"
)

// batchSize is enough easy puzzles to outweigh a goroutine's cost, and few
// enough hard ones to share a small file among the cores.
const batchSize = 256

// batch is a run of puzzles, or one place where a puzzle could not be read.
type batch struct {
	puzzles []solver.Grid
	failure *pipeline.Result

	lines []byte
	code  exit.Code
	done  chan struct{}
}

// StreamLines prints what Print would in the "line" format for each puzzle of a
// text, in order, solving on all cores and in constant memory.
func (p *Printer) StreamLines(ctx context.Context, source string, text io.Reader) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	// The queue's length bounds both the memory and the work under way.
	queue := make(chan *batch, 4*runtime.GOMAXPROCS(0))
	go (&batcher{ctx: ctx, text: text, queue: queue}).run(source)
	for b := range queue {
		<-b.done
		p.code = max(p.code, b.code)
		if b.failure != nil {
			if err := p.Print(*b.failure); err != nil {
				return err
			}
		}
		_, _ = p.out.Write(b.lines) // the buffer keeps any error for Flush
		if err := p.out.Flush(); err != nil {
			return exit.Errorf(exit.Output, "cannot print: %w", err)
		}
	}
	return ctx.Err()
}

// batcher cuts a text into batches and starts solving each.
type batcher struct {
	ctx     context.Context
	text    io.Reader
	queue   chan<- *batch
	puzzles []solver.Grid
}

func (b *batcher) run(source string) {
	defer close(b.queue)
	index := 0
	for puzzle, err := range textformat.Read(b) {
		index++
		switch {
		case b.ctx.Err() != nil:
			return
		case err != nil:
			failure := &pipeline.Result{Source: source, Status: pipeline.Error, Message: err.Error()}
			if _, malformed := errors.AsType[*textformat.SyntaxError](err); malformed {
				failure.Index = index
			}
			b.flush()
			b.start(&batch{failure: failure})
		default:
			if b.puzzles == nil {
				b.puzzles = make([]solver.Grid, 0, batchSize)
			}
			if b.puzzles = append(b.puzzles, solver.Grid(puzzle.Givens)); len(b.puzzles) == batchSize {
				b.flush()
			}
		}
	}
	b.flush()
}

// Read sends off what is in hand before it waits for more, so that a program
// that writes a puzzle and waits for the answer gets it.
func (b *batcher) Read(p []byte) (int, error) {
	b.flush()
	return b.text.Read(p)
}

func (b *batcher) flush() {
	if len(b.puzzles) > 0 {
		b.start(&batch{puzzles: b.puzzles})
		b.puzzles = nil
	}
}

func (b *batcher) start(next *batch) {
	next.done = make(chan struct{})
	select {
	case b.queue <- next:
		go next.solve()
	case <-b.ctx.Done():
	}
}

// solve spares each puzzle the allocations of a Result.
func (b *batch) solve() {
	defer close(b.done)
	b.lines = make([]byte, 0, len(b.puzzles)*(len(solver.Grid{})+1))
	for _, puzzle := range b.puzzles {
		switch solution, count := solver.Solve(puzzle, 2); count {
		case 0:
			b.lines, b.code = append(b.lines, pipeline.NoSolution...), exit.Unsolved
		case 1:
			for cell := range solution {
				solution[cell] += '0'
			}
			b.lines = append(b.lines, solution[:]...)
		default:
			b.lines, b.code = append(b.lines, pipeline.ManySolutions...), exit.Unsolved
		}
		b.lines = append(b.lines, '\n')
	}
}
