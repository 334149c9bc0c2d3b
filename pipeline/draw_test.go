package pipeline

import (
	"bytes"
	"image"
	"testing"

	"github.com/sudokulens/sudokulens/overlay"
	"github.com/sudokulens/sudokulens/solver"
)

// drawnPuzzle has a 4 in r1c3 of its solution, and a 6 in r1c4.
func drawnPuzzle(t *testing.T) solver.Grid {
	t.Helper()
	givens, err := solver.ParseGrid("53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79")
	if err != nil {
		t.Fatal(err)
	}
	return givens
}

func TestDrawFillsOnlyEmptyCellsOfACopy(t *testing.T) {
	givens, entries := drawnPuzzle(t), solver.Grid{2: 4}
	page, mesh := overlay.Clean(givens, entries)
	original, result := page.Clone(), Solve(givens, entries)
	result.Mesh = mesh
	results := []Result{{Status: NoGrid}, result}
	out, layer := Draw(page, results), DrawLayer(page, results)
	if !bytes.Equal(page.Pix, original.Pix) {
		t.Error("the input was drawn on")
	}
	for cell := range 81 {
		empty := givens[cell] == 0 && entries[cell] == 0
		if inked := !bytes.Equal(mesh.Cut(out, cell, 48, 0).Pix, mesh.Cut(page, cell, 48, 0).Pix); inked != empty {
			t.Errorf("%s: empty is %v, inked is %v", solver.Cell(cell), empty, inked)
		}
		centre, inked := mesh.At(float64(cell%9)+0.5, float64(cell/9)+0.5), false
		for x := -20; x < 20; x++ {
			inked = inked || layer.RGBAAt(int(centre.X)+x, int(centre.Y)).A == 255
		}
		if inked != empty {
			t.Errorf("%s of the layer: empty is %v, inked is %v", solver.Cell(cell), empty, inked)
		}
	}
	for i, level := range DrawClean(result).Pix { // the measured height is a hair off
		if off := int(level) - int(out.Pix[i]); off < -128 || off > 128 {
			t.Fatalf("DrawClean differs from Draw on a clean grid by %d at byte %d", off, i)
		}
	}
	if got := DrawMarks(image.Image(page), result, new(overlay.Marks)); !bytes.Equal(got.Pix, page.Pix) {
		t.Error("DrawMarks gave the answer away")
	}
}

func TestMarks(t *testing.T) {
	givens := drawnPuzzle(t)
	clashing := givens
	clashing[2] = 5
	uncertain := Solve(givens, solver.Grid{})
	uncertain.Status, uncertain.Doubtful = Uncertain, []solver.Cell{0}
	uncertain.Repairs = []Repair{{Cell: 1, Read: 8, Used: 3}, {Cell: 3, Read: 1}}
	for name, test := range map[string]struct {
		result Result
		want   map[int]overlay.Mark
	}{
		"wrong entry": {Solve(givens, solver.Grid{2: 1}), map[int]overlay.Mark{
			0: {}, 2: {Outline: overlay.Ring, Note: 4}, 3: {Digit: 6},
		}},
		"uncertain": {uncertain, map[int]overlay.Mark{
			0: {Outline: overlay.DashedRing, Note: 5}, 1: {Outline: overlay.Brackets, Note: 3},
			2: {Digit: 4, Unsure: true}, 3: {Digit: 6, Unsure: true, Outline: overlay.Brackets},
		}},
		"clash": {Solve(clashing, solver.Grid{}), map[int]overlay.Mark{
			0: {Outline: overlay.Square, Note: 5}, 1: {Note: 3}, 2: {Outline: overlay.Square, Note: 5}, 3: {},
		}},
		"many solutions": {Solve(solver.Grid{0: 5}, solver.Grid{}), map[int]overlay.Mark{0: {Note: 5}, 1: {}}},
		"filled":         {Solve(*uncertain.Solution, solver.Grid{}), map[int]overlay.Mark{0: {}, 2: {}}},
	} {
		marks := test.result.Marks()
		for cell, want := range test.want {
			if marks[cell] != want {
				t.Errorf("%s: %s has %+v, want %+v", name, solver.Cell(cell), marks[cell], want)
			}
		}
	}
}

