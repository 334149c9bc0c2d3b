package solver

import (
	"context"
	"slices"

	"github.com/sudokulens/sudokulens/solver/internal/logic"
)

// Difficulty grades a puzzle by the hardest technique that it needs.
type Difficulty string

// The difficulties, in order. docs/hints.md has those of the techniques for cages and regions.
const (
	Easy    Difficulty = "easy"    // hidden singles in boxes
	Medium  Difficulty = "medium"  // any single
	Hard    Difficulty = "hard"    // pointing, claiming, pairs and triples
	Expert  Difficulty = "expert"  // quads, X-wings, swordfish, XY-wings and XYZ-wings
	Extreme Difficulty = "extreme" // anything more
)

var difficulties = [...]Difficulty{logic.Easy: Easy, logic.Medium: Medium, logic.Hard: Hard, logic.Expert: Expert, logic.Extreme: Extreme}

// Candidate is a digit in a cell.
type Candidate struct {
	Cell  Cell  `json:"cell"`
	Digit uint8 `json:"digit"`
}

// Step is the gist of a classic puzzle's Deduction. It either places a digit or
// removes candidates.
type Step struct {
	Technique Technique   `json:"technique"`
	Text      string      `json:"text"` // the reasoning, digits included
	Places    []Candidate `json:"places,omitempty"`
	Removes   []Candidate `json:"removes,omitempty"`

	// Where and Cells say where to look, in words such as "box 5" and as the
	// cells that make the argument. They give no digit away.
	Where string `json:"-"`
	Cells []Cell `json:"-"`
	// Evidence is the further cells that the argument rests on. It may betray
	// the digit.
	Evidence []Cell `json:"-"`
}

// Rate returns the difficulty of a puzzle, or "" unless it has a blank and
// exactly one solution.
func Rate(puzzle Grid) Difficulty {
	difficulty, _ := ClassicPuzzle(puzzle, Grid{}).Rate(context.Background())
	return difficulty
}

// Explain returns the steps that solve a puzzle, each the easiest at its turn.
// It returns none unless the puzzle has exactly one solution.
func Explain(puzzle Grid) []Step {
	board, err := ClassicPuzzle(puzzle, Grid{}).board(context.Background())
	if err != nil {
		return nil
	}
	steps, _ := board.Walk(context.Background(), true)
	return converted(steps, classicStep)
}

func classicStep(step *logic.Step) Step {
	candidate := func(m logic.Mark) Candidate { return Candidate{Cell(m.Cell), uint8(m.Digit)} }
	s := Step{
		Technique: Technique(step.Technique), Text: step.Text, Where: step.Where,
		Places: converted(step.Places, candidate), Removes: converted(step.Removes, candidate),
		Cells: converted(step.Look, func(cell int) Cell { return Cell(cell) }),
	}
	for _, part := range step.Pattern {
		for _, cell := range part.Cells {
			if Role(part.Role) != AreaRole && !slices.Contains(s.Cells, Cell(cell)) && !slices.Contains(s.Evidence, Cell(cell)) {
				s.Evidence = append(s.Evidence, Cell(cell))
			}
		}
	}
	return s
}
