package main

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/sudokulens/sudokulens/internal/coach"
	"github.com/sudokulens/sudokulens/internal/exit"
	"github.com/sudokulens/sudokulens/internal/input"
	"github.com/sudokulens/sudokulens/internal/output"
	"github.com/sudokulens/sudokulens/internal/terminal"
	"github.com/sudokulens/sudokulens/internal/textformat"
	"github.com/sudokulens/sudokulens/pipeline"
	"github.com/sudokulens/sudokulens/solver"
)

// coaching is one run of check, hint or explain, which take their input and
// their destination as solve does.
type coaching struct {
	solving
	advise func(pipeline.Result) coach.Advice
	judges bool // whether a mistake sets the exit code

	entriesFlag string
	entries     *solver.Grid
	printed     bool
	code        exit.Code
}

func (a *app) checkCommand() *cobra.Command {
	return a.coachingCommand(&coaching{advise: coach.Check, judges: true}, "-checked", &cobra.Command{
		Use:   "check INPUT",
		Short: "Say which of your entries are wrong, without the answers",
		Long: `Name the wrong entries of a puzzle that you have started, and ring them on the
picture, without saying what belongs there. Exit with 1 if there is a mistake.`,
		Example: `  sudokulens check photo.jpg -o checked.jpg
  sudokulens check puzzle.txt --entries "$(cat mine.txt)"`,
	})
}

func (a *app) hintCommand() *cobra.Command {
	var reveal bool
	hint := func(result pipeline.Result) coach.Advice { return coach.Hint(result, reveal) }
	command := a.coachingCommand(&coaching{advise: hint}, "-hint", &cobra.Command{
		Use:   "hint INPUT",
		Short: "Point at the easiest next step",
		Long: `Point at a mistake, if there is one, or else at the easiest next step from
where you stand: where to look, and which technique applies.`,
		Example: `  sudokulens hint photo.jpg -o hint.jpg
  sudokulens hint photo.jpg --reveal`,
	})
	command.Flags().BoolVar(&reveal, "reveal", false, "give the digit and the reasoning as well")
	return command
}

func (a *app) explainCommand() *cobra.Command {
	return a.coachingCommand(&coaching{advise: coach.Explain}, "-explained", &cobra.Command{
		Use:   "explain INPUT",
		Short: "Give the whole solution step by step, and the difficulty",
		Long: `Give the steps from the givens to the solution, each the easiest at its turn,
and grade the puzzle by the hardest technique that it needs.`,
		Example: `  sudokulens explain photo.jpg
  sudokulens explain puzzles.txt --format line`,
	})
}

func (a *app) coachingCommand(c *coaching, suffix string, command *cobra.Command) *cobra.Command {
	c.app, c.suffix = a, suffix
	command.Args, command.RunE = cobra.MatchAll(needs(anInput), oneInputAtMost), c.run
	command.Long += "\n\nAn INPUT is anything that solve takes."
	command.Flags().StringVarP(&c.out, "output", "o", "", "draw into `PATH`: a picture, a folder or a .pdf")
	command.Flags().StringVar(&c.entriesFlag, "entries", "", "your own digits, as 81 `CHARACTERS` with . for a blank")
	addFormatFlags(command)
	c.flags.addTo(command)
	return command
}

func (c *coaching) run(command *cobra.Command, names []string) (err error) {
	ctx := command.Context()
	if command.Flags().Changed("entries") {
		if c.entries, err = parseEntries(c.entriesFlag); err != nil {
			return exit.Errorf(exit.Usage, "--entries: %w", err)
		}
	}
	if err := c.prepareRun(command, names); err != nil {
		return err
	}
	// An advised command line must not be one that spoils the puzzle.
	c.printer.Command = strings.Replace(c.printer.Command, "solve", command.Name(), 1)
	if c.request.One = c.entries != nil; c.request.One {
		c.printer.Command += " --entries " + c.entries.String()
	}
	opener, err := c.newOpener()
	if err != nil {
		return err
	}
	defer opener.Reader.Close()
	in := opener.Open(ctx, names[0])
	defer in.Close()
	if c.destination == nil {
		err = c.coach(ctx, in, func(pipeline.Page) error { return nil })
	} else {
		err = c.coachAndDraw(ctx, in)
	}
	if err != nil {
		return outputError(err)
	}
	return exit.Silent(max(c.code, c.printer.Code()))
}