func TestWhatThePaperLacksIsDrawn(t *testing.T) {
	givens := drawnPuzzle(t)
	blotted := givens
	blotted[0] = 0
	page, mesh := overlay.Clean(blotted, solver.Grid{2: 1})
	mended, _ := overlay.Clean(givens, solver.Grid{2: 4})
	read := Solve(givens, solver.Grid{2: 1}).Outcome().At(mesh.Lattice())
	read.Status, read.Repairs, read.Doubtful = Uncertain, []Change{{Used: 5}}, []solver.Coord{{}}
	confirmed, _ := read.Corrected(t.Context(), Corrections{Givens: map[solver.Coord]uint8{{}: 5}})
	corrected, _ := confirmed.Corrected(t.Context(), Corrections{Entries: map[solver.Coord]uint8{{Column: 2}: 4}})
	for name, c := range map[string]struct {
		outcome Outcome
		cell    int
	}{
		"a confirmed given": {confirmed, 0}, "the same, later": {corrected, 0},
		"a corrected entry": {corrected, 2}, "the same, by way of Result": {corrected.Result().Outcome(), 2},
	} {
		want := mesh.Cut(mended, c.cell, 24, -0.22).Pix
		out := Contents{Picture: page.Clone(), Outcomes: []Outcome{c.outcome}}.Draw()
		for i, level := range mesh.Cut(out, c.cell, 24, -0.22).Pix {
			if off := int(level) - int(want[i]); off < -100 || off > 100 {
				t.Errorf("%s does not look as if it were printed", name)
				break
			}
		}
	}
	if restated := read.AnswerDrawing().Restated; len(restated) != 1 || restated[0] != (solver.Coord{}) {
		t.Errorf("for the given that a repair supplied, redrew %v", restated)
	}
	if restated := corrected.AnswerDrawing().Restated; len(restated) != 2 {
		t.Errorf("redrew %v", restated)
	}
}

func TestACheckGivesNothingAway(t *testing.T) {
	o := Solve(drawnPuzzle(t), solver.Grid{2: 1, 3: 6}).Outcome()
	for status, want := range map[Status]overlay.Mark{Solved: {Outline: overlay.Ring}, Uncertain: {Outline: overlay.DashedRing, Note: 1}} {
		o.Status = status
		if got := *marksOf(o.CheckDrawing()); got != (overlay.Marks{2: want}) {
			t.Errorf("%s: got %v", status, got)
		}
	}
}

func TestEveryKindIsDrawnInItsEmptyCells(t *testing.T) {
	for _, layout := range []solver.Layout{{Size: 6}, {Size: 16}, {Rules: []solver.Rule{solver.Samurai}}} {
		shape, _ := solver.NewShape(layout)
		givens := Answer(t.Context(), solver.Puzzle{Shape: shape, Givens: make(solver.Digits, shape.Cells())}).Example
		last := shape.Cells() - 1
		givens[last] = 0
		o := Answer(t.Context(), solver.Puzzle{Shape: shape, Givens: givens})
		page, lattice := o.CheckDrawing().Clean()
		layer := Contents{Picture: page, Outcomes: []Outcome{o.At(lattice)}}.DrawLayer()
		corner, inked := lattice.Crossing(shape.Side()-1, shape.Side()-1), 0
		for i := 3; i < len(layer.Pix); i += 4 {
			if layer.Pix[i] == 0 {
				continue
			}
			if inked++; i/4%page.Width < int(corner.X) || i/4/page.Width < int(corner.Y) {
				t.Fatalf("%s: ink outside the one empty cell", shape.Kind())
			}
		}
		if inked == 0 {
			t.Errorf("%s: no answer", shape.Kind())
		}
	}
}

func TestDoubtsOnTheShapeAreMarked(t *testing.T) {
	o := Solve(drawnPuzzle(t), solver.Grid{}).Outcome()
	o.RepairedBorders, o.DoubtfulCages = [][2]solver.Coord{{{}, {Row: 1}}}, []solver.Coord{{Row: 2}}
	if d := o.CheckDrawing(); len(d.Borders) != 1 || d.Borders[0].Unsure || len(d.Cages) != 1 || !d.Cages[0].Unsure {
		t.Errorf("got %v and %v", d.Borders, d.Cages)
	}
}
