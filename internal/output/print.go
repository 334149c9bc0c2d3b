// Package output gives results to the user: printed, or drawn into files.
package output

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/sudokulens/sudokulens/internal/exit"
	"github.com/sudokulens/sudokulens/internal/terminal"
	"github.com/sudokulens/sudokulens/internal/textformat"
	"github.com/sudokulens/sudokulens/pipeline"
	"github.com/sudokulens/sudokulens/solver"
)

// Printer prints results to one stream, and what is to be said of them to
// another.
type Printer struct {
	// Headings puts each result's place above its board, as several inputs need.
	Headings bool
	// Several says that the input in hand has, or may have, several pages or grids.
	Several bool
	// Command is how an advised command line starts. Set holds the corrections
	// that it must repeat, and Destination, if any, is its -o.
	Command     string
	Destination Destination
	Set         map[solver.Cell]uint8
	// Links adds to each puzzle the address that opens it at sudokuwiki.org.
	Links bool

	format  string
	style   terminal.Style
	out     *bufio.Writer
	notes   io.Writer
	printed bool
	code    exit.Code
}

// NewPrinter returns a Printer for a format: "grid", "line" or "json".
func NewPrinter(out, notes io.Writer, format string, style terminal.Style) *Printer {
	return &Printer{Command: "sudokulens solve", format: format, style: style, out: bufio.NewWriter(out), notes: notes}
}

// CodeFor returns the exit code that a status leads to.
func CodeFor(status pipeline.Status) exit.Code {
	switch status {
	case pipeline.Solved, pipeline.Filled:
		return exit.OK
	case pipeline.Error:
		return exit.BadInput
	}
	return exit.Unsolved
}

// Code returns the highest exit code of the results so far.
func (p *Printer) Code() exit.Code { return p.code }

// WriteJSON writes a value, such as a result, as one line.
func WriteJSON(out io.Writer, value any) error {
	encoder := json.NewEncoder(out)
	encoder.SetEscapeHTML(false)
	return encoder.Encode(value)
}

// Line returns a result's solution, or its status where there is no sure one.
func Line(result pipeline.Result) string {
	if CodeFor(result.Status) == exit.OK && result.Solution != nil {
		return result.Solution.String()
	}
	return string(result.Status)
}

// Print prints a result.
func (p *Printer) Print(result pipeline.Result) error {
	p.code = max(p.code, CodeFor(result.Status))
	link := ""
	if p.Links && result.Givens != nil {
		link, _ = textformat.Link(solver.ClassicPuzzle(*result.Givens, solver.Grid{})) // a classic puzzle always has one
	}
	switch p.format { // the buffer keeps any error for Flush
	case "json":
		_ = WriteJSON(p.out, struct {
			pipeline.Result
			Link string `json:"link,omitempty"`
		}{result, link})
	case "line":
		_, _ = p.out.WriteString(strings.TrimSpace(Line(result)+" "+link) + "\n")
	default:
		p.printBoard(result)
		if link != "" {
			_, _ = p.out.WriteString(link + "\n")
		}
	}
	if err := p.out.Flush(); err != nil {
		return exit.Errorf(exit.Output, "cannot print: %w", err)
	}
	switch {
	case result.Status == pipeline.Error, p.format == "grid" && result.Givens == nil:
		fmt.Fprintln(p.notes, terminal.Safe("sudokulens: "+Place(result)+": "+result.Message))
	case p.format == "grid":
		for _, note := range p.explain(result) {
			fmt.Fprintln(p.notes, terminal.Safe(note))
		}
	}
	return nil
}

func (p *Printer) printBoard(result pipeline.Result) {
	if result.Givens == nil {
		return
	}
	if p.printed {
		_ = p.out.WriteByte('\n')
	}
	if p.Headings || p.Several && result.Page > 0 || p.printed || result.Index > 1 {
		fmt.Fprintf(p.out, "%s: %s\n", terminal.Safe(Place(result)), StatusWords(result.Status))
	}
	board := BoardOf(result)
	_, _ = p.out.WriteString(board.Render(p.style))
	p.printed = true
}

// BoardOf returns a result's board: its answer if it has one, and otherwise
// what was read.
func BoardOf(result pipeline.Result) terminal.Board {
	board := terminal.Board{Puzzle: solver.ClassicPuzzle(solver.Grid{}, solver.Grid{}), Answers: make(solver.Digits, 81)}
	for into, grid := range map[*solver.Digits]*solver.Grid{&board.Givens: result.Givens, &board.Entries: result.Entries, &board.Answers: result.Solution} {
		if grid != nil {
			copy(*into, grid[:])
		}
	}
	for _, repair := range result.Repairs {
		board.Mark(terminal.Repaired, int(repair.Cell))
	}
	for _, cell := range result.Doubtful {
		board.Mark(terminal.Doubtful, int(cell))
	}
	for _, cell := range slices.Concat(result.Conflicts, result.Mistakes) {
		board.Mark(terminal.Wrong, int(cell))
	}
	for _, cell := range result.Mistakes {
		if result.Solution != nil {
			board.Entries[cell] = 0 // so that the board is the solution
		}
	}
	return board
}

// Place names where a result is from. The first page and grid go without saying.
func Place(result pipeline.Result) string { return PlaceAmong(result, 1) }

// PlaceAmong is Place for a file with a known number of pages. Of several, it
// names the first too.
func PlaceAmong(result pipeline.Result, pages int) string {
	place := result.Source
	paged := result.Page > 1 || result.Page == 1 && pages > 1
	if paged {
		place += fmt.Sprintf(", page %d", result.Page)
	}
	if result.Index > 1 || result.Index == 1 && paged {
		place += fmt.Sprintf(", grid %d", result.Index)
	}
	return place
}

// StatusWords returns a status as people say it.
func StatusWords(status pipeline.Status) string { return strings.ReplaceAll(string(status), "_", " ") }
