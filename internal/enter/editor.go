// Package enter is the terminal's live board for typing a puzzle in.
package enter

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	tea "charm.land/bubbletea/v2"

	"github.com/sudokulens/sudokulens/internal/terminal"
	"github.com/sudokulens/sudokulens/internal/textformat"
	"github.com/sudokulens/sudokulens/pipeline"
	"github.com/sudokulens/sudokulens/solver"
)

// stage is what the editor is asking for.
type stage int

const (
	typingCells stage = iota
	typingTriples
	confirming
	showing
	naming
	left
)

// maxInput keeps a typed line, in characters, on one line of a narrow terminal.
const maxInput = 60

// editor is the state of the dialogue. It knows nothing of terminals.
type editor struct {
	solutionsPath string

	stage  stage
	typing stage // the way of typing that "edit" returns to

	givens, entries solver.Grid
	unsure          [81]terminal.Mark // what the reader doubted, until the user has typed there
	cursor          solver.Cell
	input           []rune // the triple or the name being typed

	result  *pipeline.Result // for the board as it stands, once it is confirmed
	notice  string           // the answer to the last key
	warning bool             // the notice is bad news
}

func newEditor(start *pipeline.Result, solutionsPath string) *editor {
	e := &editor{solutionsPath: solutionsPath}
	if start == nil || start.Givens == nil {
		return e
	}
	e.givens, e.stage = *start.Givens, confirming
	if start.Entries != nil {
		e.entries = *start.Entries
	}
	for _, repair := range start.Repairs {
		e.unsure[repair.Cell] = terminal.Repaired
	}
	for _, cell := range start.Doubtful {
		e.unsure[cell] = terminal.Doubtful
	}
	if suspects := slices.Concat(start.Doubtful, start.Conflicts); len(suspects) > 0 {
		e.cursor = suspects[0]
	}
	return e
}

// synonyms are the keys that stand for others.
var synonyms = map[string]string{"ctrl+j": "enter", "ctrl+h": "backspace", "ctrl+d": "tab", "space": " "}

// spellings are what the keys without a text stand for in a paste.
var spellings = map[string]string{"enter": "\r", "ctrl+j": "\n", "tab": "\t"}

// take handles keys that came without a pause. If they spell a puzzle, they are
// a paste in a terminal that does not mark one.
func (e *editor) take(burst []tea.Key) {
	var text strings.Builder
	for _, key := range burst {
		text.WriteString(cmp.Or(key.Text, spellings[key.String()], "\x1b"))
	}
	if _, err := firstPuzzle(text.String()); err == nil && len(burst) >= 81 && e.stage != naming && e.stage != typingTriples {
		e.paste(text.String())
		return
	}
	for _, key := range burst {
		e.press(cmp.Or(synonyms[key.String()], key.String()))
	}
}

// press takes a character, or the name of a key.
func (e *editor) press(k string) {
	e.notice, e.warning = "", false
	switch e.stage {
	case typingCells:
		e.typeCell(k)
	case typingTriples:
		e.typeTriple(k)
	case naming:
		e.typeName(k)
	case confirming, showing:
		e.choose(strings.ToLower(k))
	}
}

func (e *editor) warn(format string, args ...any) {
	e.notice, e.warning = fmt.Sprintf(format, args...), true
}

func (e *editor) goTo(next stage) {
	e.stage, e.input = next, nil
	if next == typingCells || next == typingTriples {
		e.typing, e.result = next, nil
	}
}

func (e *editor) set(cell solver.Cell, digit uint8) {
	e.givens[cell], e.entries[cell], e.unsure[cell] = digit, 0, 0
}

var cursorSteps = map[string]solver.Cell{"up": -9, "down": 9, "left": -1, "right": 1}

func (e *editor) typeCell(k string) {
	switch k {
	case "0", "1", "2", "3", "4", "5", "6", "7", "8", "9":
		e.fill(k[0] - '0')
	case " ", "enter":
		e.fill(0)
	case "up", "down", "left", "right":
		e.cursor = (e.cursor + cursorSteps[k] + 81) % 81
	case "backspace":
		e.cursor = max(e.cursor-1, 0)
		e.set(e.cursor, 0)
	case "delete":
		e.set(e.cursor, 0)
	case "ctrl+r":
		e.goTo(typingTriples)
	case "tab", "esc":
		e.goTo(confirming)
	}
}

