package textformat

import (
	"encoding/csv"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/sudokulens/sudokulens/internal/plural"
	"github.com/sudokulens/sudokulens/solver"
)

// longRun is the number of cells on a line from which it is taken for a whole
// puzzle, well or badly formed. It is more than any row, date or identifier has.
const longRun = 41

const notCell = 0xff

// digitOf gives the digit for a character: 0 for a blank, or notCell.
var digitOf = func() (digits [256]uint8) {
	for c := range digits {
		switch {
		case c >= '1' && c <= '9':
			digits[c] = uint8(c - '0')
		case !strings.ContainsRune("0.-_xX?*", rune(c)):
			digits[c] = notCell
		}
	}
	return digits
}()

func isCell(r rune) bool { return r < utf8.RuneSelf && digitOf[r] != notCell }

const cellAdvice = "use 1 to 9, or one of 0 . - _ x ? * for a blank"

// gridOf converts 81 bytes, if each is a cell.
func gridOf[T string | []byte](text T) (grid solver.Grid, ok bool) {
	var seen uint8
	for i := range grid {
		grid[i] = digitOf[text[i]]
		seen |= grid[i]
	}
	return grid, seen != notCell
}

// isRuler tells a line drawn across the page from an empty puzzle.
func isRuler[T string | []byte](text T) bool {
	for i := range len(text) {
		if text[i] != '-' && text[i] != '_' && text[i] != '*' {
			return false
		}
	}
	return true
}

// readRun reads a word that is meant to be 81 cells, or says what is wrong.
func readRun(word string) (grid solver.Grid, cause string) {
	length := 0
	for _, r := range word {
		if !isCell(r) {
			return grid, fmt.Sprintf("character %d of the puzzle is %q: %s", length+1, r, cellAdvice)
		}
		length++
	}
	if length != 81 {
		return grid, fmt.Sprintf("the puzzle has %s, not 81", plural.Count(length, "cell"))
	}
	grid, _ = gridOf(word)
	return grid, ""
}

// roundedNumber matches what a spreadsheet leaves of 81 digits.
var roundedNumber = pattern(`^\d[.,]\d+[eE]\+[5-8]\d$`)

const roundedCause = "a spreadsheet has rounded the puzzle to a number: format its column as text"

// readOneLine finds a puzzle among the words of a line. Ratings, identifiers and
// the puzzle's solution may stand on either side of it.
func readOneLine(text string) (grid solver.Grid, cause string, ok bool) {
	var open, filled []solver.Grid
	for word := range strings.FieldsFuncSeq(text, endsRun) {
		if !meantAsPuzzle(word) {
			continue
		}
		grid, cause = readRun(word)
		switch {
		case cause != "" && len(open) == 0:
			return grid, cause, true
		case cause != "": // part of the comment
		case grid.Filled() == 81:
			filled = append(filled, grid)
		case !slices.Contains(open, grid):
			open = append(open, grid)
		}
	}
	switch {
	case len(open) > 1:
		return grid, "the line has several puzzles: give each its own line, or head one column \"puzzle\"", true
	case len(open) == 1:
		return open[0], "", true
	case len(filled) > 0:
		return filled[0], "", true
	case roundedNumber().MatchString(strings.TrimSpace(text)):
		return grid, roundedCause, true
	}
	return grid, "", false
}

func endsRun(r rune) bool {
	return unicode.IsSpace(r) || strings.ContainsRune(",;:|=&/\"'`()[]{}<>", r)
}

// meantAsPuzzle lets a few wrong characters through, so that they are reported.
// A hexadecimal hash, with three letters in eight, stays out.
func meantAsPuzzle(word string) bool {
	cells, others, marks := 0, 0, 0
	for _, r := range word {
		switch {
		case !isCell(r):
			others++
		case !isRuler(string(r)):
			marks++
			fallthrough
		default:
			cells++
		}
	}
	const fewestMarks = 5 // a long ruler has a dot at each of its four joints at most
	return cells >= longRun && marks >= fewestMarks && others*8 <= cells ||
		cells+others == 81 && cells >= 17 && !strings.ContainsAny(word, "+") && marks >= 17 ||
		cells == 81 && others == 0 && marks > 0
}

// table reads CSV whose header names the column that holds the puzzles.
type table struct {
	delimiter rune // 0 without such a header
	column    int
}

var puzzleColumn = pattern(`(?i)^(puzzles?|quiz(zes)?|givens|sudokus?|grids?|boards?|questions?|problems?)$`)

// heading notes the puzzles' column, if the line is a header that names one.
func (t *table) heading(line string) {
	for _, delimiter := range "\t;," {
		fields := splitCSV(line, delimiter)
		named := slices.DeleteFunc(slices.Clone(fields), func(field string) bool { return field == "" })
		if column := slices.IndexFunc(fields, puzzleColumn().MatchString); column >= 0 && len(named) > 1 {
			*t = table{delimiter: delimiter, column: column}
			return
		}
	}
}

// holds tells whether a line is a record of the table. It has to have something
// like a grid in it, so that notes and totals pass as titles.
func (t *table) holds(line string) bool {
	if t.delimiter == 0 || strings.HasPrefix(strings.TrimSpace(line), "#") {
		return false
	}
	fields := splitCSV(line, t.delimiter)
	return len(fields) > max(t.column, 1) && slices.ContainsFunc(fields, func(field string) bool {
		return meantAsPuzzle(field) || roundedNumber().MatchString(field)
	})
}

func (t *table) read(out *output, number int, line string) {
	field := splitCSV(line, t.delimiter)[t.column]
	// A leading apostrophe and ="…" are how spreadsheets keep digits as text.
	field = strings.Trim(field, `'="`)
	grid, cause := readRun(strings.ReplaceAll(field, " ", "")) // a batch's results.csv has spaces between rows
	if roundedNumber().MatchString(field) {
		cause = roundedCause
	}
	if cause != "" {
		out.fail(number, "%s", cause)
		return
	}
	out.grid(number, grid)
}

// splitCSV returns the trimmed fields of a line.
func splitCSV(line string, delimiter rune) []string {
	fields := strings.Split(line, string(delimiter))
	if strings.Contains(line, `"`) {
		reader := csv.NewReader(strings.NewReader(line))
		reader.Comma, reader.LazyQuotes, reader.TrimLeadingSpace = delimiter, true, delimiter != '\t'
		if quoted, err := reader.Read(); err == nil {
			fields = quoted
		}
	}
	for i, field := range fields {
		fields[i] = strings.TrimSpace(field)
	}
	return fields
}
