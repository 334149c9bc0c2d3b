package enter

import (
	"fmt"
	"strings"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"

	"github.com/sudokulens/sudokulens/internal/terminal"
	"github.com/sudokulens/sudokulens/pipeline"
	"github.com/sudokulens/sudokulens/solver"
)

// view is a screenful: its lines, and where the cursor stands, from 0.
type view struct {
	lines       []string
	row, column int
}

var stageKeys = map[stage][]string{
	typingCells: {
		"1-9 fill · Enter, space or 0 blank · arrows move · Backspace undoes",
		"Tab done · Ctrl-R row column value · paste a puzzle · Ctrl-C leave",
	},
	typingTriples: {
		"Such as 1 2 8, then Enter · value 0 blanks a cell",
		"Empty line done · Ctrl-R back to the board · Ctrl-C leave",
	},
	confirming: {"Enter solve · e edit · c clear · q leave"},
	showing:    {"e edit · c clear for the next one · q leave"},
	naming:     {"Enter save · Esc back"},
}

func (e *editor) view(style terminal.Style) view {
	v := view{lines: []string{style.Paint(terminal.Faint, "    1 2 3   4 5 6   7 8 9")}}
	board := e.board()
	for i, line := range strings.Split(strings.TrimSuffix(board.Render(style), "\n"), "\n") {
		label := " "
		if i%4 != 0 {
			label = fmt.Sprint(i - i/4)
		}
		v.lines = append(v.lines, style.Paint(terminal.Faint, label)+" "+line)
	}
	ink := terminal.Green
	if e.warning {
		ink = terminal.Red
	}
	remark := style.Paint(ink, terminal.Safe(e.notice))
	if e.notice == "" {
		remark = e.remark(style)
	}
	v.row = len(v.lines)
	v.lines = append(v.lines, style.Paint(terminal.Bold, e.prompt())+terminal.Safe(string(e.input)), remark)
	v.column = ansi.StringWidth(v.lines[v.row])
	for _, keys := range stageKeys[e.stage] {
		if e.stage == showing && e.canSave() {
			keys = "s save · " + keys
		}
		v.lines = append(v.lines, style.Paint(terminal.Faint, keys))
	}
	if e.stage == typingCells {
		row, column := e.cursor.Row(), e.cursor.Column()
		v.row, v.column = 2+row+row/3, 4+2*column+2*(column/3)
	}
	return v
}

func (e *editor) board() terminal.Board {
	board := terminal.Board{Puzzle: solver.ClassicPuzzle(e.givens, e.entries)}
	for cell, mark := range e.unsure {
		board.Mark(mark, cell)
	}
	board.Mark(terminal.Wrong, board.Shape.Conflicts(board.Givens)...)
	switch {
	case e.result == nil:
	case e.result.Solution != nil:
		board.Entries, board.Answers = nil, e.result.Solution[:]
	case e.result.Example != nil:
		board.Entries, board.Answers = nil, e.result.Example[:]
	}
	return board
}

func (e *editor) prompt() string {
	switch e.stage {
	case typingCells:
		return fmt.Sprintf("Row %d, column %d", e.cursor.Row()+1, e.cursor.Column()+1)
	case typingTriples:
		return "Row column value: "
	case confirming:
		return fmt.Sprintf("Solve this board? Givens: %d. ", e.givens.Filled())
	case naming:
		return "Name: "
	}
	switch e.result.Status {
	case pipeline.NoSolution:
		return "There is no solution. "
	case pipeline.ManySolutions:
		return "There are several solutions; this is one of them. "
	case pipeline.Filled:
		return "The grid is full, and correct. "
	}
	return "Solved: this is the only solution. "
}

// remark names the marked cells, so that colour is never the only sign.
func (e *editor) remark(style terminal.Style) string {
	if clashing := e.givens.Conflicts(); len(clashing) > 0 {
		return style.Paint(terminal.Red, "! clash: "+cellList(clashing))
	}
	var unsure []solver.Cell
	for cell, mark := range e.unsure {
		if mark != 0 {
			unsure = append(unsure, solver.Cell(cell))
		}
	}
	switch {
	case len(unsure) > 0:
		return style.Paint(terminal.Yellow, "? doubtful, ~ repaired; compare with the picture: "+cellList(unsure))
	case e.result != nil && len(e.result.Mistakes) > 0:
		return "The player's entries differ at " + cellList(e.result.Mistakes)
	}
	return ""
}

func cellList(cells []solver.Cell) string {
	const most = 5 // what fits on a line of 80 columns
	list := strings.Trim(fmt.Sprint(cells[:min(len(cells), most)]), "[]")
	if len(cells) > most {
		list += " …"
	}
	return list
}

// fit returns the view for a terminal of that height. On a short one, it shows
// the part with the cursor.
func (v view) fit(height int) tea.View {
	top := max(min(v.row-height/2, len(v.lines)-height), 0)
	return tea.View{Content: strings.Join(v.lines[top:], "\n"), Cursor: tea.NewCursor(v.column, v.row-top), AltScreen: true}
}
