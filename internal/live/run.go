package live

import (
	"context"
	"time"

	"github.com/sudokulens/sudokulens/internal/exit"
	"github.com/sudokulens/sudokulens/pipeline"
	"github.com/sudokulens/sudokulens/vision"
)

// Options say what Run does with a source's frames.
type Options struct {
	Observer Observer
	// Report receives one result for each puzzle that is settled on. If there is
	// none by the end, it receives the last reading, or else a NoGrid result.
	Report func(pipeline.Result) error
	// Recorder, if set, receives the overlaid frames. The caller closes it.
	Recorder *Recorder
	// Window shows the frames, and plays a file at its own speed. Call
	// CheckDisplay first.
	Window bool
	// Snapshot saves a picture, and returns a line that says where or why not.
	Snapshot func(*vision.Picture) string
}

// Run watches a source until it ends, the user quits or ctx is cancelled.
func Run(ctx context.Context, source *Source, options Options) error {
	p := &player{Options: options, source: source, watcher: watcher{observer: options.Observer, patient: !source.Live}}
	defer p.watcher.close()
	defer p.closeWindow()
	if err := p.play(ctx); err != nil || len(p.watcher.announced) > 0 {
		return err
	}
	last := p.watcher.unsettled
	switch {
	case last.Status == "":
		last = pipeline.Result{Status: pipeline.NoGrid, Message: "no grid found in any frame: show the whole puzzle, close up and in good light"}
	case last.Givens != nil:
		last.Frame = new(p.lastRead)
	}
	last.Source = source.Name
	return options.Report(last)
}

// player is the state of one Run.
type player struct {
	Options
	source  *Source
	watcher watcher
	controls

	frame    Frame
	canvas   vision.Picture // the frame with its overlay
	lastRead int            // the number of the frame behind watcher.unsettled
}

func (p *player) play(ctx context.Context) error {
	// A window must answer even while no frames come.
	var idle <-chan time.Time
	if p.Window {
		ticker := time.NewTicker(50 * time.Millisecond)
		defer ticker.Stop()
		idle = ticker.C
	}
	for !p.quit {
		frames := p.source.frames
		if p.paused {
			frames = nil
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case frame, open := <-frames:
			if !open {
				return p.source.err
			}
			if err := p.take(frame); err != nil {
				return err
			}
			p.pace()
		case <-idle:
		}
		if err := p.interact(); err != nil {
			return err
		}
	}
	return nil
}

// take reads, draws, reports and records one frame.
func (p *player) take(frame Frame) error {
	p.frame = frame
	read := p.watcher.unsettled.Givens
	news, err := p.watcher.step(frame.Picture)
	if err != nil {
		return exit.With(exit.Unavailable, err)
	}
	if p.watcher.unsettled.Givens != read {
		p.lastRead = frame.Number
	}
	if news != nil {
		news.Source, news.Frame = p.source.Name, new(frame.Number)
		if err := p.Report(*news); err != nil {
			return err
		}
	}
	p.redraw()
	if p.Recorder == nil {
		return nil
	}
	return p.Recorder.write(&p.canvas, frame, p.source)
}

func (p *player) redraw() {
	picture := p.frame.Picture
	p.canvas = vision.Picture{Pix: append(p.canvas.Pix[:0], picture.Pix...), Width: picture.Width, Height: picture.Height}
	if !p.hidden {
		p.watcher.draw(&p.canvas)
	}
	p.stale = true
}
