package pipeline

import (
	"testing"

	"github.com/sudokulens/sudokulens/internal/interpret"
	"github.com/sudokulens/sudokulens/ocr"
	"github.com/sudokulens/sudokulens/solver"
	"github.com/sudokulens/sudokulens/vision"
)

func seenGrid(grid solver.Grid, handwritten float64) *interpret.Evidence {
	evidence := &interpret.Evidence{Cells: make([]ocr.CellEvidence, len(grid))}
	for i, digit := range grid {
		evidence.Cells[i].Digits[digit], evidence.Cells[i].Handwritten = 1, handwritten
	}
	return evidence
}

func TestAFullGridAmongOthersIsAnAnswerKey(t *testing.T) {
	givens := drawnPuzzle(t)
	solution, _ := solver.Solve(givens, 1)
	p := &pageSearch{read: map[vision.Mesh]readGrid{}}
	place := func(left float64, digits solver.Grid, handwritten float64) vision.Grid {
		mesh := vision.FlatMesh([4]vision.Point{{X: left}, {X: left + 300}, {X: left + 300, Y: 300}, {X: left, Y: 300}})
		p.read[mesh] = readGrid{&Observation{evidence: seenGrid(digits, handwritten)}, Outcome{Status: Solved}}
		return vision.Grid{Mesh: mesh}
	}
	key, otherKey, puzzle, byHand := place(0, solution, 0), place(400, solution, 0), place(800, givens, 0), place(1200, solution, 1)
	all := []vision.Grid{key, otherKey, puzzle, byHand}
	if !p.isAnswerKey(key, all) || p.isAnswerKey(puzzle, all) || p.isAnswerKey(byHand, all) {
		t.Error("of a page's grids, only the fully printed ones are answer keys")
	}
	// Tiny print is often taken for handwriting.
	if larger := (vision.Grid{Mesh: vision.FlatMesh([4]vision.Point{{}, {X: 900}, {X: 900, Y: 900}, {Y: 900}})}); !p.isAnswerKey(byHand, []vision.Grid{larger}) {
		t.Error("a small full grid beside a larger one is an answer key")
	}
	if p.isAnswerKey(key, all[:1]) {
		t.Error("a lone full grid may be a finished game")
	}
}
