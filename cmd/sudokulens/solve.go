package main

import (
	"context"
	"errors"
	"slices"

	"github.com/spf13/cobra"

	"github.com/sudokulens/sudokulens/internal/exit"
	"github.com/sudokulens/sudokulens/internal/input"
	"github.com/sudokulens/sudokulens/internal/output"
	"github.com/sudokulens/sudokulens/internal/terminal"
	"github.com/sudokulens/sudokulens/pipeline"
)

// solving is one run of the solve command.
type solving struct {
	*app
	flags     inputFlags
	out, save string
	link      bool
	suffix    string // of the files that -o puts in a folder

	request     input.Request
	printer     *output.Printer
	destination output.Destination // nil without -o
	saver       *saver             // nil without --save
}

func (a *app) solveCommand() *cobra.Command {
	s := &solving{app: a, suffix: "-solved"}
	command := &cobra.Command{
		Use:   "solve INPUT...",
		Short: "Solve the puzzles in pictures, PDFs or text",
		Long: `Find each Sudoku, read it, solve it and print it.

An INPUT is a picture, a PDF, a text file, - for stdin, or the 81 characters
of a puzzle. Files are told apart by their content.`,
		Example: `  sudokulens solve photo.jpg -o solved.jpg
  sudokulens solve photo.jpg --set r3c5=7
  sudokulens solve paper.pdf --page 12 --json
  sudokulens solve *.png -o solved/`,
		Args: needs(anInput),
		RunE: s.run,
	}
	command.Flags().StringVarP(&s.out, "output", "o", "", "draw the answers into `PATH`: a picture for one picture or typed puzzle, else a folder or a .pdf")
	command.Flags().StringVar(&s.save, "save", "", "append each sure solution to the solutions file, under `NAME`")
	command.Flags().BoolVar(&s.link, "link", false, "also print a link that opens the puzzle at sudokuwiki.org")
	addFormatFlags(command)
	s.flags.addTo(command)
	return command
}

func (s *solving) run(command *cobra.Command, names []string) (err error) {
	ctx := command.Context()
	if err := s.prepareRun(command, names); err != nil {
		return err
	}
	opener, err := s.newOpener()
	if err != nil {
		return err
	}
	defer opener.Reader.Close()
	if s.destination != nil {
		defer s.destination.Discard()
	}
	code := exit.OK
	for _, name := range names {
		in := opener.Open(ctx, name)
		err := s.solve(ctx, in)
		in.Close()
		if err := s.saver.flush(); err != nil {
			return err
		}
		failure := exit.CodeOf(err, exit.Output)
		if failure >= exit.Output {
			return exit.With(failure, err)
		}
		if code = max(code, failure); err != nil && !exit.IsSilent(err) {
			s.warn("%v", err) // and the other inputs still run
		}
	}
	if s.destination != nil {
		written, err := s.destination.Commit(ctx)
		if err != nil {
			return outputError(err)
		}
		if !written && code == exit.OK && s.printer.Code() == exit.Unsolved {
			s.warn("there is no grid to draw, so nothing was written to %s", s.out)
		}
	}
	s.saver.report(s.warn)
	return exit.Silent(max(code, s.printer.Code()))
}

// prepareRun checks the flags and the destination, before any work.
func (s *solving) prepareRun(command *cobra.Command, names []string) (err error) {
	first := slices.Index(names, input.Stdin)
	switch {
	case slices.Contains(names[first+1:], input.Stdin):
		return exit.Errorf(exit.Usage, "stdin can be read only once")
	case len(names) > 1 && len(s.flags.set) > 0:
		return exit.Errorf(exit.Usage, "--set corrects one puzzle, and there are %d inputs", len(names))
	case command.Flags().Changed("output") && s.out == "":
		return exit.Errorf(exit.Usage, "-o needs a name")
	}
	if s.request, err = s.flags.request(command); err != nil {
		return err
	}
	s.printer = output.NewPrinter(s.stdout, s.stderr, s.settings.Format, s.style())
	s.printer.Headings = len(names) > 1
	if command.Flags().Changed("ocr") {
		s.printer.Command += " --ocr " + s.settings.OCR
	}
	if s.flags.corners != "" {
		s.printer.Command += " --corners=" + terminal.Quote(s.flags.corners)
	}
	s.printer.Set, s.printer.Links = s.request.Set, s.link
	if command.Flags().Changed("save") {
		if s.saver, err = s.newSaver(s.save, names); err != nil {
			return err
		}
	}
	if s.out != "" {
		s.destination, err = output.NewDestination(s.out, s.suffix, names, s.stdin, s.readerOptions().Limits)
		s.printer.Destination = s.destination
	}
	return err
}

// solve prints and draws one input's results.
func (s *solving) solve(ctx context.Context, in *input.Input) error {
	if in.Text != nil && s.wantsOnlyLines() {
		return s.printer.StreamLines(ctx, in.Name, in.Text)
	}
	if s.destination != nil {
		if err := s.destination.Begin(ctx, in, s.request); err != nil {
			return outputError(err)
		}
	}
	s.printer.Several = s.request.Grid > 0 || in.Text != nil && !in.Literal || in.Document != nil && in.Document.Pages() > 1
	for page, err := range in.Pages(ctx, s.request) {
		if err != nil {
			return err
		}
		s.printer.Several = s.printer.Several || len(page.Results) > 1
		for _, result := range page.Results {
			if err := s.printer.Print(result); err != nil {
				return err
			}
			if err := s.saver.add(result); err != nil {
				return err
			}
		}
		if s.destination != nil {
			if err := s.destination.Add(page); err != nil {
				return outputError(err)
			}
		}
	}
	if s.destination != nil {
		return outputError(s.destination.End(ctx))
	}
	return nil
}

// wantsOnlyLines reports whether text can take the fast path.
func (s *solving) wantsOnlyLines() bool {
	whole := s.request.Page == 0 && s.request.Grid == 0 && s.request.Corners == nil && len(s.request.Set) == 0
	return whole && s.settings.Format == "line" && s.destination == nil && s.saver == nil && !s.link
}

// outputError gives its exit code to a failure in writing.
func outputError(err error) error {
	switch {
	case errors.Is(err, pipeline.ErrUnavailable):
		return exit.With(exit.Unavailable, err)
	case errors.Is(err, pipeline.ErrInvalid): // a PDF that can be shown, but not copied
		return exit.With(exit.BadInput, err)
	}
	return exit.With(exit.CodeOf(err, exit.Output), err)
}
