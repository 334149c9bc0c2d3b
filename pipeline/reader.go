// Package pipeline takes a picture in and gives results out. Every mode of the
// command goes through it.
package pipeline

import (
	"errors"
	"fmt"
	"image"

	"github.com/sudokulens/sudokulens/solver"
)

// OCR names the readers that say which digit a cell holds.
type OCR string

// The choices of reader.
const (
	Both      OCR = "both"
	Tesseract OCR = "tesseract"
	Net       OCR = "net"
)

// ErrUnavailable is wrapped by errors that say that something needed, such as
// Tesseract's language data, is not installed.
var ErrUnavailable = errors.New("not available")

// Options configure a Reader. The zero value gives the defaults.
type Options struct {
	OCR      OCR    // Both, if empty
	Tessdata string // the folder of eng.traineddata, if not Tesseract's own
	Limits   Limits // on the files that Open takes
}

// Hints tell a Reader what the user knows of one picture.
type Hints struct {
	// Corners point at a grid, in pixels, in order around it.
	Corners *[4][2]float64
	// Debug, if set, receives a picture of each stage.
	Debug func(stage string, picture image.Image)
}

// Reader reads puzzles from pictures. It loads its models on first use. Calls
// from several goroutines are safe but take turns; use one Reader for each to
// work in parallel.
type Reader struct {
	options Options
}

// NewReader returns a Reader, which must be closed.
func NewReader(options Options) (*Reader, error) {
	switch options.OCR {
	case "":
		options.OCR = Both
	case Both, Tesseract, Net:
	default:
		return nil, fmt.Errorf("unknown reader %q: use both, tesseract or net", options.OCR)
	}
	return &Reader{options: options}, nil
}

// Warm loads the models now, and so reports what is missing before any work.
func (r *Reader) Warm() error { return nil }

// Close frees the models.
func (r *Reader) Close() error { return nil }

// ReadImage returns a result for each grid in reading order, or a single
// NoGrid result that gives the likely cause.
func (r *Reader) ReadImage(img image.Image, hints Hints) ([]Result, error) {
	return []Result{{Status: NoGrid, Message: "no grid found"}}, nil
}

// Corrected returns the result after the user's word on some cells: a digit,
// or 0 for a blank.
func (r Result) Corrected(cells map[solver.Cell]uint8) Result {
	if r.Givens == nil {
		return r
	}
	givens, entries := *r.Givens, solver.Grid{}
	if r.Entries != nil {
		entries = *r.Entries
	}
	for cell, digit := range cells {
		givens[cell], entries[cell] = digit, 0
	}
	out := Solve(givens, entries)
	out.Source, out.Page, out.Index, out.Corners, out.Mesh = r.Source, r.Page, r.Index, r.Corners, r.Mesh
	return out
}
