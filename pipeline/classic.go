package pipeline

import (
	"context"
	"errors"
	"image"

	"github.com/sudokulens/sudokulens/solver"
	"github.com/sudokulens/sudokulens/vision"
)

// Page is the Contents of a page, for classic puzzles alone.
type Page struct {
	Number  int             // from 1
	Picture *vision.Picture // as a viewer shows it; each result's Mesh lies in it
	// Scale is the number of pixels in a unit of the results' Corners: a point
	// for a PDF, and otherwise a pixel.
	Scale   float64
	Results []Result
}

// ReadImage returns a result for each classic grid in reading order, or a single
// NoGrid result that gives the likely cause.
func (r *Reader) ReadImage(img image.Image, hints Hints) ([]Result, error) {
	contents, err := r.Read(context.Background(), img, hints)
	return mapped(contents.Classic().Outcomes, Outcome.Result), err
}

// ReadPage is Read for classic puzzles alone.
func (d *Document) ReadPage(ctx context.Context, number int, hints Hints) (Page, error) {
	contents, err := d.Read(ctx, number, hints)
	return Page{contents.Number, contents.Picture, contents.Scale, mapped(contents.Classic().Outcomes, Outcome.Result)}, err
}

// ReadFile returns a result for each classic grid on each page of a file, or a
// single NoGrid result. If some pages cannot be read, it returns the results of
// the others along with the error.
func (r *Reader) ReadFile(ctx context.Context, path string) (results []Result, failures error) {
	document, err := r.Open(ctx, path)
	if err != nil {
		return nil, err
	}
	for page, err := range EachPage(ctx, path, 1, document.Pages(), func(number int) (Contents, error) {
		contents, err := document.Read(ctx, number, Hints{})
		return contents.Classic(), err
	}) {
		if failures = errors.Join(failures, err); err == nil {
			results = append(results, mapped(page.Outcomes, Outcome.Result)...)
		}
	}
	return results, errors.Join(failures, document.Close())
}

// Gather turns the results of a document's pages into the document's own: a
// page without a grid gives none, unless no page gives any other.
func Gather(results []Result) []Result {
	return mapped(gathered(mapped(results, Result.Outcome)), Outcome.Result)
}

// Solve is Answer for a classic puzzle. The entries may be all blank.
func Solve(givens, entries solver.Grid) Result {
	return Answer(context.Background(), solver.ClassicPuzzle(givens, entries)).Result()
}

// Corrected returns the result after the user's word on some cells: a digit, or
// 0 for a blank. A cell that held an entry keeps an entry, and any other digit
// becomes a given. Cells and digits out of range are passed over.
func (r Result) Corrected(cells map[solver.Cell]uint8) Result {
	corrections := Corrections{Givens: map[solver.Coord]uint8{}, Entries: map[solver.Coord]uint8{}}
	for cell, digit := range cells {
		switch {
		case cell < 0 || int(cell) >= solver.Classic().Cells() || int(digit) > solver.Classic().Size():
		case r.Entries != nil && r.Entries[cell] != 0:
			corrections.Entries[coordOf(cell)] = digit
		default:
			corrections.Givens[coordOf(cell)] = digit
		}
	}
	if len(corrections.Givens)+len(corrections.Entries) == 0 {
		return r
	}
	corrected, _ := r.Outcome().Corrected(context.Background(), corrections) // what would not fit was passed over
	result := corrected.Result()
	if corrected.HasPuzzle() {
		result.Mesh = r.Mesh
	}
	return result
}

// Result is Outcome for a classic puzzle.
func (o *Observation) Result() Result { return o.Outcome(context.Background()).Result() }
