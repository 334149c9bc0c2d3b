package solver

import (
	"slices"
	"testing"
)

const reconciledPuzzle = ".8..5734.5...4..6....3..5.......6.7.2.......1.1.5.......7..4....4..3...9.5687..2."

// clearly returns the likelihoods of a grid in which every cell is plain.
func clearly(t *testing.T, text string) (*Likelihoods, Grid) {
	t.Helper()
	grid, err := ParseGrid(text)
	if err != nil {
		t.Fatal(err)
	}
	var l Likelihoods
	for cell := range l {
		for digit := range l[cell] {
			l[cell][digit] = 1e-7
		}
		l[cell][grid[cell]] = 1
	}
	return &l, grid
}

func TestReconcileKeepsAClearReading(t *testing.T) {
	l, puzzle := clearly(t, reconciledPuzzle)
	want, _ := Solve(puzzle, 1)
	got, ok := Reconcile(l)
	if !ok || got.Givens != puzzle || got.Solution != want || len(got.Doubtful) > 0 {
		t.Errorf("got %+v, %v", got, ok)
	}
}

func TestReconcileRepairsADoubtfulClash(t *testing.T) {
	l, puzzle := clearly(t, reconciledPuzzle)
	l[4][8], l[4][5] = 0.8, 0.2 // the 5 in row 1 looks like a second 8
	got, ok := Reconcile(l)
	if !ok || got.Givens != puzzle || len(got.Doubtful) > 0 {
		t.Errorf("got %+v, %v", got, ok)
	}
}

func TestReconcileLeavesAPlainClash(t *testing.T) {
	l, _ := clearly(t, ".8..8"+reconciledPuzzle[5:])
	l[4][5] = 1e-4
	if got, ok := Reconcile(l); ok {
		t.Errorf("repaired two plain 8s into %v", got.Givens)
	}
}

func TestReconcileDoubtsADearRepair(t *testing.T) {
	l, puzzle := clearly(t, ".8..8"+reconciledPuzzle[5:])
	l[4][5] = 0.0025
	puzzle[4] = 5
	got, ok := Reconcile(l)
	if !ok || got.Givens != puzzle || !slices.Equal(got.Doubtful, []Cell{4}) {
		t.Errorf("got %+v, %v", got, ok)
	}
}

// Every misreading of one cell is tried, with the truth as a close second. Some
// have a sole solution of their own, and those must be doubted.
func TestReconcileNeverTrustsAWrongSolution(t *testing.T) {
	_, puzzle := clearly(t, reconciledPuzzle)
	want, _ := Solve(puzzle, 1)
	rivals := 0
	for cell, truth := range puzzle {
		for misread := range uint8(10) {
			if misread == truth {
				continue
			}
			l, _ := clearly(t, reconciledPuzzle)
			l[cell][misread], l[cell][truth] = 0.9, 0.1
			got, ok := Reconcile(l)
			if !ok {
				t.Fatalf("%v read as %d: no reading found", Cell(cell), misread)
			}
			if got.Solution != want {
				rivals++
				if !slices.Contains(got.Doubtful, Cell(cell)) {
					t.Errorf("%v read as %d: a wrong solution is trusted", Cell(cell), misread)
				}
			}
		}
	}
	if rivals == 0 {
		t.Error("no misreading had a solution of its own, so nothing was tested")
	}
}

func TestReconcileEndsWhenAllIsInDoubt(t *testing.T) {
	var l Likelihoods
	for cell := range l {
		for digit := range l[cell] {
			l[cell][digit] = 1
		}
	}
	if got, ok := Reconcile(&l); ok && len(got.Doubtful) == 0 {
		t.Errorf("trusted %v without any evidence", got.Solution)
	}
	if _, ok := Reconcile(new(Likelihoods)); ok {
		t.Error("found a reading where nothing is possible")
	}
}
