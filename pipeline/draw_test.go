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
