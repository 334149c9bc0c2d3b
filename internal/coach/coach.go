// Package coach turns a result into help that spoils no more than was asked
// for: a check, a hint or an explanation.
package coach

import (
	"fmt"
	"slices"
	"strings"

	"github.com/sudokulens/sudokulens/internal/plural"
	"github.com/sudokulens/sudokulens/overlay"
	"github.com/sudokulens/sudokulens/pipeline"
	"github.com/sudokulens/sudokulens/solver"
)

// Advice is a result line with help added. Only an explanation keeps the solution.
type Advice struct {
	pipeline.Result
	Hint       *Pointer          `json:"hint,omitempty"`
	Difficulty solver.Difficulty `json:"difficulty,omitempty"`
	Steps      []solver.Step     `json:"steps,omitempty"`
}

// Check says which of the player's entries are wrong, in Mistakes and Message.
func Check(result pipeline.Result) Advice {
	advice := withoutSpoilers(result)
	switch {
	case result.Solution == nil:
	case result.Status == pipeline.Filled:
		advice.Message = "The grid is complete and breaks no rule."
	default:
		advice.say(verdict(advice.Result))
	}
	return advice
}

func verdict(result pipeline.Result) string {
	if result.Entries == nil {
		return "There are no entries to check."
	}
	var unsure []solver.Cell
	for _, cell := range result.Doubtful {
		if result.Entries[cell] != 0 {
			unsure = append(unsure, cell)
		}
	}
	entries, blanks := result.Entries.Filled(), 81-result.Givens.Filled()-result.Entries.Filled()
	var sentences []string
	switch {
	case len(result.Mistakes) > 0:
		sentences = append(sentences, fmt.Sprintf("%s among %s: %s.",
			plural.Count(len(result.Mistakes), "mistake"), plural.Count(entries, "entry"), named(result.Mistakes)))
	case len(unsure) > 0 || result.Status == pipeline.Uncertain:
		sentences = append(sentences, fmt.Sprintf("No sure mistake among %s.", plural.Count(entries, "entry")))
	case blanks == 0:
		sentences = append(sentences, finished)
	default:
		sentences = append(sentences, fmt.Sprintf("No mistake among %s; %s to go.",
			plural.Count(entries, "entry"), plural.Count(blanks, "cell")))
	}
	if len(unsure) > 0 {
		sentences = append(sentences, fmt.Sprintf("Unsure, so not judged: %s.", named(unsure)))
	}
	return strings.Join(sentences, " ")
}

const finished = "The puzzle is finished, and every entry is right."

// Explain gives the steps from the givens to the solution, and the difficulty.
func Explain(result pipeline.Result) Advice {
	advice := Advice{Result: result}
	if result.Solution != nil {
		advice.Difficulty, advice.Steps = solver.Rate(*result.Givens), solver.Explain(*result.Givens)
	}
	return advice
}

// withoutSpoilers drops the solution, and blames no entry that may be innocent:
// one that was read with doubt, or any, if the givens were.
func withoutSpoilers(result pipeline.Result) Advice {
	result.Solution, result.Example = nil, nil
	if result.Status == pipeline.Uncertain {
		result.Doubtful = slices.Compact(slices.Sorted(slices.Values(slices.Concat(result.Doubtful, result.Mistakes))))
	}
	result.Mistakes = slices.DeleteFunc(slices.Clone(result.Mistakes), func(cell solver.Cell) bool {
		return slices.Contains(result.Doubtful, cell)
	})
	// Made without the solution, the marks hold only digits that were read.
	marks := result.Marks()
	if result.Status == pipeline.Solved || result.Status == pipeline.Uncertain {
		for cell := range marks {
			if marks[cell].Outline == overlay.NoOutline {
				marks[cell].Note = 0
			}
		}
	}
	result.Drawing = marks
	return Advice{Result: result}
}

// say puts a sentence before whatever the reader had to say.
func (a *Advice) say(sentence string) {
	if a.Message != "" {
		sentence += " Note: " + a.Message
	}
	a.Message = sentence
}

func named(cells []solver.Cell) string {
	return strings.ReplaceAll(strings.Trim(fmt.Sprint(cells), "[]"), " ", ", ")
}
