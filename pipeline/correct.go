package pipeline

import (
	"maps"

	"github.com/sudokulens/sudokulens/solver"
)

// Corrected returns the result after the user's word on some cells: a digit, or
// 0 for a blank. A cell that held an entry keeps an entry, and any other digit
// becomes a given. Cells and digits out of range are passed over.
func (r Result) Corrected(cells map[solver.Cell]uint8) Result {
	cells = maps.Clone(cells)
	maps.DeleteFunc(cells, func(cell solver.Cell, digit uint8) bool { return cell < 0 || cell > 80 || digit > 9 })
	if r.Givens == nil || len(cells) == 0 {
		return r
	}
	out := r.resolve(cells)
	out.Source, out.Page, out.Index, out.Frame, out.Corners, out.Mesh = r.Source, r.Page, r.Index, r.Frame, r.Corners, r.Mesh
	return out
}

func (r Result) resolve(cells map[solver.Cell]uint8) Result {
	givens, entries := *r.Givens, solver.Grid{}
	if r.Entries != nil {
		entries = *r.Entries
	}
	for cell, digit := range cells {
		if entries[cell] != 0 {
			entries[cell] = digit
		} else {
			givens[cell] = digit
		}
	}
	if r.evidence == nil {
		return Solve(givens, entries)
	}
	// The other cells keep their doubts, and a repair that was made to fit a
	// misread cell must be free to come undone.
	s := &sheet{cells: r.evidence.cells, told: r.evidence.told}
	for cell, digit := range cells {
		s.cells[cell].Digits, s.cells[cell].Notes, s.cells[cell].Damaged = [10]float64{}, 0, 0
		s.cells[cell].Digits[digit] = 1
		s.told[cell] = told{set: true, entry: entries[cell] != 0}
	}
	s.listInked()
	return s.result()
}

// told is the user's word on whether a cell's digit is an entry.
type told struct{ set, entry bool }
