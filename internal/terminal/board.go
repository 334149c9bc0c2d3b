package terminal

import (
	"strings"

	"github.com/sudokulens/sudokulens/solver"
)

// Mark singles out a cell, by a sign after its digit as well as by colour.
type Mark byte

// The marks, each of which is its own sign.
const (
	Repaired Mark = '~'
	Doubtful Mark = '?'
	Wrong    Mark = '!' // a clashing given, or a mistaken entry
	Pointed  Mark = '*' // part of a hint
)

var markInks = map[Mark]Ink{Repaired: Yellow, Doubtful: Yellow, Wrong: Red, Pointed: Yellow}

// Board is a grid to print. A cell shows its given, or else its entry, or else
// its answer.
type Board struct {
	Givens, Entries, Answers solver.Grid
	Marks                    [81]Mark
}

// Mark puts a mark on cells, in place of any that they had.
func (b *Board) Mark(mark Mark, cells ...solver.Cell) {
	for _, cell := range cells {
		b.Marks[cell] = mark
	}
}

type frame struct{ top, middle, bottom, side string }

var (
	plainFrame = frame{"+-------+-------+-------+", "+-------+-------+-------+", "+-------+-------+-------+", "|"}
	richFrame  = frame{"┌───────┬───────┬───────┐", "├───────┼───────┼───────┤", "└───────┴───────┴───────┘", "│"}
)

// Render returns the board as 13 lines, each with its newline.
func (b *Board) Render(style Style) string {
	lines := plainFrame
	if style.Color {
		lines = richFrame
	}
	side := style.Paint(Faint, lines.side)
	var text strings.Builder
	text.WriteString(style.Paint(Faint, lines.top) + "\n")
	for cell := range solver.Cell(81) {
		if cell.Column()%3 == 0 {
			text.WriteString(side + " ")
		}
		text.WriteString(b.renderCell(cell, style))
		if cell.Column() < 8 {
			continue
		}
		text.WriteString(side + "\n")
		if cell.Row() == 2 || cell.Row() == 5 {
			text.WriteString(style.Paint(Faint, lines.middle) + "\n")
		}
	}
	text.WriteString(style.Paint(Faint, lines.bottom) + "\n")
	return text.String()
}

// renderCell returns two columns: the digit, then its mark or a space.
func (b *Board) renderCell(cell solver.Cell, style Style) string {
	digit, ink := byte('.'), Faint
	switch {
	case b.Givens[cell] != 0:
		digit, ink = '0'+b.Givens[cell], Bold
	case b.Entries[cell] != 0:
		digit, ink = '0'+b.Entries[cell], Cyan
	case b.Answers[cell] != 0:
		digit, ink = '0'+b.Answers[cell], Green
	}
	if mark := b.Marks[cell]; mark != 0 {
		return style.Paint(markInks[mark], string([]byte{digit, byte(mark)}))
	}
	return style.Paint(ink, string(digit)) + " "
}
