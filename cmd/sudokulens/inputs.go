package main

import (
	"github.com/spf13/cobra"

	"github.com/sudokulens/sudokulens/internal/exit"
	"github.com/sudokulens/sudokulens/internal/input"
	"github.com/sudokulens/sudokulens/internal/output"
	"github.com/sudokulens/sudokulens/pipeline"
)

// inputFlags are the flags of every command that takes an INPUT.
type inputFlags struct {
	page, grid     int
	set            []string
	corners, debug string
}

func (f *inputFlags) addTo(command *cobra.Command) {
	flags := command.Flags()
	flags.IntVar(&f.page, "page", 0, "read only page `N`, from 1")
	flags.IntVar(&f.grid, "grid", 0, "take only grid `N` of a page or a text, from 1")
	flags.StringArrayVar(&f.set, "set", nil, "correct a cell, as in `r3c5=7`; 0 blanks it (may be repeated)")
	flags.StringVar(&f.corners, "corners", "", "point at a grid's corners, `x,y,x,y,x,y,x,y`, in pixels, or points for a PDF")
	flags.StringVar(&f.debug, "debug", "", "write a picture of each stage into `DIR`")
	addSettingFlag(command, "ocr", "ocr")
	_ = command.MarkFlagDirname("debug")
}

// request checks the flags, and makes the folder for --debug.
func (f *inputFlags) request(command *cobra.Command) (request input.Request, err error) {
	for name, value := range map[string]int{"page": f.page, "grid": f.grid} {
		if command.Flags().Changed(name) && value < 1 {
			return request, exit.Errorf(exit.Usage, "--%s counts from 1", name)
		}
	}
	request = input.Request{Page: f.page, Grid: f.grid, Debug: f.debug}
	if request.Set, err = input.ParseSet(f.set); err != nil {
		return request, exit.With(exit.Usage, err)
	}
	if request.Corners, err = input.ParseCorners(f.corners); err != nil {
		return request, exit.With(exit.Usage, err)
	}
	if f.debug != "" {
		err = output.MakeFolder(f.debug)
	}
	return request, err
}

// readerOptions returns the settings as the pipeline takes them.
func (a *app) readerOptions() pipeline.Options {
	return pipeline.Options{
		OCR:      pipeline.OCR(a.settings.OCR),
		Tessdata: a.settings.Tessdata,
		Limits:   pipeline.Limits(a.settings.Limits.Limits),
	}
}

// newOpener returns the way from an INPUT to results. Close its Reader.
func (a *app) newOpener() (*input.Opener, error) {
	options := a.readerOptions()
	reader, err := pipeline.NewReader(options)
	if err != nil {
		return nil, exit.With(exit.Usage, err)
	}
	return &input.Opener{Reader: reader, Limits: options.Limits, PageTime: a.settings.Limits.PageTime, Stdin: a.stdin}, nil
}
