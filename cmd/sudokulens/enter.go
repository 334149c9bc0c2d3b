package main

import (
	"context"
	"io"
	"os"

	"github.com/spf13/cobra"

	"github.com/sudokulens/sudokulens/internal/enter"
	"github.com/sudokulens/sudokulens/internal/exit"
	"github.com/sudokulens/sudokulens/internal/job"
	"github.com/sudokulens/sudokulens/internal/report"
	"github.com/sudokulens/sudokulens/internal/terminal"
	"github.com/sudokulens/sudokulens/pipeline"
)

func (a *app) enterCommand() *cobra.Command {
	var flags inputFlags
	command := &cobra.Command{
		Use:   "enter [INPUT]",
		Short: "Type a puzzle on a live board in the terminal",
		Long: `Type or paste a puzzle on a live board, see its solution and save it.

With an INPUT, such as a picture, the board starts from what was read, and
doubtful cells are marked. The keys are shown under the board.`,
		Example: `  sudokulens enter
  sudokulens enter photo.jpg`,
		Args: oneInputAtMost,
		RunE: func(command *cobra.Command, names []string) error {
			request, err := a.request(command, &flags)
			if err != nil {
				return err
			}
			return a.enter(command.Context(), names, request)
		},
	}
	a.addInputFlags(command, &flags)
	return command
}

func (a *app) enter(ctx context.Context, names []string, request job.Request) (err error) {
	options := enter.Options{Screen: a.stdout, SolutionsPath: a.settings.Solutions}
	options.Keyboard, _ = a.stdin.(*os.File)
	if len(names) == 1 && names[0] == job.Stdin && !terminal.Is(a.stdin) {
		if tty, err := os.Open("/dev/tty"); err == nil {
			defer tty.Close()
			options.Keyboard = tty
		}
	}
	if !terminal.Is(options.Screen) {
		options.Screen = a.stderr
	}
	if options.Keyboard == nil || !terminal.Is(options.Keyboard) || !terminal.Is(options.Screen) || os.Getenv("TERM") == "dumb" {
		return exit.Errorf(exit.Unavailable, `enter needs a terminal: for a file or a pipe, use "sudokulens solve"`)
	}
	options.Style = terminal.StyleOf(options.Screen, a.settings.Color)
	if len(names) == 1 {
		if options.Start, err = a.startingBoard(ctx, names[0], request); err != nil {
			return err
		}
	}
	a.stopsItself.Store(true) // it has the terminal to restore
	result, err := enter.Run(ctx, options)
	if err != nil || result == nil {
		return exit.With(exit.Unavailable, err)
	}
	// The board's screen is gone, so the last result is printed where it stays.
	if err := report.NewPrinter(a.stdout, io.Discard, a.settings.Format, a.style()).Print(result.Outcome()); err != nil {
		return err
	}
	return exit.Silent(report.CodeFor(result.Status))
}

func (a *app) startingBoard(ctx context.Context, name string, request job.Request) (*pipeline.Result, error) {
	opener, err := a.newOpener()
	if err != nil {
		return nil, err
	}
	defer opener.Reader.Close()
	in := opener.Open(ctx, name)
	defer in.Close()
	o, err := in.One(ctx, request)
	if o.Status == "" {
		return nil, err
	}
	if !o.HasPuzzle() {
		code := exit.CodeOf(err, exit.BadInput)
		return nil, exit.Errorf(max(code, report.CodeFor(o.Status)), "%s: %s", report.Place(o), o.Message)
	}
	return new(o.Result()), err
}
