package batch

import (
	"context"
	"encoding/csv"
	"fmt"
	"io"
	"strconv"
	"strings"
	"unicode"

	"github.com/sudokulens/sudokulens/solver"
)

// csvColumns may gain more at the end.
var csvColumns = []string{
	"source", "page", "index", "status", "difficulty", "givens", "entries", "solution",
	"repairs", "doubtful", "conflicts", "mistakes", "same_as", "output", "message",
}

func (l *listing) writeCSV(ctx context.Context, out io.Writer) error {
	// Without the mark, Excel takes UTF-8 for a legacy encoding.
	if _, err := io.WriteString(out, "\ufeff"); err != nil {
		return err
	}
	table := csv.NewWriter(out)
	table.UseCRLF = true
	_ = table.Write(csvColumns) // the table keeps any error
	for e := range l.entries(ctx) {
		var repairs []string
		for _, repair := range e.Repairs {
			repairs = append(repairs, fmt.Sprintf("%s:%d>%d", repair.Cell, repair.Read, repair.Used))
		}
		_ = table.Write([]string{
			asText(e.Source), ordinal(e.Page), ordinal(e.Index), string(e.Status), e.difficulty(),
			byRows(e.Givens), byRows(e.Entries), byRows(e.Solution),
			strings.Join(repairs, " "), cellList(e.Doubtful), cellList(e.Conflicts), cellList(e.Mistakes),
			asText(e.sameAs), asText(e.rec.pagePath(e.Page)), asText(e.Message),
		})
	}
	table.Flush()
	return table.Error()
}

// asText keeps a spreadsheet from taking text for a formula, a number or a date.
func asText(text string) string {
	text = strings.ToValidUTF8(text, "\ufffd")
	start := strings.TrimLeftFunc(text, unicode.IsSpace)
	_, notNumber := strconv.ParseFloat(start, 64)
	if start != "" && (strings.ContainsAny(start[:1], "=+-@") || notNumber == nil || !strings.ContainsFunc(start, unicode.IsLetter)) {
		return "'" + text
	}
	return text
}

// byRows parts the rows with spaces: a spreadsheet would round 81 digits to 15.
func byRows(grid *solver.Grid) string {
	if grid == nil {
		return ""
	}
	text, rows := grid.String(), make([]string, 9)
	for i := range rows {
		rows[i] = text[9*i : 9*i+9]
	}
	return strings.Join(rows, " ")
}

func ordinal(number int) string {
	if number == 0 {
		return ""
	}
	return strconv.Itoa(number)
}

func cellList(cells []solver.Cell) string { return strings.Trim(fmt.Sprint(cells), "[]") }
