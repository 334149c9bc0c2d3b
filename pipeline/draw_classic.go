package pipeline

import (
	"image"
	"slices"

	"github.com/sudokulens/sudokulens/overlay"
	"github.com/sudokulens/sudokulens/solver"
	"github.com/sudokulens/sudokulens/vision"
)

// Draw returns a copy of img with the results that were read from it drawn in
// place. A result without a Mesh is passed over.
func Draw(img image.Image, results []Result) *vision.Picture {
	if picture, ok := img.(*vision.Picture); ok {
		img = picture.Clone()
	}
	return Page{Picture: vision.FromImage(img), Results: results}.Draw()
}

// Draw is Contents.Draw for classic puzzles.
func (p Page) Draw() *vision.Picture {
	return Contents{Picture: p.Picture, Outcomes: mapped(p.Results, Result.drawable)}.Draw()
}

// DrawLayer is Contents.DrawLayer for classic puzzles.
func DrawLayer(img image.Image, results []Result) *image.RGBA {
	return Contents{Picture: vision.FromImage(img), Outcomes: mapped(results, Result.drawable)}.DrawLayer()
}

// DrawClean is Outcome.DrawClean for a classic puzzle.
func DrawClean(result Result) *vision.Picture { return result.drawable().DrawClean() }

// DrawMarks draws other marks than the result's own, such as a hint's: on a
// copy of img, or on a clean grid if img or the result's Mesh is nil.
func DrawMarks(img image.Image, result Result, marks *overlay.Marks) *vision.Picture {
	if result.Drawing = marks; img == nil || result.Mesh == nil {
		return DrawClean(result)
	}
	return Draw(img, []Result{result})
}

// Marks returns what Draw puts in each cell: the marks of Drawing, or else those
// of Outcome.AnswerDrawing.
func (r Result) Marks() *overlay.Marks { return marksOf(r.drawable().drawing()) }

// drawable takes a result without givens for an empty grid.
func (r Result) drawable() Outcome {
	if r.Givens == nil {
		r.Givens = new(solver.Grid)
	}
	return r.Outcome()
}

func marksOf(drawing *overlay.Drawing) *overlay.Marks {
	if drawing == nil {
		return nil
	}
	marks := new(overlay.Marks)
	copy(marks[:], drawing.Marks)
	return marks
}

func drawingOf(marks *overlay.Marks, puzzle solver.Puzzle) *overlay.Drawing {
	if marks == nil {
		return nil
	}
	return &overlay.Drawing{Puzzle: puzzle, Marks: slices.Clone(marks[:])}
}
