package batch

import (
	"context"
	_ "embed"
	"fmt"
	"html/template"
	"io"
	"iter"
	"net/url"
	"slices"
	"strings"

	"github.com/sudokulens/sudokulens/internal/plural"
	"github.com/sudokulens/sudokulens/internal/report"
	"github.com/sudokulens/sudokulens/internal/terminal"
	"github.com/sudokulens/sudokulens/pipeline"
	"github.com/sudokulens/sudokulens/solver"
)

//go:embed report.html
var reportTemplate string

// A browser lays out only the groups that are open, which keeps a long report
// quick without any script.
const cardsInGroup, rowsInGroup = 50, 500

type group struct {
	First, Last int // from 1
	Items       []item
}

// item is an entry as the report shows it.
type item struct {
	Place, Status, Class, Difficulty, Message string
	Link, Crop                                template.URL
	Board                                     template.HTML
	Doubtful, Conflicts, Repeat               string
	Advice, Command                           string
}

type tile struct {
	Count       int
	Name, Class string
}

func (l *listing) writeReport(ctx context.Context, out io.Writer) error {
	page, err := template.New("report").Parse(reportTemplate)
	if err != nil {
		return err
	}
	var tiles []tile
	for _, s := range statusNames {
		if count := l.totals.Statuses[s.status]; count > 0 || s.status == pipeline.Solved {
			tiles = append(tiles, tile{count, s.name, string(s.status)})
		}
	}
	is := func(statuses ...pipeline.Status) func(entry) bool {
		return func(e entry) bool { return slices.Contains(statuses, e.Status) }
	}
	return page.Execute(out, map[string]any{
		"Totals": l.totals, "Tiles": tiles, "Cell": cropCell,
		"Extent": fmt.Sprintf("%s on %s in %s", plural.Count(l.totals.Puzzles, "puzzle"), plural.Count(l.totals.Pages, "page"), plural.Count(l.totals.Files, "file")),
		"Cards":  l.groups(ctx, cardsInGroup, is(pipeline.Uncertain), is(pipeline.NoSolution, pipeline.ManySolutions), is(pipeline.Error)),
		"Sure":   l.totals.Statuses[pipeline.Solved] + l.totals.Statuses[pipeline.Filled],
		"Rows":   l.groups(ctx, rowsInGroup, is(pipeline.Solved, pipeline.Filled)),
		"Blank":  l.totals.Statuses[pipeline.NoGrid],
		"Blanks": l.groups(ctx, rowsInGroup, is(pipeline.NoGrid)),
	})
}

// groups yields the entries of each kind in turn.
func (l *listing) groups(ctx context.Context, size int, kinds ...func(entry) bool) iter.Seq[group] {
	return func(yield func(group) bool) {
		current := group{First: 1}
		for _, wanted := range kinds {
			for e := range l.entries(ctx) {
				if !wanted(e) {
					continue
				}
				current.Items = append(current.Items, itemOf(e))
				if current.Last++; len(current.Items) < size {
					continue
				}
				if !yield(current) {
					return
				}
				current = group{First: current.Last + 1, Last: current.Last}
			}
		}
		if len(current.Items) > 0 {
			yield(current)
		}
	}
}

func itemOf(e entry) item {
	several := e.rec.Pages > 1 || len(e.rec.Results) > 1
	it := item{
		Place: terminal.Safe(report.PlaceAmong(e.Outcome(), e.rec.Pages)), Status: report.StatusWords(e.Status), Class: string(e.Status),
		Difficulty: e.difficulty(), Message: terminal.Safe(e.Message), Link: linkTo(e.rec.pagePath(e.Page)),
		Doubtful: cellList(e.Doubtful), Conflicts: cellList(e.Conflicts),
	}
	if _, isPDF := e.rec.Drawn[0]; isPDF && e.Page > 0 {
		it.Link += template.URL(fmt.Sprintf("#page=%d", e.Page))
	}
	switch {
	case e.sameAs != "":
		it.Repeat = "same puzzle as " + terminal.Safe(e.sameAs)
	case e.repeats > 0:
		it.Repeat = fmt.Sprintf("found %d times", e.repeats+1)
	}
	if hasCrop(e.Result) {
		it.Crop, it.Board = linkTo(e.rec.cropPath(e.Result)), boardHTML(e.Result)
		e.Source = string(e.rec.Path) // so that the command works from any folder
		it.Advice, it.Command = report.Retry{Command: "sudokulens solve", Several: several}.Advise(e.Outcome())
	}
	return it
}

// linkTo escapes a path within the output folder.
func linkTo(path string) template.URL {
	parts := strings.Split(path, "/")
	for i, part := range parts {
		parts[i] = url.PathEscape(part)
	}
	return template.URL(strings.Join(parts, "/"))
}

// boardHTML sets a reading as nine lines of text, which the style sheet spaces
// into cells. An element for each cell would make a long report slow.
func boardHTML(result pipeline.Result) template.HTML {
	board := report.BoardOf(result.Outcome())
	if result.Entries != nil {
		board.Entries = result.Entries[:]
	}
	var html strings.Builder
	for cell := range solver.Cell(81) {
		text := " "
		if digit := board.Givens[cell]; digit != 0 {
			text = fmt.Sprint(digit)
		} else if digit := board.Entries[cell]; digit != 0 {
			text = fmt.Sprintf("<i>%d</i>", digit)
		}
		switch board.Marks[int(cell)] {
		case terminal.Wrong:
			text = `<b class="wrong">` + text + "</b>"
		case terminal.Doubtful, terminal.Repaired:
			text = "<b>" + text + "</b>"
		}
		if html.WriteString(text); cell.Column() == 8 && cell.Row() < 8 {
			html.WriteString("\n")
		}
	}
	return template.HTML(html.String())
}
