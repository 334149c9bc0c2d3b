package pipeline

import (
	"image"

	"github.com/sudokulens/sudokulens/overlay"
	"github.com/sudokulens/sudokulens/solver"
	"github.com/sudokulens/sudokulens/vision"
)

// Draw returns a copy of img with the results that were read from it drawn in
// place. A result without a Mesh is passed over.
func Draw(img image.Image, results []Result) *vision.Picture {
	return Page{Picture: copyOf(img), Results: results}.Draw()
}

// Draw draws the results on the page's own Picture, which spares a copy, and
// returns it.
func (p Page) Draw() *vision.Picture {
	for _, result := range p.Results {
		if result.Mesh != nil {
			overlay.Measure(p.Picture, result.Mesh, result.Givens).Draw(p.Picture, result.Mesh, result.Marks())
		}
	}
	return p.Picture
}

// DrawLayer returns what Draw would add to img, on a transparent layer of the
// same size, for laying over a page that should not be turned into pixels.
func DrawLayer(img image.Image, results []Result) *image.RGBA {
	picture := vision.FromImage(img)
	layer := image.NewRGBA(picture.Bounds())
	for _, result := range results {
		if result.Mesh != nil {
			overlay.Measure(picture, result.Mesh, result.Givens).DrawLayer(layer, result.Mesh, result.Marks())
		}
	}
	return layer
}

// DrawClean returns a result drawn on a clean grid, as for a typed puzzle.
func DrawClean(result Result) *vision.Picture {
	marks := result.Marks()
	for cell := range marks {
		// A tag that repeats the digit printed under it would say nothing.
		if marks[cell].Note == orBlank(result.Givens)[cell] {
			marks[cell].Note = 0
		}
	}
	return DrawMarks(nil, result, marks)
}

// DrawMarks draws other marks than the result's own, such as a hint's: on a
// copy of img, or on a clean grid if img or the result's Mesh is nil.
func DrawMarks(img image.Image, result Result, marks *overlay.Marks) *vision.Picture {
	var picture *vision.Picture
	mesh := result.Mesh
	if img == nil || mesh == nil {
		picture, mesh = overlay.Clean(orBlank(result.Givens), orBlank(result.Entries))
	} else {
		picture = copyOf(img)
	}
	overlay.Measure(picture, mesh, result.Givens).Draw(picture, mesh, marks)
	return picture
}

// Marks returns what Draw puts in each cell: the answer where a cell is empty
// or, without an answer, a tag on each digit that was read; and an outline on
// each cell that the result names.
func (r Result) Marks() *overlay.Marks {
	if r.Drawing != nil {
		return new(*r.Drawing)
	}
	marks := new(overlay.Marks)
	givens, entries, solution := orBlank(r.Givens), orBlank(r.Entries), orBlank(r.Solution)
	read := func(cell solver.Cell) uint8 { return max(givens[cell], entries[cell]) }
	for cell := range solver.Cell(len(marks)) {
		switch {
		case r.Solution == nil && r.Status != Filled:
			marks[cell].Note = read(cell)
		case read(cell) == 0 && r.Solution != nil:
			marks[cell].Digit, marks[cell].Unsure = solution[cell], r.Status == Uncertain
		}
	}
	// Where a cell is named twice, the later and graver outline wins.
	for _, repair := range r.Repairs {
		marks[repair.Cell].Outline, marks[repair.Cell].Note = overlay.Brackets, repair.Used
	}
	for _, cell := range r.Doubtful {
		marks[cell].Outline, marks[cell].Note = overlay.DashedRing, read(cell)
	}
	for _, cell := range r.Conflicts {
		marks[cell].Outline, marks[cell].Note = overlay.Square, read(cell)
	}
	for _, cell := range r.Mistakes {
		marks[cell].Outline, marks[cell].Note = overlay.Ring, solution[cell]
	}
	return marks
}

func copyOf(img image.Image) *vision.Picture {
	if picture, ok := img.(*vision.Picture); ok {
		return picture.Clone()
	}
	return vision.FromImage(img)
}

func orBlank(grid *solver.Grid) solver.Grid {
	if grid == nil {
		return solver.Grid{}
	}
	return *grid
}

// Draw draws the outcomes on the page's own Picture, which spares a copy, and
// returns it.
func (c Contents) Draw() *vision.Picture {
	return Page{Picture: c.Picture, Results: mapped(c.Outcomes, Outcome.Result)}.Draw()
}

// DrawClean returns the outcome drawn on a clean grid, as for a typed puzzle.
func (o Outcome) DrawClean() *vision.Picture { return DrawClean(o.Result()) }
