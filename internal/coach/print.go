package coach

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/sudokulens/sudokulens/internal/report"
	"github.com/sudokulens/sudokulens/internal/terminal"
	"github.com/sudokulens/sudokulens/pipeline"
)

// Line returns the gist on one line: the difficulty, the hint or the verdict,
// or the status where the puzzle has no sure solution.
func (a Advice) Line() string {
	switch {
	case a.Status != pipeline.Solved:
		return string(a.Status)
	case a.Hint != nil:
		return a.Hint.Text
	}
	return cmp.Or(string(a.Difficulty), a.Message)
}

// Page returns the board as the player has it, and the advice below.
func (a Advice) Page(style terminal.Style) string {
	unsolved := a.Result
	unsolved.Solution = nil
	board := report.BoardOf(unsolved.Outcome())
	if a.Difficulty != "" { // the steps start from the givens
		board = report.BoardOf(pipeline.Result{Givens: a.Givens, Repairs: a.Repairs, Doubtful: a.Doubtful}.Outcome())
	}
	if a.Hint != nil {
		for _, cell := range a.Hint.Cells {
			if board.Marks[int(cell)] == 0 && board.Givens[cell] == 0 && board.Entries[cell] == 0 {
				board.Mark(terminal.Pointed, int(cell))
			}
		}
	}
	var text strings.Builder
	text.WriteString(board.Render(style))
	for i, step := range a.Steps {
		name := step.Technique.Name()
		fmt.Fprintf(&text, "%3d. %s %s\n", i+1, style.Paint(terminal.Bold, strings.ToUpper(name[:1])+name[1:]+":"), step.Text)
	}
	if a.Hint != nil && len(a.Steps) == 0 {
		fmt.Fprintln(&text, a.Hint.Text)
	}
	if a.Difficulty != "" {
		solved := terminal.Board{Puzzle: board.Puzzle, Answers: a.Solution[:]}
		fmt.Fprintf(&text, "%sDifficulty: %s\n", solved.Render(style), a.Difficulty)
	}
	if a.Message != "" {
		fmt.Fprintln(&text, terminal.Safe(a.Message))
	}
	return text.String()
}
