// Package track follows every Sudoku in a video: frames in, outcomes and overlays
// out.
//
//	frame ─▶ follow ─▶ search ─────▶ read ─────────▶ settle ─▶ View
//	         each grid for new ones, a few frames    when the
//	         in view   now and then  of each, pooled pools agree
//
// A settled puzzle is known by its look, and is read again only when that
// changes. Time is counted in frames, so a file gives the same results at any
// speed.
package track

import (
	"context"
	"image"
	"sync"
	"time"

	"github.com/sudokulens/sudokulens/pipeline"
	"github.com/sudokulens/sudokulens/vision"
)

// Options configure a Tracker. The zero value suits a file.
type Options struct {
	// Live reads in the background, so that Next keeps up with a camera. Otherwise
	// each frame waits for its readings, and runs agree.
	Live bool
}

// Tracker follows the puzzles of one video. It serves one goroutine.
type Tracker struct {
	reader  reader
	options Options

	now     int // the frames seen
	targets []*target
	memory  memory
	news    []*target // settled during this frame
	searching
	surveying

	// Work in the background hands back a function that takes its result in.
	finished   chan func() error
	running    int
	background context.Context
	stop       context.CancelFunc
}

// reader is a *pipeline.Reader, which tests count and hold up.
type reader interface {
	ObserveLattice(image.Image, vision.Lattice) (*pipeline.Observation, error)
	Read(context.Context, image.Image, pipeline.Hints) (pipeline.Contents, error)
}

const (
	// mostRunning bounds the frames that readings in the background hold on to.
	mostRunning = 4
	// liveSolving is far more than a sound puzzle takes. A misread killer could
	// take minutes, in which the next frame would have been read right.
	liveSolving = 3 * time.Second
)

// New returns a Tracker, which must be closed before its reader.
func New(reader *pipeline.Reader, options Options) *Tracker { return newTracker(reader, options) }

func newTracker(reader reader, options Options) *Tracker {
	t := &Tracker{reader: reader, options: options, finished: make(chan func() error, mostRunning)}
	t.background, t.stop = context.WithCancel(context.Background())
	return t
}

// Next takes the video's next frame, and returns what is in it. The frame is the
// caller's again at once. The error is the context's or the reader's.
func (t *Tracker) Next(ctx context.Context, frame image.Image) (View, error) {
	picture := vision.FromImage(frame)
	t.now, t.news = t.now+1, nil
	for len(t.finished) > 0 {
		t.running--
		if err := (<-t.finished)(); err != nil {
			return View{}, err
		}
	}
	t.locate(picture)
	kept := sync.OnceValue(picture.Clone)
	for _, g := range t.targets {
		if t.running < mostRunning && g.wantsReading(t.now) {
			if err := t.start(ctx, t.reading(g, kept())); err != nil {
				return View{}, err
			}
		}
	}
	if t.running < mostRunning && t.wantsSurvey() {
		if err := t.start(ctx, t.survey(kept())); err != nil {
			return View{}, err
		}
	}
	return t.view(picture), ctx.Err()
}

// job is work that may run in the background, so it changes nothing itself.
type job func(context.Context) (takeIn func() error)

func (t *Tracker) start(ctx context.Context, work job) error {
	if !t.options.Live {
		return work(ctx)()
	}
	t.running++
	go func() { t.finished <- work(t.background) }()
	return nil
}

// Forget drops the grids in view, so that they are read afresh.
func (t *Tracker) Forget() {
	for _, g := range t.targets {
		t.memory.forget(g.puzzle)
		g.dropped = true
	}
	t.searching, t.unread, t.nextSurvey = searching{}, nil, 0
}

// Close waits for any reading that is under way, so that the reader is free.
func (t *Tracker) Close() {
	for t.stop(); t.running > 0; t.running-- {
		<-t.finished
	}
}
