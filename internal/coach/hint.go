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

// Pointer is a hint. Unless it was revealed, it holds no digit.
type Pointer struct {
	Technique solver.Technique   `json:"technique"` // or "mistake"
	Where     string             `json:"where"`
	Cells     []solver.Cell      `json:"cells"`
	Text      string             `json:"text"`
	Places    []solver.Candidate `json:"places,omitempty"`
}

// Hint points at a mistake, or else at the easiest step from where the player
// stands. Revealed, it goes on to the next digit, as a step that only removes
// candidates leaves the player with nothing to write. Where there is no hint to
// give, Message says why.
func Hint(result pipeline.Result, reveal bool) Advice {
	advice := withoutSpoilers(result)
	if result.Solution == nil {
		return advice
	}
	if len(advice.Mistakes) > 0 {
		advice.pointAtMistake(*result.Solution, reveal)
		return advice
	}
	position := *result.Givens
	if result.Entries != nil {
		for cell, entry := range result.Entries {
			if entry == result.Solution[cell] { // an unsure entry may not be
				position[cell] = entry
			}
		}
	}
	steps := solver.Explain(position)
	if len(steps) == 0 {
		advice.say("No cell is left to fill.")
		return advice
	}
	steps = steps[:1+slices.IndexFunc(steps, func(step solver.Step) bool { return len(step.Places) > 0 })]
	first := steps[0]
	advice.Hint = &Pointer{Technique: first.Technique, Where: first.Where, Cells: first.Cells, Text: nudge(steps)}
	advice.shade(overlay.Support, first.Cells...)
	if len(first.Cells) == 1 {
		advice.shade(overlay.Focus, first.Cells...)
	}
	if reveal {
		advice.reveal(steps)
	}
	return advice
}

// nudge says where to look and for what.
func nudge(steps []solver.Step) string {
	first, last := steps[0], steps[len(steps)-1]
	text := fmt.Sprintf("Look at %s. Technique: %s.", first.Where, first.Technique.Name())
	if first.Technique == "trial" {
		text = fmt.Sprintf("No technique applies here. Try each candidate of %s and see where it leads.", first.Where)
	}
	if len(steps) > 1 {
		text += fmt.Sprintf(" That only rules out candidates; %s later a digit can be placed, at %s (%s).",
			plural.Count(len(steps)-1, "step"), last.Where, last.Technique.Name())
	}
	return text
}

// reveal adds the reasoning of steps, the last of which places a digit.
func (a *Advice) reveal(steps []solver.Step) {
	var sentences []string
	for _, step := range steps {
		sentences = append(sentences, step.Text)
		a.shade(overlay.Support, slices.Concat(step.Cells, step.Evidence)...)
	}
	a.Steps, a.Hint.Text, a.Hint.Places = steps, strings.Join(sentences, " "), steps[len(steps)-1].Places
	placed := a.Hint.Places[0]
	mark := &a.Drawing[placed.Cell]
	mark.Shade = overlay.Focus
	if a.Entries != nil && a.Entries[placed.Cell] != 0 {
		mark.Note = placed.Digit // clear of the unsure entry
	} else {
		mark.Digit, mark.Unsure = placed.Digit, a.Status == pipeline.Uncertain
	}
}

func (a *Advice) pointAtMistake(solution solver.Grid, reveal bool) {
	cell := a.Mistakes[0]
	a.Hint = &Pointer{Technique: "mistake", Where: cell.String(), Cells: []solver.Cell{cell}}
	a.Hint.Text = fmt.Sprintf("First put a mistake right: look again at %v.", cell)
	a.shade(overlay.Focus, cell)
	if reveal {
		a.Hint.Text = fmt.Sprintf("%v is %d, not %d: %s.", cell, solution[cell], a.Entries[cell], a.whyWrong(cell, solution))
		a.Hint.Places = []solver.Candidate{{Cell: cell, Digit: solution[cell]}}
		a.Drawing[cell].Note = solution[cell]
	}
	if others := a.Mistakes[1:]; len(others) > 0 {
		a.Hint.Text += fmt.Sprintf(" Also wrong: %s.", named(others))
	}
}

// whyWrong names, and shades, a right digit that a wrong entry clashes with.
func (a *Advice) whyWrong(cell solver.Cell, solution solver.Grid) string {
	digit := a.Entries[cell]
	for other := range solver.Cell(81) {
		if solution[other] != digit || max(a.Givens[other], a.Entries[other]) != digit {
			continue
		}
		var pair solver.Grid
		if pair[cell], pair[other] = digit, digit; len(pair.Conflicts()) > 0 {
			a.shade(overlay.Support, other)
			return fmt.Sprintf("it clashes with the %d in %v", digit, other)
		}
	}
	return fmt.Sprintf("with %d there the puzzle cannot be finished", digit)
}

func (a *Advice) shade(shade overlay.Shade, cells ...solver.Cell) {
	for _, cell := range cells {
		a.Drawing[cell].Shade = shade
	}
}
