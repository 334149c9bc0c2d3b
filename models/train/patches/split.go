package main

import (
	"math"
	"slices"

	"github.com/sudokulens/sudokulens/solver"
)

const (
	// certain is the most log-odds that one cell's evidence counts for.
	certain = 6
	// clearOdds is the least log-odds on which a cell is labelled.
	clearOdds = 1.5
	// symmetricCells is how many cells must match their opposite for a puzzle
	// to count as symmetric. One that is not matches in about 45.
	symmetricCells = 66
)

// splitByModel tells pen from print where a label does not. It pools the
// network's opinion over every picture of the puzzle and over opposite cells,
// and answers unknown unless what is left as print has exactly one solution.
func splitByModel(solution solver.Grid, samples []sample) (pen [81]byte) {
	odds := pooledOdds(solution, samples)
	matching := 0
	for cell := range odds {
		if (odds[cell] > 0) == (odds[80-cell] > 0) {
			matching++
		}
	}
	var givens solver.Grid
	for cell, evidence := range odds {
		if matching >= symmetricCells {
			evidence += odds[80-cell]
		}
		if pen[cell] = flagByte(evidence > 0); evidence <= 0 {
			givens[cell] = solution[cell]
		}
		if math.Abs(evidence) < clearOdds {
			pen[cell] = unknown
		}
	}
	if _, count := solver.Solve(givens, 2); count != 1 {
		for cell := range pen {
			pen[cell] = unknown
		}
	}
	return pen
}

// pooledOdds returns the mean log-odds that each cell is not printed.
func pooledOdds(solution solver.Grid, samples []sample) (odds [81]float64) {
	var pictures float64
	var neverPrinted [81]bool
	for _, s := range samples {
		if !slices.Equal(s.puzzle.Solution, solution[:]) {
			continue
		}
		pictures++
		for cell, digit := range s.puzzle.Digits() {
			neverPrinted[cell] = neverPrinted[cell] || digit != solution[cell]
			odds[cell] += min(max(float64(s.reading[cell][penOutput]), -certain), certain)
		}
	}
	for cell := range odds {
		if odds[cell] /= pictures; neverPrinted[cell] {
			odds[cell] = 2 * certain
		}
	}
	return odds
}
