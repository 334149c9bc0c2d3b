package correction

import (
	"context"
	"strings"
	"testing"
	"time"

	"github.com/sudokulens/sudokulens/pipeline"
	"github.com/sudokulens/sudokulens/solver"
)

// flagsIn takes flags as String writes them, or with spaces in their values.
func flagsIn(line string) (f Flags) {
	lists := map[string]*[]string{"set": &f.Set, "given": &f.Given, "entry": &f.Entry, "cage": &f.Cage, "rules": &f.Rules}
	for flag := range strings.SplitSeq(line, " --") {
		if name, value, _ := strings.Cut(flag, " "); lists[name] != nil {
			*lists[name] = append(*lists[name], value)
		}
	}
	return f
}

func FuzzFlags(f *testing.F) {
	f.Add(" --set r1c1=3, R2C2 = 0 --given r1c2=. --entry r4c4=4")
	f.Add(" --cage 3:r1c1,r1c2 --cage 0:r2c1 --rules diagonals,windows")
	f.Add(" --given r21c21=9 --given r16c16=G --rules classic --rules samurai")
	boards := []pipeline.Outcome{
		blank(f, solver.Layout{Size: 4}, ""), blank(f, solver.Layout{}, ""), blank(f, solver.Layout{Rules: []solver.Rule{solver.Samurai}}, ""),
	}
	f.Fuzz(func(t *testing.T, line string) {
		written, err := flagsIn(line).Parse()
		if err != nil {
			return
		}
		if again, err := flagsIn(written.String()).Parse(); err != nil || again.String() != written.String() {
			t.Errorf("%q reads back as %q, %v", written, again, err)
		}
		ctx, cancel := context.WithTimeout(t.Context(), time.Second) // some cages are hard to refute
		defer cancel()
		for _, board := range boards {
			if o, err := written.OfGrid(board, 3).Apply(ctx, board); err == nil && o.HasPuzzle() && o.Puzzle.Check() != nil {
				t.Errorf("%q leaves no puzzle: %v", written, o.Puzzle.Check())
			}
		}
	})
}
