package solver

import "strings"

// Difficulty grades a puzzle by the hardest technique that it needs.
type Difficulty string

// The difficulties, in order.
const (
	Easy    Difficulty = "easy"    // hidden singles in boxes
	Medium  Difficulty = "medium"  // any single
	Hard    Difficulty = "hard"    // pointing, claiming, pairs and triples
	Expert  Difficulty = "expert"  // quads, fish and wings
	Extreme Difficulty = "extreme" // trial
)

// Technique names a way of reasoning: hidden_single, naked_single, pointing,
// claiming, naked_pair, hidden_pair, naked_triple, hidden_triple, naked_quad,
// hidden_quad, x_wing, swordfish, xy_wing, xyz_wing or trial.
type Technique string

// Name returns the technique as it is written in prose: "naked pair", "X-wing".
func (t Technique) Name() string {
	if letters, ok := strings.CutSuffix(string(t), "_wing"); ok {
		return strings.ToUpper(letters) + "-wing"
	}
	return strings.ReplaceAll(string(t), "_", " ")
}

// Candidate is a digit in a cell.
type Candidate struct {
	Cell  Cell  `json:"cell"`
	Digit uint8 `json:"digit"`
}

// Step is one deduction. It either places a digit or removes candidates.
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

// ladder holds the techniques, easiest first. Every step takes the first that
// applies. Past its end lies trial.
var ladder = []struct {
	technique  Technique
	difficulty Difficulty
	find       finder
}{
	{"hidden_single", Easy, lastBlank},
	{"hidden_single", Easy, hiddenSingle(firstBox, firstRow)},
	{"hidden_single", Medium, hiddenSingle(firstRow, unitCount)},
	{"naked_single", Medium, nakedSingle},
	{"pointing", Hard, intersection(firstBox, firstRow)},
	{"claiming", Hard, intersection(firstRow, unitCount)},
	{"naked_pair", Hard, nakedSubset(2)},
	{"hidden_pair", Hard, hiddenSubset(2)},
	{"naked_triple", Hard, nakedSubset(3)},
	{"hidden_triple", Hard, hiddenSubset(3)},
	{"naked_quad", Expert, nakedSubset(4)},
	{"hidden_quad", Expert, hiddenSubset(4)},
	{"x_wing", Expert, fish(2)},
	{"swordfish", Expert, fish(3)},
	{"xy_wing", Expert, wing(2)},
	{"xyz_wing", Expert, wing(3)},
}

// finder returns the first use of a technique that makes progress.
type finder func(*notes) (Step, bool)

// deduce returns the easiest step and its rung, or len(ladder) if there is none.
func (n *notes) deduce() (Step, int) {
	for rung := range ladder {
		if step, ok := ladder[rung].find(n); ok {
			step.Technique = ladder[rung].technique
			return step, rung
		}
	}
	return Step{}, len(ladder)
}

// Rate returns the difficulty of a puzzle, or "" unless it has a blank and
// exactly one solution.
func Rate(puzzle Grid) Difficulty {
	solution, count := Solve(puzzle, 2)
	if count != 1 || puzzle == solution {
		return ""
	}
	hardest := 0
	for n := newNotes(puzzle); n.grid != solution; {
		step, rung := n.deduce()
		if rung == len(ladder) {
			return Extreme
		}
		hardest = max(hardest, rung)
		n.apply(step)
	}
	return ladder[hardest].difficulty
}

// Explain returns the steps that solve a puzzle, each the easiest at its turn.
// It returns none unless the puzzle has exactly one solution.
func Explain(puzzle Grid) []Step {
	solution, count := Solve(puzzle, 2)
	if count != 1 {
		return nil
	}
	var steps []Step
	for n := newNotes(puzzle); n.grid != solution; {
		step, rung := n.deduce()
		if rung == len(ladder) {
			step = n.trial(solution)
		}
		steps = append(steps, step)
		n.apply(step)
	}
	return steps
}
