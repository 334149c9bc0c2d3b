package pipeline

import "github.com/sudokulens/sudokulens/solver"

const (
	// wrongDigitOdds is how much rarer one particular wrong digit is than the
	// right one, in a cell that a player has filled.
	wrongDigitOdds = 0.004
	// sureEntry is the probability from which an entry is taken as read. Under
	// it the entry is doubtful, and is never blamed.
	sureEntry = 0.8
)

// readEntries reads the cells that hold no given. The solution settles an
// unclear digit, but cannot outweigh a clear one.
func (s *sheet) readEntries(sp *split, givens, solution *solver.Grid) (entries solver.Grid, unsure []solver.Cell) {
	filledOdds := s.filledOdds(givens)
	for i := range s.cells {
		cell := &s.cells[i]
		if givens[i] != 0 {
			continue
		}
		// Print that the rules struck out is a speck or a note, unless the
		// player may have put it there.
		share := filledOdds
		if cell.Digits[0] < 0.5 {
			share *= min(1, s.entryShare(sp, i)/0.02)
		}
		odds := cell.Digits
		var total, wrong float64
		for digit := range odds {
			if digit != 0 {
				odds[digit] *= share
			}
			if digit != 0 && uint8(digit) != solution[i] {
				odds[digit] *= wrongDigitOdds
				wrong += odds[digit]
			}
			if total += odds[digit]; odds[digit] > odds[entries[i]] {
				entries[i] = uint8(digit)
			}
		}
		// A digit that is clearly wrong is a mistake, whichever it is.
		sureness := odds[entries[i]] / total
		if entries[i] != 0 && entries[i] != solution[i] {
			sureness = wrong / total
		}
		const leastResemblance = 0.01 // probability: under it, only the solution speaks for the digit
		if sureness < sureEntry || entries[i] != 0 && cell.Digits[entries[i]] < leastResemblance {
			unsure = append(unsure, solver.Cell(i))
		}
	}
	return entries, unsure
}

// filledOdds is how much likelier a cell without a given is filled than empty,
// going by the clear ones. On an untouched puzzle a smudge is just a smudge.
func (s *sheet) filledOdds(givens *solver.Grid) float64 {
	const clear, least, most = 0.98, 0.02, 20
	filled, empty := 0.05, 0.5
	for i := range s.cells {
		if p := s.cells[i].Digits[0]; givens[i] == 0 && p < 1-clear {
			filled++
		} else if givens[i] == 0 && p > clear {
			empty++
		}
	}
	if filled > 1 {
		return min(max(filled/empty, 1), most)
	}
	return least
}

// suspects lists the cells that cast doubt on a solution in ways that the
// likelihoods of the givens do not show.
func (s *sheet) suspects(sp *split, result *Result) []solver.Cell {
	var cells []solver.Cell
	if sp.merged {
		// A wrong entry taken as a given can lead to a sole, wrong solution.
		for i, given := range result.Givens {
			if given != 0 && sp.borrowed[i] {
				cells = append(cells, solver.Cell(i))
			}
		}
	}
	return cells
}
