package corpus

import (
	"fmt"
	"slices"
	"strings"

	"github.com/sudokulens/sudokulens/solver"
)

// sameGrid is how many cells a reading shares with a label to count as an
// attempt at it.
const sameGrid = 65

// Reading is what scoring needs of a result line.
type Reading struct {
	Puzzle
	Source   string        `json:"source"`
	Status   string        `json:"status"`
	Mistakes []solver.Cell `json:"mistakes"`
}

// Share is a count out of a total.
type Share struct{ Part, Whole int }

func (s *Share) count(hit bool) {
	if s.Whole++; hit {
		s.Part++
	}
}

// Under reports whether the share is less than a percentage. A share of nothing
// proves nothing, and so is under any but 0.
func (s Share) Under(percent float64) bool {
	return 100*float64(s.Part) < percent*float64(max(s.Whole, 1))
}

func (s Share) String() string {
	if s.Whole == 0 {
		return "-"
	}
	return fmt.Sprintf("%d/%d %.1f%%", s.Part, s.Whole, 100*float64(s.Part)/float64(s.Whole))
}

// Tally sums up how some files were read.
type Tally struct {
	Files  int
	Exact  Share // puzzles with all 81 cells right, givens and entries together
	Split  Share // exact, with givens told from entries too, where the label tells
	Solved Share // puzzles answered with their true solution
	Caught Share // wrong entries reported as mistakes
	Blamed Share // right entries reported as mistakes
	Wrong  int   // answers given as sure that belong to no puzzle in the file
	Ghosts int   // other grids reported that match no label
	Died   int   // files without a result
}

// Add counts one file's result lines, and returns a note for each miss.
func (t *Tally) Add(label Label, lines []Reading) (misses []string) {
	if t.Files++; len(lines) == 0 {
		t.Died++
		misses = append(misses, "died")
	}
	grids := slices.DeleteFunc(slices.Clone(lines), func(r Reading) bool { return r.Status == "no_grid" || r.Status == "error" })
	for _, r := range grids {
		labelled := slices.ContainsFunc(label.Puzzles, func(p Puzzle) bool { return agreement(p, r.Puzzle) >= sameGrid })
		right := slices.ContainsFunc(label.Puzzles, func(p Puzzle) bool { return p.Solution == r.Solution })
		switch {
		case r.answered() && !right && (r.Status == "solved" || labelled):
			t.Wrong++
			misses = append(misses, fmt.Sprintf("WRONG: %s %s", r.Status, r.Digits()))
		case r.Status != "filled" && !labelled:
			t.Ghosts++
			misses = append(misses, fmt.Sprintf("ghost: %s %s", r.Status, r.Digits()))
		}
	}
	for _, puzzle := range label.Puzzles {
		best := Reading{Status: "not found"}
		if len(grids) > 0 {
			best = slices.MaxFunc(grids, func(a, b Reading) int { return agreement(puzzle, a.Puzzle) - agreement(puzzle, b.Puzzle) })
		}
		if miss := t.addPuzzle(puzzle, best, !label.EntriesUnknown()); miss != "" {
			misses = append(misses, miss)
		}
	}
	return misses
}

func (r Reading) answered() bool {
	return (r.Status == "solved" || r.Status == "filled") && r.Solution != solver.Grid{}
}

func (t *Tally) addPuzzle(want Puzzle, got Reading, toldApart bool) (miss string) {
	exact, solved := got.Digits() == want.Digits(), got.answered() && got.Solution == want.Solution
	t.Exact.count(exact)
	t.Solved.count(solved)
	var faults []string
	if !exact && got.Digits().Filled() > 0 {
		faults = append(faults, differences(want.Digits(), got.Digits()))
	}
	if toldApart {
		if t.Split.count(exact && got.Givens == want.Givens); exact && got.Givens != want.Givens {
			faults = append(faults, "givens: "+differences(want.Givens, got.Givens))
		}
	}
	for cell, entry := range want.Entries {
		reported := slices.Contains(got.Mistakes, solver.Cell(cell))
		switch entry {
		case 0:
		case want.Solution[cell]:
			if t.Blamed.count(reported); reported {
				faults = append(faults, fmt.Sprintf("%s blamed", solver.Cell(cell)))
			}
		default:
			if t.Caught.count(reported); !reported {
				faults = append(faults, fmt.Sprintf("%s not caught", solver.Cell(cell)))
			}
		}
	}
	if solved && len(faults) == 0 {
		return ""
	}
	return strings.Join(append([]string{got.Status}, faults...), "; ")
}

func agreement(a, b Puzzle) (cells int) {
	other := b.Digits()
	for cell, digit := range a.Digits() {
		if digit == other[cell] {
			cells++
		}
	}
	return cells
}

func differences(want, got solver.Grid) string {
	const mostNamed = 6
	var cells []string
	for cell := range want {
		if want[cell] != got[cell] {
			cells = append(cells, fmt.Sprintf("%s %d>%d", solver.Cell(cell), want[cell], got[cell]))
		}
	}
	return fmt.Sprintf("%d off (%s)", len(cells), strings.Join(cells[:min(len(cells), mostNamed)], ", "))
}