// parseEntries reads one grid, in any form that a puzzle may have.
func parseEntries(text string) (entries *solver.Grid, err error) {
	if grid, err := solver.ParseGrid(text); err == nil {
		return &grid, nil
	}
	for puzzle, err := range textformat.Read(strings.NewReader(text)) {
		syntax, malformed := errors.AsType[*textformat.SyntaxError](err)
		switch {
		case malformed:
			return nil, errors.New(syntax.Cause)
		case err != nil || entries != nil || !puzzle.Shape.IsClassic():
			return nil, errors.New("give one grid: 81 characters, with . for a blank")
		}
		entries = (*solver.Grid)(puzzle.Givens)
	}
	return entries, nil
}

func (c *coaching) coachAndDraw(ctx context.Context, in *input.Input) error {
	defer c.destination.Discard()
	if err := c.destination.Begin(ctx, in, c.request); err != nil {
		return err
	}
	if err := c.coach(ctx, in, c.destination.Add); err != nil {
		return err
	}
	if err := c.destination.End(ctx); err != nil {
		return err
	}
	written, err := c.destination.Commit(ctx)
	if err == nil && !written {
		c.warn("there is no grid to draw, so nothing was written to %s", c.out)
	}
	return err
}

// coach prints advice for each result, and has each page drawn with the advice
// in place of the answer.
func (c *coaching) coach(ctx context.Context, in *input.Input, draw func(pipeline.Page) error) error {
	several := c.request.Grid > 0 || in.Document != nil && in.Document.Pages() > 1
	for page, err := range in.Pages(ctx, c.request) {
		if err != nil {
			return err
		}
		several = several || len(page.Results) > 1 || c.printed
		for i, result := range page.Results {
			if c.entries != nil {
				if result, err = coach.WithEntries(result, *c.entries); err != nil {
					return exit.Errorf(exit.Usage, "--entries: %w", err)
				}
			}
			advice := c.advise(result)
			if c.judges && (len(advice.Mistakes) > 0 || result.Solution == nil) {
				c.code = exit.Unsolved
			}
			if err := c.printAdvice(advice, several); err != nil {
				return err
			}
			page.Results[i] = advice.Result
		}
		if err := draw(page); err != nil {
			return err
		}
	}
	return nil
}

func (c *coaching) printAdvice(advice coach.Advice, several bool) error {
	if advice.Givens == nil {
		return c.printer.Print(advice.Result)
	}
	c.code = max(c.code, output.CodeFor(advice.Status))
	var text strings.Builder
	switch c.settings.Format {
	case "json":
		if err := output.WriteJSON(&text, advice); err != nil {
			return err
		}
		return c.print(text.String())
	case "line":
		return c.print(terminal.Safe(advice.Line()) + "\n")
	}
	if c.printed {
		text.WriteString("\n")
	}
	if c.printed = true; several {
		fmt.Fprintf(&text, "%s:\n", terminal.Safe(output.Place(advice.Result)))
	}
	if err := c.print(text.String() + advice.Page(c.style())); err != nil {
		return err
	}
	// For a contradiction, solve proposes the digit that mends it. Here that could
	// be the answer to a wrong entry that was taken for a given.
	if advice.Status == pipeline.NoSolution {
		advice.Status = pipeline.Uncertain
	}
	if sentence, line := c.printer.Correction(advice.Result, several); line != "" {
		fmt.Fprintf(c.stderr, "%s:\n  %s\n", sentence, terminal.Safe(line))
	}
	return nil
}
