package output

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/sudokulens/sudokulens/internal/atomicfile"
	"github.com/sudokulens/sudokulens/internal/exit"
	"github.com/sudokulens/sudokulens/internal/input"
	"github.com/sudokulens/sudokulens/internal/picture"
	"github.com/sudokulens/sudokulens/internal/textformat"
	"github.com/sudokulens/sudokulens/pipeline"
	"github.com/sudokulens/sudokulens/vision"
)

// Destination is where -o puts drawn pages. For each input it is given Begin,
// then Add for each page, then End; after the last, Commit. Defer Discard.
type Destination interface {
	Begin(ctx context.Context, in *input.Input, request input.Request) error
	Add(page pipeline.Page) error
	End(ctx context.Context) error
	// Commit reports whether there was anything to write.
	Commit(ctx context.Context) (written bool, err error)
	Discard()
}

// Inputs are the files that no output may replace.
type Inputs []fs.FileInfo

// StatInputs looks up the INPUTs of a command line, and the file behind stdin.
func StatInputs(names []string, stdin io.Reader) (inputs Inputs) {
	for _, name := range names {
		info, err := os.Stat(name)
		if file, ok := stdin.(*os.File); ok && name == input.Stdin {
			info, err = file.Stat()
		}
		if err == nil {
			inputs = append(inputs, info)
		}
	}
	return inputs
}

// Has reports whether path is one of the inputs, under whatever name.
func (inputs Inputs) Has(path string) bool {
	info, err := os.Stat(path)
	return err == nil && slices.ContainsFunc(inputs, func(in fs.FileInfo) bool { return os.SameFile(in, info) })
}

// NewDestination tells from its name what path is meant to be, for the INPUTs
// of a command line, and checks that it can be written. In a folder, each
// file's name ends in suffix.
func NewDestination(path, suffix string, names []string, stdin io.Reader, limits pipeline.Limits) (Destination, error) {
	inputs := StatInputs(names, stdin)
	info, err := os.Stat(path)
	extension := strings.ToLower(filepath.Ext(path))
	_, isPicture := picture.FormatOf(path)
	switch {
	case path == "-" || inputs.Has(path) && !info.IsDir():
		return nil, CheckFile(path, inputs)
	case err == nil && info.IsDir(), os.IsPathSeparator(path[len(path)-1]), extension == "":
	case extension == ".pdf":
		return &book{path: path, limits: limits}, CheckFile(path, inputs)
	case len(names) == 1:
		return &pictureFile{path: path}, CheckPicture(path, inputs)
	case isPicture:
		return nil, exit.Errorf(exit.Usage, "-o %s is one picture, and there are %d inputs: name a folder or a .pdf", path, len(names))
	}
	return &folder{path: path, suffix: suffix, inputs: inputs, limits: limits, taken: map[string]bool{}, stems: map[string]bool{}}, MakeFolder(path)
}

// CheckFile reports whether -o can write a file.
func CheckFile(path string, inputs Inputs) error {
	switch {
	case path == "-":
		return exit.Errorf(exit.Usage, "-o needs a name: stdout is for the results")
	case inputs.Has(path):
		return exit.Errorf(exit.Usage, "-o %s is an input, and would be lost: choose another name", path)
	}
	return exit.With(exit.Output, atomicfile.Check(path))
}

// CheckPicture reports whether -o can write a picture.
func CheckPicture(path string, inputs Inputs) error {
	if _, ok := picture.FormatOf(path); !ok {
		return exit.Errorf(exit.Usage, "-o %s: a picture's name must end in %s", path, picture.Extensions)
	}
	return CheckFile(path, inputs)
}

// MakeFolder creates a folder if need be, and checks that it can be written to.
func MakeFolder(path string) error {
	err := os.MkdirAll(filepath.Clean(path), 0o777)
	if err == nil {
		err = atomicfile.Check(filepath.Join(path, ".probe"))
	}
	if err == nil {
		return nil
	}
	for errors.Unwrap(err) != nil { // the system's cause, without the probe's name
		err = errors.Unwrap(err)
	}
	return exit.Errorf(exit.Output, "cannot write to the folder %s: %w", path, err)
}

// drawn draws a page's results on it and returns it, or nil if it has no grid.
func drawn(page pipeline.Page) *vision.Picture {
	switch {
	case !slices.ContainsFunc(page.Results, func(result pipeline.Result) bool { return result.Givens != nil }):
		return nil
	case page.Picture == nil:
		return pipeline.DrawClean(page.Results[0])
	}
	return page.Draw()
}

// pictureFile takes one picture or typed puzzle.
type pictureFile struct {
	path    string
	source  string
	picture *vision.Picture
}

func (p *pictureFile) Begin(_ context.Context, in *input.Input, request input.Request) error {
	p.source = in.Name
	if in.Document != nil && len(request.Set) == 0 {
		if first, last := in.PageRange(request); first != last {
			return p.tooMany(fmt.Sprintf("%d pages", last), "--page")
		}
	}
	if in.Text != nil && request.Grid == 0 && hasSeveralPuzzles(in) {
		return p.tooMany("several puzzles", "--grid")
	}
	return nil
}

// hasSeveralPuzzles looks ahead in a text, and puts back what it has read.
func hasSeveralPuzzles(in *input.Input) bool {
	const farthest = 16 << 20 // in bytes, which bounds memory; Add refuses a puzzle beyond
	var seen bytes.Buffer
	puzzles := 0
	for _, err := range textformat.Read(io.TeeReader(io.LimitReader(in.Text, farthest), &seen)) {
		if err == nil {
			puzzles++
		}
		if puzzles > 1 {
			break
		}
	}
	in.Text = io.MultiReader(&seen, in.Text)
	return puzzles > 1
}

func (p *pictureFile) Add(page pipeline.Page) error {
	picture := drawn(page)
	if picture == nil {
		return nil
	}
	if p.picture != nil {
		p.picture = nil
		return p.tooMany("several puzzles", "--grid")
	}
	p.picture = picture
	return nil
}

func (p *pictureFile) tooMany(what, flag string) error {
	return exit.Errorf(exit.Usage, "-o %s is one picture, and %s has %s: name a folder or a .pdf, or pick one with %s N", p.path, p.source, what, flag)
}

func (p *pictureFile) End(context.Context) error { return nil }
func (p *pictureFile) Discard()                  {}

func (p *pictureFile) Commit(context.Context) (bool, error) {
	if p.picture == nil {
		return false, nil
	}
	return true, picture.Write(p.path, p.picture)
}
