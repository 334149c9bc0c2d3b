package main

import (
	"strings"

	"github.com/sudokulens/sudokulens/internal/exit"
	"github.com/sudokulens/sudokulens/internal/output"
	"github.com/sudokulens/sudokulens/internal/textformat"
	"github.com/sudokulens/sudokulens/pipeline"
	"github.com/sudokulens/sudokulens/solver"
)

// saver appends the sure solutions of a run to the solutions file, for --save.
// A nil saver does nothing.
type saver struct {
	path, name     string
	pending        []solver.Puzzle
	saved, skipped int
}

func (a *app) newSaver(name string, inputs []string) (*saver, error) {
	path := a.settings.Solutions
	switch {
	case strings.TrimSpace(name) == "":
		return nil, exit.Errorf(exit.Usage, "--save needs a name")
	case output.StatInputs(inputs, a.stdin).Has(path):
		return nil, exit.Errorf(exit.Usage, "--save would add to %s, which is an input", path)
	}
	return &saver{path: path, name: name}, exit.With(exit.Output, textformat.CheckSave(path))
}

func (s *saver) add(result pipeline.Result) error {
	const most = 1000 // each flush waits for the disk, which a long list cannot do for every puzzle
	switch {
	case s == nil:
	case output.CodeFor(result.Status) != exit.OK || result.Solution == nil:
		s.skipped++
	default:
		if s.pending = append(s.pending, solver.ClassicPuzzle(*result.Solution, solver.Grid{})); len(s.pending) == most {
			return s.flush()
		}
	}
	return nil
}

func (s *saver) flush() error {
	if s == nil || len(s.pending) == 0 {
		return nil
	}
	err := textformat.Save(s.path, s.name, s.pending...)
	s.saved, s.pending = s.saved+len(s.pending), s.pending[:0]
	return exit.With(exit.Output, err)
}

func (s *saver) report(say func(format string, args ...any)) {
	switch {
	case s == nil:
	case s.saved == 0:
		say("nothing was saved, as there is no sure solution")
	case s.skipped > 0:
		say("saved %d of %d in %s: the others have no sure solution", s.saved, s.saved+s.skipped, s.path)
	default:
		say("saved in %s", s.path)
	}
}
