package corpus

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/sudokulens/sudokulens/solver"
)

// puzzle returns a grid with 27 givens, right entries in r4, and a wrong one in
// r5c1.
func puzzle() Puzzle {
	var p Puzzle
	for cell := range p.Solution {
		row, column := cell/9, cell%9
		p.Solution[cell] = uint8((3*row+row/3+column)%9 + 1)
	}
	copy(p.Givens[:27], p.Solution[:])
	copy(p.Entries[27:36], p.Solution[27:])
	p.Entries[36] = p.Solution[37]
	return p
}

func TestTally(t *testing.T) {
	hit, miss, nine := Share{1, 1}, Share{0, 1}, Share{0, 9}
	for name, c := range map[string]struct {
		change func(*Reading)
		want   Tally
	}{
		"right":       {func(*Reading) {}, Tally{Exact: hit, Split: hit, Solved: hit, Caught: hit, Blamed: nine}},
		"uncertain":   {func(r *Reading) { r.Status = "uncertain" }, Tally{Exact: hit, Split: hit, Solved: miss, Caught: hit, Blamed: nine}},
		"wrong":       {func(r *Reading) { r.Solution[80]++ }, Tally{Exact: hit, Split: hit, Solved: miss, Caught: hit, Blamed: nine, Wrong: 1}},
		"lost entry":  {func(r *Reading) { r.Entries[27] = 0 }, Tally{Exact: miss, Split: miss, Solved: hit, Caught: hit, Blamed: nine}},
		"not split":   {func(r *Reading) { r.Givens[27] = r.Entries[27] }, Tally{Exact: hit, Split: miss, Solved: hit, Caught: hit, Blamed: nine}},
		"blames r4c1": {func(r *Reading) { r.Mistakes[0] = 27 }, Tally{Exact: hit, Split: hit, Solved: hit, Caught: miss, Blamed: Share{1, 9}}},
		"no grid":     {func(r *Reading) { *r = Reading{Status: "no_grid"} }, Tally{Exact: miss, Split: miss, Solved: miss, Caught: miss, Blamed: nine}},
		"ghost":       {func(r *Reading) { *r = Reading{Status: "many_solutions"} }, Tally{Exact: miss, Split: miss, Solved: miss, Caught: miss, Blamed: nine, Ghosts: 1}},
	} {
		reading := Reading{Puzzle: puzzle(), Status: "solved", Mistakes: []solver.Cell{36}}
		c.change(&reading)
		var got Tally
		misses := got.Add(Label{Puzzles: []Puzzle{puzzle()}}, []Reading{reading})
		if c.want.Files = 1; got != c.want || (len(misses) == 0) != (name == "right") {
			t.Errorf("%s: got %+v with notes %q, want %+v", name, got, misses, c.want)
		}
	}
}

func TestUnlabelledGrids(t *testing.T) {
	var tally Tally
	tally.Add(Label{}, []Reading{{Puzzle: puzzle(), Status: "filled"}})
	tally.Add(Label{}, []Reading{{Puzzle: puzzle(), Status: "solved"}})
	tally.Add(Label{}, nil)
	if want := (Tally{Files: 3, Wrong: 1, Died: 1}); tally != want {
		t.Errorf("got %+v, want %+v", tally, want)
	}
}

// The shipped weights were trained on the other side of exactly this split.
func TestHeldOutIsAFixedFifth(t *testing.T) {
	held := 0
	for i := range 1000 {
		p := Puzzle{Solution: solver.Grid{uint8(i % 10), uint8(i / 10 % 10), uint8(i / 100)}}
		if (Label{Puzzles: []Puzzle{p}}).HeldOut() {
			held++
		}
	}
	if want := 184; held != want {
		t.Errorf("%d of 1000 are held out, want %d", held, want)
	}
}

func TestLoad(t *testing.T) {
	const two = "\ufeff{\"file\": \"a/1.jpg\"}\r\n\r\n{\"file\": \"2.jpg\", \"license\": \"MIT\"}"
	for _, c := range []struct {
		text, sets, problem string
		labels              int
	}{
		{text: two, labels: 2},
		{text: two, sets: "a", labels: 1},
		{text: two, sets: "a b", problem: `no set "b"`},
		{text: two + "\n{}", problem: ":4: the line names no file"},
		{text: `{"file": "x", "puzzles": [{"givens": "123"}]}`, problem: ":1: "},
		{text: "", problem: "no labels"},
	} {
		dir := t.TempDir()
		if err := os.WriteFile(filepath.Join(dir, LabelFile), []byte(c.text), 0o600); err != nil {
			t.Fatal(err)
		}
		labels, err := Load(dir, strings.Fields(c.sets))
		if len(labels) != c.labels || (err == nil) != (c.problem == "") || err != nil && !strings.Contains(err.Error(), c.problem) {
			t.Errorf("%q, sets %q: %d labels and error %v, want %d and %q", c.text, c.sets, len(labels), err, c.labels, c.problem)
		}
	}
}
