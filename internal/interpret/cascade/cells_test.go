package cascade

import (
	"slices"
	"testing"

	"github.com/sudokulens/sudokulens/ocr"
	"github.com/sudokulens/sudokulens/solver"
)

// These tests make up the evidence, to try the rules apart from the readers.

var testPuzzle, testSolution = func() (solver.Grid, solver.Grid) {
	puzzle, _ := solver.ParseGrid(".8..5734.5...4..6....3..5.......6.7.2.......1.1.5.......7..4....4..3...9.5687..2.")
	solution, _ := solver.Solve(puzzle, 1)
	return puzzle, solution
}()

func seenAs(digit uint8, handwritten float64) (cell ocr.Cell) {
	for d := range cell.Digits {
		cell.Digits[d] = 1e-8
	}
	cell.Digits[digit], cell.Handwritten, cell.Look.Paper = 1, handwritten, ocr.Colour{255, 255, 255}
	return cell
}

func seenGrid(grid solver.Grid, handwritten float64) (cells [81]ocr.Cell) {
	for i, digit := range grid {
		cells[i] = seenAs(digit, handwritten)
	}
	return cells
}

func resultOf(cells [81]ocr.Cell) proposal {
	s := &cellGrid{cells: cells}
	s.listInked()
	return s.decide()
}

func TestEntriesAreReadAsWritten(t *testing.T) {
	cells := seenGrid(testPuzzle, 0)
	cells[0] = seenAs(6, 1) // right
	cells[2] = seenAs(9, 1) // clearly wrong
	cells[3] = seenAs(4, 1) // unclear, and the solution has a 9
	cells[3].Digits[4], cells[3].Digits[9] = 0.7, 0.3
	cells[8] = seenAs(0, 1) // a scrawl
	cells[8].Digits = [10]float64{0.001, 0.2, 0.0001, 0.2, 0.2, 0.2, 0.2}
	got := resultOf(cells)
	if got.Unsure || got.Solution != testSolution || got.Givens != testPuzzle || got.Entries.String()[:4] != "6.99" {
		t.Fatalf("unsure %v, givens %v, entries %v", got.Unsure, got.Givens, got.Entries)
	}
	if !slices.Equal(got.Mistakes, []solver.Cell{2}) || !slices.Equal(got.Doubtful, []solver.Cell{8}) || len(got.Repairs) > 0 {
		t.Errorf("mistakes %v, doubtful %v, repairs %v", got.Mistakes, got.Doubtful, got.Repairs)
	}
}

func TestAPuzzleCopiedByHandIsSolved(t *testing.T) {
	if got := resultOf(seenGrid(testPuzzle, 1)); got.Unsure || got.Solution != testSolution || got.Givens != testPuzzle || got.Remark == "" {
		t.Errorf("unsure %v, %v, %q", got.Unsure, got.Givens, got.Remark)
	}
}

func TestAnEntryCannotStandInForAHiddenGiven(t *testing.T) {
	tried := 0
	for hidden, given := range testPuzzle {
		for wrong := uint8(1); wrong <= 9 && given != 0; wrong++ {
			misled := testPuzzle
			misled[hidden] = wrong
			if _, count := solver.Solve(misled, 2); count != 1 || wrong == given {
				continue
			}
			tried++
			cells := seenGrid(testPuzzle, 0)
			cells[hidden] = seenAs(wrong, 0.998)
			if got := resultOf(cells); !got.Unsure && got.Solution.Filled() > 0 && got.Solution != testSolution {
				t.Errorf("a written %d at %v leads to a wrong answer", wrong, solver.Cell(hidden))
			}
		}
	}
	if tried == 0 {
		t.Error("no wrong digit has a solution of its own, so nothing was tested")
	}
}

func TestGivensAreToldFromEntriesByLook(t *testing.T) {
	black, blue, white := ocr.Colour{20, 20, 20}, ocr.Colour{200, 100, 40}, ocr.Colour{255, 255, 255}
	entry := ocr.Look{Ink: black, Paper: white, Weight: 0.05, Height: 0.5}
	for name, looks := range map[string][2]ocr.Look{
		"ink":    {entry, {Ink: blue, Paper: white, Weight: 0.05, Height: 0.5}},
		"weight": {{Ink: black, Paper: white, Weight: 0.08, Height: 0.5}, entry},
		"shade":  {{Ink: black, Paper: ocr.Colour{220, 220, 220}, Weight: 0.05, Height: 0.5}, entry},
	} {
		cells := seenGrid(testPuzzle, 0)
		for i, given := range testPuzzle {
			if given != 0 {
				cells[i].Look = looks[0]
			}
		}
		for i, digit := range map[int]uint8{0: 6, 2: 8, 3: 9} { // the 8 clashes with a given
			cells[i] = seenAs(digit, 0)
			cells[i].Look = looks[1]
		}
		if got := resultOf(cells); got.Unsure || got.Solution != testSolution || got.Givens != testPuzzle || !slices.Equal(got.Mistakes, []solver.Cell{2}) {
			t.Errorf("%s: unsure %v, givens %v, mistakes %v", name, got.Unsure, got.Givens, got.Mistakes)
		}
	}
}

func TestASlightDifferenceInInkExplainsAClash(t *testing.T) {
	cells := seenGrid(testPuzzle, 0)
	for i, digit := range testSolution[:54] {
		cells[i] = seenAs(digit, 0)
	}
	cells[2] = seenAs(8, 0)
	for i := range cells {
		grey := 20 + float64(i%7*4) // uneven enough to leave no gap
		if testPuzzle[i] == 0 {
			grey += 32
		}
		if cells[i].Likeliest() != 0 {
			cells[i].Look = ocr.Look{Ink: ocr.Colour{grey, grey, grey}, Paper: cells[i].Look.Paper, Weight: 0.05, Height: 0.5}
		}
	}
	if got := resultOf(cells); got.Unsure || got.Solution != testSolution || got.Givens != testPuzzle || !slices.Equal(got.Mistakes, []solver.Cell{2}) {
		t.Errorf("unsure %v, givens %v, mistakes %v", got.Unsure, got.Givens, got.Mistakes)
	}
}

func TestALonePencilMarkIsNoDigit(t *testing.T) {
	face := &typeface{usual: ocr.Look{Height: 0.55}}
	for height, want := range map[float64]uint8{0.25: 0, 0.5: 5} {
		cell := seenAs(5, 0)
		cell.Digits[0], cell.Look.Height = 1e-4, height
		if face.discountSmall(&cell, 0.9); cell.Likeliest() != want {
			t.Errorf("at a height of %g it reads as %d", height, cell.Likeliest())
		}
	}
}

func TestFaintPrintIsShowThroughUnlessHighlighted(t *testing.T) {
	paper := ocr.Colour{180, 180, 180}
	face := &typeface{usual: ocr.Look{Contrast: 1, Paper: paper}}
	for ink, want := range map[ocr.Colour]uint8{{160, 160, 160}: 0, {210, 210, 210}: 5} {
		cell := seenAs(5, 0)
		cell.Digits[0], cell.Look = 1e-3, ocr.Look{Contrast: 0.15, Height: 0.5, Paper: paper, Ink: ink}
		if face.discountFaint(&cell, 0); cell.Likeliest() != want {
			t.Errorf("in ink %v it reads as %d", ink, cell.Likeliest())
		}
	}
}
