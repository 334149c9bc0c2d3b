// Package enter is the terminal's live board for typing a puzzle in.
package enter

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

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

func (e *editor) handle(ev event) {
	if ev.key == keyUnknown {
		return
	}
	e.notice, e.warning = "", false
	switch {
	case ev.key == keyPaste && e.stage == naming:
		for _, r := range ev.text {
			e.editInput(key(r), false)
		}
	case ev.key == keyPaste:
		e.paste(ev.text)
	case e.stage == typingCells:
		e.typeCell(ev.key)
	case e.stage == typingTriples:
		e.typeTriple(ev.key)
	case e.stage == naming:
		e.typeName(ev.key)
	default:
		e.choose(ev.key)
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

var cursorSteps = map[key]solver.Cell{keyUp: -9, keyDown: 9, keyLeft: -1, keyRight: 1}

func (e *editor) typeCell(k key) {
	switch k {
	case '0', '1', '2', '3', '4', '5', '6', '7', '8', '9':
		e.fill(uint8(k - '0'))
	case ' ', keyEnter:
		e.fill(0)
	case keyUp, keyDown, keyLeft, keyRight:
		e.cursor = (e.cursor + cursorSteps[k] + 81) % 81
	case keyBackspace:
		e.cursor = max(e.cursor-1, 0)
		e.set(e.cursor, 0)
	case keyDelete:
		e.set(e.cursor, 0)
	case keyMode:
		e.goTo(typingTriples)
	case keyDone, keyEscape:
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

func (e *editor) typeTriple(k key) {
	switch {
	case k == keyMode:
		e.goTo(typingCells)
	case k == keyDone, k == keyEscape, k == keyEnter && len(e.input) == 0:
		e.goTo(confirming)
	case k == keyEnter:
		e.takeTriple(string(e.input))
		e.input = nil
	default:
		e.editInput(k, true)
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

// editInput adds a character to the line. Only a key that was pressed can erase.
func (e *editor) editInput(k key, pressed bool) {
	switch {
	case pressed && k == keyBackspace && len(e.input) > 0:
		e.input = e.input[:len(e.input)-1]
	case pressed && k == keyClearLine:
		e.input = nil
	case k < 0 || !unicode.IsGraphic(rune(k)):
	case len(e.input) == maxInput:
		e.warn("The line takes %d characters at most.", maxInput)
	default:
		e.input = append(e.input, rune(k))
	}
}

// choose takes the answer to "solve this board?" or to "what next?".
func (e *editor) choose(k key) {
	switch k = key(unicode.ToLower(rune(k))); {
	case e.stage == confirming && (k == keyEnter || k == 'y'):
		result := pipeline.Solve(e.givens, e.entries)
		e.result = &result
		e.goTo(showing)
	case k == 's' && e.canSave():
		e.goTo(naming)
	case k == 'e', k == 'n' && e.stage == confirming:
		e.goTo(e.typing)
	case e.stage == confirming && (cursorSteps[k] != 0 || k == keyBackspace):
		e.goTo(typingCells)
	case k == 'c':
		*e = editor{solutionsPath: e.solutionsPath, stage: e.typing, typing: e.typing}
	case k == 'q':
		e.goTo(left)
	}
}

func (e *editor) canSave() bool { return e.result != nil && e.result.Solution != nil }

func (e *editor) typeName(k key) {
	name := strings.TrimSpace(string(e.input))
	switch {
	case k == keyEscape:
		e.goTo(showing)
	case k != keyEnter:
		e.editInput(k, true)
	case name == "":
		e.warn("Type a name first.")
	default:
		if err := textformat.Save(e.solutionsPath, name, *e.result.Solution); err != nil {
			e.warn("Not saved: %v.", err)
			return
		}
		e.goTo(showing)
		e.notice = fmt.Sprintf("Saved as “%s” in %s.", name, e.solutionsPath)
	}
}

// paste puts the first puzzle of a text on the board, or leaves the board alone.
func (e *editor) paste(text string) {
	if _, _, err := textformat.ParseTriple(strings.TrimSpace(text)); err == nil && e.stage == typingTriples {
		e.input = []rune(strings.Join(strings.Fields(text), " "))
		return
	}
	puzzle, err := firstPuzzle(text)
	if err != nil {
		e.warn("Not pasted: %v.", err)
		return
	}
	*e = editor{solutionsPath: e.solutionsPath, typing: e.typing, stage: confirming, givens: puzzle.Givens, entries: puzzle.Entries}
}

func firstPuzzle(text string) (textformat.Puzzle, error) {
	for puzzle, err := range textformat.Read(strings.NewReader(text)) {
		return puzzle, err
	}
	return textformat.Puzzle{}, textformat.ErrNoPuzzle
}

// wouldTake tells a puzzle from fast typing, where a terminal does not mark a paste.
func (e *editor) wouldTake(burst []byte) bool {
	if len(burst) < 81 || e.stage == naming || e.stage == typingTriples || slices.Contains(burst, byte(keyEscape)) {
		return false
	}
	_, err := firstPuzzle(string(burst))
	return err == nil
}
