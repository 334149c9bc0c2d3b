package correction

import (
	"slices"
	"strings"
	"testing"

	"github.com/sudokulens/sudokulens/pipeline"
	"github.com/sudokulens/sudokulens/solver"
)

func blank(t testing.TB, layout solver.Layout, symbols string) pipeline.Outcome {
	t.Helper()
	shape, err := solver.NewShape(layout)
	if err != nil {
		t.Fatal(err)
	}
	o := pipeline.Answer(t.Context(), solver.Puzzle{Shape: shape, Symbols: strings.Fields(symbols), Givens: make(solver.Digits, shape.Cells())})
	o.Index = 1
	return o
}

func corrected(t *testing.T, o pipeline.Outcome, flags Flags) pipeline.Outcome {
	t.Helper()
	written, err := flags.Parse()
	if err == nil {
		o, err = written.Apply(t.Context(), o)
	}
	if err != nil {
		t.Fatal(err)
	}
	return o
}

func TestValuesAreInThePuzzlesSymbols(t *testing.T) {
	const hexadecimal, numbers = "0 1 2 3 4 5 6 7 8 9 A B C D E F", "1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16"
	for _, c := range []struct {
		symbols, value string
		want           int // -1 if it is refused
	}{
		{"", "c", 12}, {"", "12", 12}, {"", "0", 0}, {"", "17", -1},
		{numbers, "16", 16}, {numbers, "G", 16},
		{hexadecimal, "0", 1}, {hexadecimal, "F", 16}, {hexadecimal, ".", 0}, {hexadecimal, "10", -1},
	} {
		o, err := Written{Givens: Cells{{}: c.value}}.Apply(t.Context(), blank(t, solver.Layout{Size: 16}, c.symbols))
		if (err != nil) != (c.want < 0) || err == nil && int(o.Puzzle.Givens[0]) != c.want {
			t.Errorf("%+v: got %d, %v", c, o.Puzzle.Givens[0], err)
		}
	}
}

func TestSetKeepsACellsRole(t *testing.T) {
	o := corrected(t, blank(t, solver.Layout{Size: 4}, ""), Flags{Given: []string{"r1c1=1"}, Entry: []string{"r1c2=2"}})
	o = corrected(t, o, Flags{Set: []string{"r1c1=3,r1c2=4", "r1c3=1"}})
	if givens, entries := o.Puzzle.Givens[:4].String(), o.Puzzle.Entries[:4].String(); givens != "3.1." || entries != ".4.." {
		t.Errorf("got givens %s and entries %s", givens, entries)
	}
}

func TestRulesAndCagesReplaceThoseThatWereRead(t *testing.T) {
	o := corrected(t, blank(t, solver.Layout{Rules: []solver.Rule{solver.Windows}}, ""), Flags{Cage: []string{"3:r1c1,r1c2", "17:r2c1,r2c2", "9:r9c9"}})
	for _, c := range []struct {
		flags Flags
		rules []solver.Rule
		sums  []int
	}{
		{Flags{Rules: []string{"diagonals"}}, []solver.Rule{solver.Diagonals}, []int{3, 17, 9}},
		{Flags{Rules: []string{"none"}}, nil, []int{3, 17, 9}},
		{Flags{Rules: []string{"classic"}}, nil, nil},
		{Flags{Cage: []string{"10:r1c1,r2c1"}}, []solver.Rule{solver.Windows}, []int{10, 9}},
		{Flags{Cage: []string{"0:r9c9"}}, []solver.Rule{solver.Windows}, []int{3, 17}},
	} {
		layout := corrected(t, o, c.flags).Puzzle.Shape.Layout()
		var sums []int
		for _, cage := range layout.Cages {
			sums = append(sums, cage.Sum)
		}
		if !slices.Equal(layout.Rules, c.rules) || !slices.Equal(sums, c.sums) {
			t.Errorf("%+v: got %v and the sums %v", c.flags, layout.Rules, sums)
		}
	}
}

func TestASamuraisCellsAreNamedFromThePickedGrid(t *testing.T) {
	samurai := blank(t, solver.Layout{Rules: []solver.Rule{solver.Samurai}}, "")
	written := Written{Givens: Cells{{Row: 4, Column: 4}: "5"}, Rules: []solver.Rule{NoRules}}.OfGrid(samurai, 3)
	o, err := written.Apply(t.Context(), samurai)
	if err != nil || o.Lines()[2].Givens[40] != 5 || written.String() != " --rules none --given r11c11=5" {
		t.Errorf("got %q, %v", written, err)
	}
}

func TestLaterCorrectionsWin(t *testing.T) {
	first, second := solver.Coord{}, solver.Coord{Column: 1}
	got := Written{Entries: Cells{first: "1", second: "2"}}.Then(Written{Givens: Cells{first: "3"}})
	if got.String() != " --given r1c1=3 --entry r1c2=2" {
		t.Errorf("got %q", got)
	}
}