func (e *editor) fill(digit uint8) {
	e.set(e.cursor, digit)
	if e.cursor == 80 {
		e.goTo(confirming)
		return
	}
	e.cursor++
}

func (e *editor) typeTriple(k string) {
	switch {
	case k == "ctrl+r":
		e.goTo(typingCells)
	case k == "tab", k == "esc", k == "enter" && len(e.input) == 0:
		e.goTo(confirming)
	case k == "enter":
		e.takeTriple(string(e.input))
		e.input = nil
	default:
		e.editInput(k)
	}
}

func (e *editor) takeTriple(text string) {
	cell, digit, err := textformat.ParseTriple(text)
	if err != nil {
		e.warn("Try again: %v.", err)
		return
	}
	e.cursor = cell
	e.set(cell, digit)
}

// editInput adds a character to the line, or erases.
func (e *editor) editInput(k string) {
	switch {
	case k == "backspace" && len(e.input) > 0:
		e.input = e.input[:len(e.input)-1]
	case k == "ctrl+u":
		e.input = nil
	case utf8.RuneCountInString(k) != 1 || !unicode.IsGraphic([]rune(k)[0]):
	case len(e.input) == maxInput:
		e.warn("The line takes %d characters at most.", maxInput)
	default:
		e.input = append(e.input, []rune(k)...)
	}
}

// choose takes the answer to "solve this board?" or to "what next?".
func (e *editor) choose(k string) {
	switch {
	case e.stage == confirming && (k == "enter" || k == "y"):
		result := pipeline.Solve(e.givens, e.entries)
		e.result = &result
		e.goTo(showing)
	case k == "s" && e.canSave():
		e.goTo(naming)
	case k == "e", k == "n" && e.stage == confirming:
		e.goTo(e.typing)
	case e.stage == confirming && (cursorSteps[k] != 0 || k == "backspace"):
		e.goTo(typingCells)
	case k == "c":
		*e = editor{solutionsPath: e.solutionsPath, stage: e.typing, typing: e.typing}
	case k == "q":
		e.goTo(left)
	}
}

func (e *editor) canSave() bool { return e.result != nil && e.result.Solution != nil }

func (e *editor) typeName(k string) {
	name := strings.TrimSpace(string(e.input))
	switch {
	case k == "esc":
		e.goTo(showing)
	case k != "enter":
		e.editInput(k)
	case name == "":
		e.warn("Type a name first.")
	default:
		if err := textformat.Save(e.solutionsPath, name, solver.ClassicPuzzle(*e.result.Solution, solver.Grid{})); err != nil {
			e.warn("Not saved: %v.", err)
			return
		}
		e.goTo(showing)
		e.notice = fmt.Sprintf("Saved as “%s” in %s.", name, e.solutionsPath)
	}
}

// paste puts the first puzzle of a text on the board, or leaves the board alone.
func (e *editor) paste(text string) {
	e.notice, e.warning = "", false
	if e.stage == naming {
		for _, r := range text {
			e.editInput(string(r))
		}
		return
	}
	if _, _, err := textformat.ParseTriple(strings.TrimSpace(text)); err == nil && e.stage == typingTriples {
		e.input = []rune(strings.Join(strings.Fields(text), " "))
		return
	}
	puzzle, err := firstPuzzle(text)
	if err != nil {
		e.warn("Not pasted: %v.", err)
		return
	}
	*e = editor{solutionsPath: e.solutionsPath, typing: e.typing, stage: confirming, givens: solver.Grid(puzzle.Givens)}
	copy(e.entries[:], puzzle.Entries)
}

func firstPuzzle(text string) (textformat.Puzzle, error) {
	for puzzle, err := range textformat.Read(strings.NewReader(text)) {
		return puzzle, err
	}
	return textformat.Puzzle{}, textformat.ErrNoPuzzle
}
