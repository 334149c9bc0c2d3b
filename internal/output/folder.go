package output

import (
	"context"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/sudokulens/sudokulens/internal/encode"
	"github.com/sudokulens/sudokulens/internal/input"
	"github.com/sudokulens/sudokulens/pipeline"
)

// folder takes a PDF for each PDF, and a picture for every other page that has
// a grid.
type folder struct {
	path    string
	inputs  Inputs
	limits  pipeline.Limits
	taken   map[string]bool // in lower case, as some file systems compare names
	written bool

	in   *input.Input
	book *book // if the input is a PDF
}

func (f *folder) Begin(ctx context.Context, in *input.Input, request input.Request) error {
	f.Discard()
	f.in, f.book = in, nil
	if !isPDF(in) {
		return nil
	}
	f.book = &book{path: f.freeName("", ".pdf"), limits: f.limits}
	return f.book.Begin(ctx, in, request)
}

func (f *folder) Add(page pipeline.Page) error {
	if f.book != nil {
		return f.book.Add(page)
	}
	picture := drawn(page)
	if picture == nil {
		return nil
	}
	part, format := "", encode.PNG
	switch document := f.in.Document; {
	case document != nil:
		if format = encode.Suiting(document.Format()); document.Pages() > 1 {
			part = fmt.Sprintf("-p%d", page.Number)
		}
	case !f.in.Literal:
		part = fmt.Sprintf("-%d", page.Results[0].Index)
	}
	f.written = true
	return encode.File(f.freeName(part, string(format)), picture)
}

// freeName returns a path that is neither an input nor another output of this run.
func (f *folder) freeName(part, extension string) string {
	stem := filepath.Join(f.path, f.in.Stem()+part+"-solved")
	path := stem + extension
	for n := 2; f.taken[strings.ToLower(path)] || f.inputs.Has(path); n++ {
		path = fmt.Sprintf("%s-%d%s", stem, n, extension)
	}
	f.taken[strings.ToLower(path)] = true
	return path
}

func (f *folder) End(ctx context.Context) error {
	if f.book == nil {
		return nil
	}
	defer f.Discard()
	if err := f.book.End(ctx); err != nil {
		return err
	}
	written, err := f.book.Commit(ctx)
	f.written = f.written || written
	return err
}

func (f *folder) Commit(context.Context) (bool, error) { return f.written, nil }

func (f *folder) Discard() {
	if f.book != nil {
		f.book.Discard()
	}
}
