package coach

import (
	"encoding/json"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/sudokulens/sudokulens/overlay"
	"github.com/sudokulens/sudokulens/pipeline"
	"github.com/sudokulens/sudokulens/solver"
)

// The example's first row is 681957342, of which .8..5734. is given.
const example = ".8..5734.5...4..6....3..5.......6.7.2.......1.1.5.......7..4....4..3...9.5687..2."

// played returns the example with entries from its first cell on.
func played(t *testing.T, entries string) pipeline.Result {
	t.Helper()
	givens, err := solver.ParseGrid(example)
	if err != nil {
		t.Fatal(err)
	}
	grid, err := solver.ParseGrid(entries + strings.Repeat(".", 81-len(entries)))
	if err != nil {
		t.Fatal(err)
	}
	return pipeline.Solve(givens, grid)
}

func TestCheckVerdicts(t *testing.T) {
	unsureEntry, unsureGiven := played(t, "9.2"), played(t, "9.1")
	unsureEntry.Doubtful = []solver.Cell{0}
	unsureGiven.Status, unsureGiven.Doubtful = pipeline.Uncertain, []solver.Cell{1}
	for _, test := range []struct {
		result   pipeline.Result
		mistakes []solver.Cell
		message  string
	}{
		{played(t, ""), nil, "There are no entries to check."},
		{played(t, "6.1"), nil, "No mistake among 2 entries; 53 cells to go."},
		{played(t, "9.1"), []solver.Cell{0}, "1 mistake among 2 entries: r1c1."},
		{played(t, played(t, "").Solution.String()), nil, finished},
		{unsureEntry, []solver.Cell{2}, "1 mistake among 2 entries: r1c3. Unsure, so not judged: r1c1."},
		{unsureGiven, nil, "No sure mistake among 2 entries. Unsure, so not judged: r1c1."},
	} {
		advice := Check(test.result)
		if advice.Message != test.message || !slices.Equal(advice.Mistakes, test.mistakes) {
			t.Errorf("got %v, %q; want %v, %q", advice.Mistakes, advice.Message, test.mistakes, test.message)
		}
		for cell := range solver.Cell(81) {
			if ringed := advice.Drawing[cell].Outline == overlay.Ring; ringed != slices.Contains(test.mistakes, cell) {
				t.Errorf("%q: %v ringed: %v", test.message, cell, ringed)
			}
		}
	}
}

// counts matches every number that advice may hold without revealing a digit.
var counts = regexp.MustCompile(`r\dc\d|(box|row|column) \d|\d+ (mistake|entr|cell|step)|"(givens|entries)":"[.\d]+"`)

func TestNothingIsSpoiled(t *testing.T) {
	// This one needs eliminations and trials on the way.
	hard, err := solver.ParseGrid("8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..")
	if err != nil {
		t.Fatal(err)
	}
	results := []pipeline.Result{played(t, ""), played(t, "9.2"), pipeline.Solve(solver.Grid{}, solver.Grid{})}
	var entries solver.Grid
	for _, step := range solver.Explain(hard) {
		results = append(results, pipeline.Solve(hard, entries))
		for _, c := range step.Places {
			entries[c.Cell] = c.Digit
		}
	}
	for _, result := range results {
		for _, advice := range []Advice{Check(result), Hint(result, false)} {
			line, err := json.Marshal(advice)
			if err != nil {
				t.Fatal(err)
			}
			if strings.ContainsAny(counts.ReplaceAllString(string(line), ""), "123456789") {
				t.Fatalf("a digit shows in %s", line)
			}
			for cell, mark := range advice.Drawing {
				if mark.Digit != 0 || mark.Note != 0 {
					t.Fatalf("%v is drawn as %+v for %s", solver.Cell(cell), mark, line)
				}
			}
		}
	}
}

func TestRevealedHintsFinishThePuzzle(t *testing.T) {
	result := played(t, "9.2")
	for range 81 {
		advice := Hint(result, true)
		if advice.Hint == nil {
			break
		}
		if mistake := advice.Hint.Technique == "mistake"; mistake != (len(result.Mistakes) > 0) {
			t.Fatalf("with mistakes %v the hint is %+v", result.Mistakes, advice.Hint)
		}
		placed, entries := advice.Hint.Places[0], *result.Entries
		mark := advice.Drawing[placed.Cell]
		if placed.Digit != result.Solution[placed.Cell] || mark.Shade != overlay.Focus || max(mark.Digit, mark.Note) != placed.Digit {
			t.Fatalf("hint %+v, drawn as %+v", advice.Hint, mark)
		}
		entries[placed.Cell] = placed.Digit
		result = pipeline.Solve(*result.Givens, entries)
	}
	if message := Check(result).Message; message != finished {
		t.Errorf("after every hint: %s", message)
	}
}

func TestARevealedMistakeNamesItsClash(t *testing.T) {
	want := "r1c1 is 6, not 8: it clashes with the 8 in r1c2."
	if got := Hint(played(t, "8"), true).Hint.Text; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestTypedEntriesReplaceWhatWasRead(t *testing.T) {
	read := played(t, "9.1")
	read.Status, read.Doubtful = pipeline.Uncertain, []solver.Cell{1, 2}
	result, err := WithEntries(read, solver.Grid{6, 8, 2})
	if err != nil || result.Status != pipeline.Uncertain ||
		!slices.Equal(result.Mistakes, []solver.Cell{2}) || !slices.Equal(result.Doubtful, []solver.Cell{1}) {
		t.Errorf("got %+v, %v", result, err)
	}
}
