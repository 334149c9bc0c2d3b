package main

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/sudokulens/sudokulens/internal/coach"
	"github.com/sudokulens/sudokulens/internal/exit"
	"github.com/sudokulens/sudokulens/internal/report"
	"github.com/sudokulens/sudokulens/internal/terminal"
	"github.com/sudokulens/sudokulens/internal/textformat"
	"github.com/sudokulens/sudokulens/pipeline"
	"github.com/sudokulens/sudokulens/solver"
)

// coaching is one run of check, hint or explain, which take their input and
// their destination as solve does.
type coaching struct {
	working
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
	a.addInputFlags(command, &c.flags)
	return command
}

func (c *coaching) run(command *cobra.Command, names []string) (err error) {
	if command.Flags().Changed("entries") {
		if c.entries, err = parseEntries(c.entriesFlag); err != nil {
			return exit.Errorf(exit.Usage, "--entries: %w", err)
		}
	}
	if err := c.prepare(command, names); err != nil {
		return err
	}
	if c.request.One = c.entries != nil; c.request.One {
		c.command += " --entries " + c.entries.String()
	}
	code, err := c.each(command.Context(), names, c.coach)
	if err != nil {
		return err
	}
	return exit.Silent(max(code, c.code))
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

// coach prints advice for each outcome, and has the page drawn with the advice
// in place of the answer.
func (c *coaching) coach(page *pipeline.Contents) (err error) {
	for i, o := range page.Withheld {
		page.Withheld[i] = c.advise(o.Result()).Outcome()
	}
	several := c.printed || len(page.Outcomes) > 1 || c.request.Grid > 0 || page.Number > 0 && c.printer.Several
	for i, o := range page.Outcomes {
		result := o.Result()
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
		page.Outcomes[i] = advice.Outcome()
	}
	return nil
}

func (c *coaching) printAdvice(advice coach.Advice, several bool) error {
	o := advice.Outcome()
	if !o.HasPuzzle() {
		return c.printer.Print(o)
	}
	c.code = max(c.code, report.CodeFor(advice.Status))
	var text strings.Builder
	switch c.settings.Format {
	case "json":
		if err := report.WriteJSON(&text, advice); err != nil {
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
		fmt.Fprintf(&text, "%s:\n", terminal.Safe(report.Place(o)))
	}
	if err := c.print(text.String() + advice.Page(c.style())); err != nil {
		return err
	}
	retry := c.retry(o)
	retry.Several, retry.Discreet = several, true
	if sentence, line := retry.Advise(o); line != "" {
		fmt.Fprintf(c.stderr, "%s:\n  %s\n", sentence, terminal.Safe(line))
	}
	return nil
}
