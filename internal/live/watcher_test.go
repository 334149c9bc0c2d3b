package live

import (
	"image"
	"math"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/sudokulens/sudokulens/internal/dev/clip"
	"github.com/sudokulens/sudokulens/internal/dev/synth"
	"github.com/sudokulens/sudokulens/pipeline"
	"github.com/sudokulens/sudokulens/solver"
	"github.com/sudokulens/sudokulens/vision"
)

// settleWithin is the frames that a new puzzle may take.
const settleWithin = 10

var sharedReader = sync.OnceValues(func() (*pipeline.Reader, error) { return pipeline.NewReader(pipeline.Options{}) })

// spy is the real reader, counted, and held up for as long as gate is open.
type spy struct {
	gate     chan struct{}
	readings atomic.Int32
}

func (s *spy) Observe(img image.Image, mesh vision.Mesh) (*pipeline.Observation, error) {
	s.readings.Add(1)
	if s.gate != nil {
		<-s.gate
	}
	reader, err := sharedReader()
	if err != nil {
		return nil, err
	}
	return reader.Observe(img, mesh)
}

func film(shots ...clip.Shot) *clip.Clip {
	return &clip.Clip{Width: 640, Height: 480, Pace: 1, Shots: shots}
}

// viewing is what a watcher made of a clip.
type viewing struct {
	news     []pipeline.Result
	shown    []*puzzle // by frame
	statuses []string  // by frame
	readings int

	slowest      int     // the most frames that a shot took to get its overlay
	due, present int     // frames, once a shot has had its time to settle
	misplaced    int     // frames with a digit more than a tenth of a cell off
	worst        float64 // in cells
	wrong        int     // frames with an answer that is not the page's
}

func watch(t testing.TB, c *clip.Clip) *viewing {
	t.Helper()
	observer, v := &spy{}, &viewing{}
	w, waiting := &watcher{observer: observer, patient: true}, false
	for i := range c.Len() {
		frame := c.Frame(i)
		news, err := w.step(frame.Picture)
		if err != nil {
			t.Fatal(err)
		}
		if news != nil {
			v.news = append(v.news, *news)
		}
		p := w.shown()
		v.shown, v.statuses = append(v.shown, p), append(v.statuses, w.status())
		if waiting = frame.Grid != nil && p == nil && (waiting || frame.Age == 0); waiting {
			v.slowest = max(v.slowest, frame.Age+1)
		}
		if frame.Grid != nil && frame.Age >= settleWithin {
			v.due++
			if p != nil {
				v.present++
			}
		}
		switch {
		case p == nil:
		case frame.Grid == nil || p.result.Solution != nil && !within(&frame.Grid.Givens, p.result.Solution):
			v.wrong++
		default:
			off := frame.Error(&w.target.match.Mesh)
			if v.worst = max(v.worst, off); off > 0.1 {
				v.misplaced++
			}
		}
	}
	v.readings = int(observer.readings.Load())
	return v
}

func (v *viewing) mustHaveSolved(t *testing.T, pages ...*synth.Scene) {
	t.Helper()
	if len(v.news) != len(pages) {
		t.Fatalf("%d results for %d puzzles: %+v", len(v.news), len(pages), v.news)
	}
	for i, page := range pages {
		if got := v.news[i]; got.Status != pipeline.Solved || *got.Givens != page.Grids[0].Givens {
			t.Errorf("puzzle %d: %s, %v", i, got.Status, got.Givens)
		}
	}
	if v.wrong > 0 || v.misplaced > 0 || v.slowest > settleWithin || v.present*100 < v.due*98 {
		t.Errorf("wrong in %d frames, %.2f cells off, %d frames to settle, present in %d of %d", v.wrong, v.worst, v.slowest, v.present, v.due)
	}
}

func TestOverlayStaysOnThePaper(t *testing.T) {
	for seed, test := range []struct {
		name  string
		spoil func(*clip.Clip)
	}{
		{"a thumb in changing light", func(c *clip.Clip) { c.Light, c.Shots[0].Thumb = true, true }},
		{"fast and blurred", func(c *clip.Clip) { c.Pace, c.Defocus = 2.5, true }},
		{"mirrored and on its side", func(c *clip.Clip) { c.Mirrored, c.Turn = true, math.Pi/2 }},
	} {
		t.Run(test.name, func(t *testing.T) {
			page := clip.Page(uint64(seed), nil)
			c := film(clip.Shot{Frames: 45, Page: page})
			test.spoil(c)
			watch(t, c).mustHaveSolved(t, page)
		})
	}
}

