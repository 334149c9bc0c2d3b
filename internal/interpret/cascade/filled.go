package cascade

import "github.com/sudokulens/sudokulens/solver"

// fewestEntriesWhenFull tells a finished game from a printed solution in which
// shading or shadow sets a few digits apart.
const fewestEntriesWhenFull = 81 - mostGivens

// printedThroughout reports whether every cell holds print, legible or not.
func (s *cellGrid) printedThroughout(sp *split) bool {
	const fewestLegible, mostHandwritten = 66, 15
	// Tiny print passes for notes, but then much of the rest is unclear too.
	const sure, mostUnclear = 0.95, 5
	handwritten, unclear, notes := 0, 0, 0
	for i := range s.cells {
		switch cell := &s.cells[i]; {
		case cell.Damaged > 0.5:
		case cell.Digits[0]-cell.Notes > sure:
			return false
		case cell.Digits[0] > sure:
			notes++
		case cell.Digits[0] < 0.5 && sp.entry[i] > 0.5:
			handwritten++
		case cell.Digits[cell.Likeliest()] < sure:
			unclear++
		}
	}
	return len(s.inked) >= fewestLegible && handwritten <= mostHandwritten && (notes == 0 || unclear > mostUnclear)
}

// filled reports a grid in which every cell is printed.
func (s *cellGrid) filled() proposal {
	result, ok := s.solve(&split{})
	if !ok || result.Unsure {
		result = s.unsolved(&split{})
		result.Printed, result.Unsure, result.Remark = true, true, ""
		return result
	}
	filled := proposal{Printed: true, Givens: result.Solution, Solution: result.Solution}
	for i, used := range result.Solution {
		if read := s.cells[i].Likeliest(); read != used {
			filled.Repairs = append(filled.Repairs, repair{Cell: solver.Cell(i), Read: read, Used: used})
		}
	}
	return filled
}
