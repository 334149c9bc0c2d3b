package live

import (
	"github.com/sudokulens/sudokulens/overlay"
	"github.com/sudokulens/sudokulens/pipeline"
	"github.com/sudokulens/sudokulens/vision"
)

// puzzle is a result that was settled on, with the look by which it is known.
type puzzle struct {
	result  pipeline.Result
	sheet   *vision.Sheet
	support float64 // the share of the sheet's lines that nothing hid
}

// target is the grid that is being followed.
type target struct {
	sheet  *vision.Sheet
	match  vision.Match // in the latest frame; if Lost, with the last known mesh
	age    int          // in frames
	missed int          // the frames since it was last seen

	puzzle   *puzzle // nil until settled
	style    *overlay.Style
	evidence evidence // being gathered; empty between readings of a settled puzzle

	// What decides whether a settled puzzle is read again.
	alteredFor   [81]int  // frames
	readAltered  [81]bool // the lasting alterations at the last attempt
	readSharp    float64  // the sharpness at the last attempt
	sinceAttempt int      // frames
}

func targetOf(p *puzzle, match vision.Match) *target {
	return &target{sheet: p.sheet, match: match, puzzle: p, readSharp: 1}
}

func (t *target) inView() bool { return t != nil && t.match.Likeness == vision.Same }

// follow moves the target to the next frame.
func (t *target) follow(picture *vision.Picture) {
	match := t.sheet.Follow(picture, t.match.Mesh)
	if match.Likeness == vision.Lost {
		match.Mesh = t.match.Mesh
	}
	t.match = match
	t.age++
	t.sinceAttempt++
	if !t.inView() {
		t.missed++
		return
	}
	t.missed = 0
	for cell, altered := range match.Altered {
		if t.alteredFor[cell]++; !altered {
			t.alteredFor[cell] = 0
		}
	}
}

// wantsReading reports whether this frame is worth reading. A settled puzzle is
// read again only when its look has changed for good, as by a new entry or a
// thumb that has left, or when it is seen much better than before.
func (t *target) wantsReading() bool {
	const (
		lasting = 20  // frames; a passing thumb covers a cell for fewer
		rest    = 45  // frames between attempts
		sharper = 1.5 // times
	)
	if !t.inView() || !t.match.Whole {
		return false
	}
	if t.puzzle == nil || len(t.evidence) > 0 {
		return true
	}
	var altered [81]bool
	for cell, frames := range t.alteredFor {
		altered[cell] = frames >= lasting
	}
	changed := altered != t.readAltered && altered != [81]bool{} && t.sinceAttempt >= rest
	if !changed && t.match.Sharpness < sharper*t.readSharp {
		return false
	}
	t.readAltered, t.readSharp, t.sinceAttempt = altered, max(t.readSharp, t.match.Sharpness), 0
	return true
}

// improvedBy reports whether a new reading of a settled puzzle is worth going on
// with: it is sure, and the grid is no more hidden than it was, or holds news.
func (t *target) improvedBy(r *reading) bool {
	const slack = 0.02 // of the lines
	old := t.puzzle.result
	switch {
	case !isSure(r.result):
		return false
	case !isSure(old):
		return true
	case sameReading(r.result, old):
		return r.support >= t.puzzle.support-slack
	}
	lostGivens := *r.result.Givens != *old.Givens && within(r.result.Givens, old.Givens)
	return !lostGivens
}
