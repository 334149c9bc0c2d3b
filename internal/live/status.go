package live

import (
	"fmt"

	"github.com/sudokulens/sudokulens/pipeline"
	"github.com/sudokulens/sudokulens/vision"
)

// comfortableCell is the side, in pixels, under which a grid that has not been
// read is better brought closer than held still.
const comfortableCell = 22

// status says what is happening in the latest frame, or what to do.
func (w *watcher) status() string {
	const (
		holdStill  = "Hold still"
		moveCloser = "Move closer"
		showWhole  = "Move back, to show the whole grid"
	)
	t := w.target
	switch {
	case w.shown() != nil:
		return statusOf(t.puzzle.result)
	case t == nil || t.match.Likeness == vision.Lost:
	case !t.match.Whole:
		return showWhole
	case t.match.Mesh.CellSize() < comfortableCell:
		return moveCloser
	case w.misled:
	case len(t.evidence) >= mostPooled && len(t.evidence.latest().result.Doubtful) > 0:
		return fmt.Sprintf("%s: %s is hard to read, so try more light", holdStill, t.evidence.latest().result.Doubtful[0])
	default:
		return holdStill
	}
	// A few rows and columns are also found in bookshelves and keyboards.
	const fewestLines = 5
	for _, other := range w.findings.Others {
		switch {
		case min(other.Rows, other.Columns) < fewestLines:
		case other.CutOff:
			return showWhole
		case other.CellSize < comfortableCell:
			return moveCloser
		}
	}
	return "Looking for a Sudoku"
}

func statusOf(result pipeline.Result) string {
	switch {
	case result.Status == pipeline.NoSolution:
		return "No solution as read: check the tags, or press R"
	case result.Status == pipeline.ManySolutions:
		return "More than one solution: is a digit covered?"
	case result.Status == pipeline.Filled:
		return "This grid is already filled in"
	case len(result.Mistakes) == 1:
		return "Solved: one entry is wrong"
	case len(result.Mistakes) > 1:
		return fmt.Sprintf("Solved: %d entries are wrong", len(result.Mistakes))
	}
	return "Solved"
}