func TestPuzzlesComeAndGo(t *testing.T) {
	first := clip.Page(4, nil)
	// The same pattern in the same type: only the 1s and 7s change places.
	givens := first.Grids[0].Givens
	for cell, digit := range givens {
		if digit == 1 || digit == 7 {
			givens[cell] = 8 - digit
		}
	}
	second := clip.Page(4, &givens)
	v := watch(t, film(
		clip.Shot{Frames: 12, Page: first}, clip.Shot{Frames: 12, Page: second},
		clip.Shot{Frames: 3, Page: first}, clip.Shot{Frames: 20}, clip.Shot{Frames: 3, Page: second},
	))
	v.mustHaveSolved(t, first, second)
	if v.shown[24] == nil || v.shown[47] == nil {
		t.Error("a puzzle that came back was not known at once")
	}
	if v.readings > 2*fewestReadings+2 {
		t.Errorf("%d readings for two puzzles", v.readings)
	}
	for frame, want := range map[int]string{0: "Hold still", 11: "Solved", 40: "Looking for a Sudoku"} {
		if v.statuses[frame] != want {
			t.Errorf("frame %d says %q, want %q", frame, v.statuses[frame], want)
		}
	}
}

func TestANewDigitIsReadWithoutASecondResult(t *testing.T) {
	page := clip.Page(5, nil)
	givens := page.Grids[0].Givens
	cell := slices.Index(givens[:], 0)
	givens[cell] = page.Grids[0].Solution[cell]
	v := watch(t, film(clip.Shot{Frames: 25, Page: page}, clip.Shot{Frames: 30, Page: clip.Page(5, &givens)}))
	v.mustHaveSolved(t, page)
	if before, after := v.shown[24].result.Marks()[cell], v.shown[54].result.Marks()[cell]; before.Digit == 0 || after.Digit != 0 {
		t.Errorf("%s had %+v while empty and %+v once filled", solver.Cell(cell), before, after)
	}
}

func TestAPuzzleWithoutAnAnswerIsReportedOnce(t *testing.T) {
	givens := clip.Page(6, nil).Grids[0].Givens
	givens[0], givens[1], givens[2] = 4, 4, 4
	v := watch(t, film(clip.Shot{Frames: 60, Page: clip.Page(6, &givens)}))
	if len(v.news) != 1 || v.news[0].Status != pipeline.NoSolution || *v.news[0].Givens != givens {
		t.Fatalf("got %+v", v.news)
	}
	if !strings.HasPrefix(v.statuses[59], "No solution") || v.readings > 20 {
		t.Errorf("status %q after %d readings", v.statuses[59], v.readings)
	}
}

func TestAdviceOnAGridThatIsFarOrCutOff(t *testing.T) {
	far := film(clip.Shot{Frames: 1, Page: clip.Page(1, nil)})
	far.Width, far.Height = 320, 220
	if got := watch(t, far).statuses[0]; got != "Move closer" {
		t.Errorf("a small grid: %q", got)
	}
	narrow := film(clip.Shot{Frames: 1, Page: clip.Page(1, nil)})
	narrow.Width = 260
	if got := watch(t, narrow).statuses[0]; !strings.Contains(got, "whole grid") {
		t.Errorf("a grid wider than the frame: %q", got)
	}
}

func TestFramesGoOnWhileAReadingIsStuck(t *testing.T) {
	first, second := clip.Page(1, nil), clip.Page(2, nil)
	c := film(clip.Shot{Frames: 5, Page: first}, clip.Shot{Frames: 15, Page: second})
	observer := &spy{gate: make(chan struct{})}
	w := &watcher{observer: observer}
	defer w.close()
	for i := range c.Len() {
		if i == 8 {
			close(observer.gate)
		}
		if i >= 8 && w.pending != nil {
			w.pending <- <-w.pending // lets the reading finish, so that no clock matters
		}
		if _, err := w.step(c.Frame(i).Picture); err != nil || !w.target.inView() {
			t.Fatalf("frame %d: not followed (%v)", i, err)
		}
	}
	// The stuck reading was of the first puzzle, and must count for nothing.
	if len(w.announced) != 1 || w.shown() == nil || *w.shown().result.Givens != second.Grids[0].Givens {
		t.Errorf("announced %+v", w.announced)
	}
}

func TestReadAgainForgetsThePuzzle(t *testing.T) {
	c, observer := film(clip.Shot{Frames: 8, Page: clip.Page(1, nil)}), &spy{}
	w := &watcher{observer: observer, patient: true}
	for i := range c.Len() {
		if i == 4 {
			w.readAgain()
		}
		if _, err := w.step(c.Frame(i).Picture); err != nil || i == 4 && w.shown() != nil {
			t.Fatalf("frame %d: the old answer stayed (%v)", i, err)
		}
	}
	if n := observer.readings.Load(); n != 2*fewestReadings || w.shown() == nil || len(w.announced) != 1 {
		t.Errorf("%d readings, %d results, showing %v", n, len(w.announced), w.shown())
	}
}
