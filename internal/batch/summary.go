package batch

import (
	"fmt"
	"path/filepath"
	"strings"
	"time"

	"github.com/sudokulens/sudokulens/internal/exit"
	"github.com/sudokulens/sudokulens/internal/plural"
	"github.com/sudokulens/sudokulens/internal/report"
	"github.com/sudokulens/sudokulens/internal/terminal"
	"github.com/sudokulens/sudokulens/pipeline"
)

// Totals count what an output folder holds.
type Totals struct {
	Files, Pages, BlankPages int
	Puzzles, Repeats         int
	ToLookAt                 int
	Statuses                 map[pipeline.Status]int
}

// Summary tells what a run did, and what its folder now holds.
type Summary struct {
	Totals
	Read, Unchanged, Skipped int // files
	Gone                     int // files of earlier runs that have been removed
	Took                     time.Duration
	Code                     exit.Code // of this run's inputs
}

// statusNames lists the statuses that are counted, in order.
var statusNames = []struct {
	status pipeline.Status
	name   string
}{
	{pipeline.Solved, "solved"}, {pipeline.Filled, "already filled"}, {pipeline.Uncertain, "uncertain"},
	{pipeline.NoSolution, "without a solution"}, {pipeline.ManySolutions, "with many solutions"}, {pipeline.Error, "unreadable"},
}

func (t *Totals) add(rec *record) {
	if t.Statuses == nil {
		t.Statuses = map[pipeline.Status]int{}
	}
	occupied := map[int]bool{}
	for _, result := range rec.Results {
		t.Statuses[result.Status]++
		if result.Status != pipeline.NoGrid && result.Page > 0 {
			occupied[result.Page] = true
		}
		if result.Givens != nil {
			t.Puzzles++
		}
		if needsLook(result) {
			t.ToLookAt++
		}
	}
	t.Files++
	t.Pages += rec.Pages
	t.BlankPages += rec.Pages - len(occupied)
}

// outcomes returns the like of "3 solved, 1 uncertain".
func (t *Totals) outcomes() string {
	var parts []string
	for _, s := range statusNames {
		if count := t.Statuses[s.status]; count > 0 {
			parts = append(parts, fmt.Sprintf("%d %s", count, s.name))
		}
	}
	if len(parts) == 0 {
		return "no puzzle"
	}
	return strings.Join(parts, ", ")
}

// Text returns the closing lines for a run into the folder out.
func (s Summary) Text(out string) string {
	var text strings.Builder
	if s.Took > 0 {
		fmt.Fprintf(&text, "Read %s in %v; %d unchanged, %d skipped.\n", plural.Count(s.Read, "file"), s.Took.Round(100*time.Millisecond), s.Unchanged, s.Skipped)
	}
	if s.Gone > 0 {
		fmt.Fprintf(&text, "%s of earlier runs no longer there: left out of the results, with the solved pages kept.\n", plural.Count(s.Gone, "file"))
	}
	fmt.Fprintf(&text, "%s, %s (%d without a puzzle): %s.\n", plural.Count(s.Files, "file"), plural.Count(s.Pages, "page"), s.BlankPages, s.outcomes())
	if s.Repeats > 0 {
		fmt.Fprintf(&text, "%s found more than once.\n", plural.Count(s.Repeats, "puzzle"))
	}
	path := terminal.Safe(filepath.Join(out, reportFile))
	if s.ToLookAt > 0 {
		fmt.Fprintf(&text, "%d to look at: %s\n", s.ToLookAt, path)
	} else {
		fmt.Fprintf(&text, "Report: %s\n", path)
	}
	return text.String()
}

// code is the exit code of all the results.
func (t *Totals) code() (code exit.Code) {
	for status := range t.Statuses {
		if status != pipeline.NoGrid {
			code = max(code, report.CodeFor(status))
		}
	}
	return code
}
