package live

import (
	"math"
	"slices"

	"github.com/sudokulens/sudokulens/overlay"
	"github.com/sudokulens/sudokulens/pipeline"
	"github.com/sudokulens/sudokulens/vision"
)

// Durations are in frames, so that a file gives the same results at any speed.
const (
	// mostMissed is how long a grid that has gone is looked for in its old place.
	mostMissed = 15
	// searchEvery spaces out the searches of an empty scene, which cost more than
	// following a grid does. Just after a grid is lost, every frame is searched.
	searchEvery = 3
	// After eagerReadings in a row without a sure result, only one frame in
	// readEvery is read.
	eagerReadings, readEvery = 8, 10
	// shunned is how long a grid that held no Sudoku is passed over.
	shunned = 30
	// mostKnown puzzles are remembered by their look, at 0.5 MB each.
	mostKnown = 32
	// mostRereadings may be spent on one attempt to read a settled puzzle again.
	mostRereadings = 5
)

// watcher follows puzzles through frames and decides what each frame shows.
type watcher struct {
	observer Observer
	// patient makes each frame wait for its reading.
	patient bool

	now       int // the frames seen
	target    *target
	known     []*puzzle         // the most recently seen last
	announced []pipeline.Result // one for each puzzle
	// unsettled is the latest result that was read, sure or not.
	unsettled pipeline.Result

	pending     chan outcome // nil unless a reading is under way
	fruitless   int          // the readings since a puzzle was settled
	misled      bool         // the latest reading was of something that is no Sudoku
	nextReading int
	lastSeen    int // the last frame with a grid in it
	nextSearch  int
	findings    vision.Findings // of the last search
	shun        vision.Mesh
	shunUntil   int
}

// outcome is what a reading in the background brings back.
type outcome struct {
	target   *target
	evidence evidence
	puzzle   *puzzle // if the evidence is settled
	err      error
}

// step takes the next frame. It returns the result of a puzzle that has just
// been settled on for the first time, or nil.
func (w *watcher) step(picture *vision.Picture) (news *pipeline.Result, err error) {
	w.now++
	select {
	case o := <-w.pending:
		news, err = w.take(o)
	default:
	}
	w.locate(picture)
	if err == nil && w.pending == nil && w.now >= w.nextReading && w.target != nil && w.target.wantsReading() {
		w.startReading(picture)
		if w.patient {
			news, err = w.take(<-w.pending)
			if w.target != nil && w.target.match.Likeness == vision.Unclear {
				w.target.follow(picture)
			}
		}
	}
	if t := w.target; t.inView() && t.puzzle != nil {
		if t.style == nil {
			t.style = overlay.Measure(picture, &t.match.Mesh, t.puzzle.result.Givens)
		} else {
			t.style.Follow(picture, &t.match.Mesh)
		}
	}
	return news, err
}

// shown returns the puzzle whose marks belong on the latest frame, or nil.
func (w *watcher) shown() *puzzle {
	if !w.target.inView() {
		return nil
	}
	return w.target.puzzle
}

// draw draws the overlay of the latest frame.
func (w *watcher) draw(picture *vision.Picture) {
	if p := w.shown(); p != nil {
		w.target.style.Draw(picture, &w.target.match.Mesh, p.result.Marks())
	}
}

// readAgain forgets the grid in view, so that it is read afresh.
func (w *watcher) readAgain() {
	if w.target != nil {
		w.forget(w.target.puzzle)
	}
	w.target, w.fruitless, w.nextReading, w.nextSearch, w.shunUntil = nil, 0, 0, 0, 0
}

// close waits for a reading that is under way, so that the observer is free.
func (w *watcher) close() {
	if w.pending != nil {
		<-w.pending
	}
}

func (w *watcher) startReading(picture *vision.Picture) {
	t, done := w.target, make(chan outcome, 1)
	earlier, match := t.evidence, t.match
	w.pending = done
	go func() {
		o := outcome{target: t}
		o.evidence, o.err = earlier.with(w.observer, picture, match)
		if o.err == nil && o.evidence.settled() {
			best := o.evidence.sharpest()
			if sheet := vision.NewSheet(best.picture, best.observation.Mesh); sheet != nil {
				o.puzzle = &puzzle{result: o.evidence.latest().result, sheet: sheet, support: best.support}
			}
		}
		done <- o
	}()
}

// take acts on a finished reading, and returns its result if that is news.
func (w *watcher) take(o outcome) (*pipeline.Result, error) {
	w.pending = nil
	if o.err != nil {
		return nil, o.err
	}
	t, latest := o.target, o.evidence.latest()
	t.evidence, w.misled = o.evidence, latest.result.Status == pipeline.NoGrid
	// A sure result is confirmed at once, however many have failed before it.
	if w.fruitless++; o.puzzle != nil {
		w.fruitless = 0
	} else if w.fruitless >= eagerReadings && !isSure(latest.result) {
		w.nextReading = w.now + readEvery
	}
	if !w.misled || w.unsettled.Givens == nil {
		w.unsettled = latest.result
	}
	switch {
	case t != w.target:
		// The grid went, or changed, while it was being read.
	case t.puzzle != nil && (!t.improvedBy(latest) || len(o.evidence) > mostRereadings):
		t.evidence = nil
	case o.puzzle != nil:
		return w.settle(o.puzzle, latest.turn), nil
	case t.puzzle == nil && w.misled && latest.steady >= 2:
		w.shun, w.shunUntil, w.target = t.match.Mesh, w.now+shunned, nil
	}
	return nil, nil
}

// settle makes a puzzle the target. It stays Unclear, and so undrawn, until a
// frame has been matched with its new sheet.
func (w *watcher) settle(p *puzzle, turn int) *pipeline.Result {
	old := w.target
	w.forget(old.puzzle)
	w.remember(p)
	w.target = targetOf(p, vision.Match{Likeness: vision.Unclear, Mesh: turned(&old.match.Mesh, turn)})
	if turn == 0 {
		w.target.style = old.style
	}
	if slices.ContainsFunc(w.announced, func(earlier pipeline.Result) bool { return repeats(p.result, earlier) }) {
		return nil
	}
	w.announced = append(w.announced, p.result)
	// The result was pooled from earlier frames, and is reported for this one.
	news := p.result
	news.Mesh, news.Corners = new(w.target.match.Mesh), new([4][2]float64)
	for i, corner := range news.Mesh.Corners() {
		news.Corners[i] = [2]float64{math.Round(10*corner.X) / 10, math.Round(10*corner.Y) / 10}
	}
	return &news
}
