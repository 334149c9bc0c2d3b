package pipeline

import (
	"context"
	"errors"
	"math"
	"strings"

	"github.com/sudokulens/sudokulens/internal/picture"
	"github.com/sudokulens/sudokulens/internal/refusal"
	"github.com/sudokulens/sudokulens/vision"
)

// Why a file could not be read, for errors.Is. An error's text is meant for
// users, and leaves the file's name to the caller.
var (
	ErrUnsupported = refusal.ErrUnsupported // not a type of file that is read
	ErrInvalid     = refusal.ErrInvalid     // empty, truncated, damaged or encrypted
	ErrTooLarge    = refusal.ErrTooLarge    // over one of the Limits
)

// Limits bound what one file may cost. They are checked against its headers,
// before any pixel is decoded. A zero field takes its default.
//
//	Megapixels    float64 // of one picture; 100
//	FileMegabytes int     // 1000
//	Pages         int     // 2000
type Limits = refusal.Limits

// Document is an open JPEG, PNG, WebP, HEIC, GIF, BMP, TIFF or PDF file, told
// by its content. It decodes a page at a time, and serves one goroutine.
type Document struct {
	reader *Reader
	source string
	file   *picture.File
}

// Page is a page of a Document, and what was read on it.
type Page struct {
	Number  int             // from 1
	Picture *vision.Picture // as a viewer shows it; each result's Mesh lies in it
	// Scale is the number of pixels in a unit of the results' Corners: a point
	// for a PDF, and otherwise a pixel.
	Scale   float64
	Results []Result
}

// Open opens a file, which must be closed. Its results have path as their Source.
func (r *Reader) Open(ctx context.Context, path string) (*Document, error) {
	file, err := picture.Open(ctx, path, r.options.Limits)
	if err != nil {
		return nil, err
	}
	return &Document{r, path, file}, nil
}

// OpenBytes is Open for a file in memory, which must stay unchanged until it
// is closed.
func (r *Reader) OpenBytes(ctx context.Context, source string, data []byte) (*Document, error) {
	file, err := picture.OpenBytes(ctx, data, r.options.Limits)
	if err != nil {
		return nil, err
	}
	return &Document{r, source, file}, nil
}

// Format returns the name of the file's format, such as "JPEG" or "PDF".
func (d *Document) Format() string { return string(d.file.Format) }

// Pages returns the number of pages, which is at least 1.
func (d *Document) Pages() int { return d.file.Pages() }

// Close releases the file.
func (d *Document) Close() error { return d.file.Close() }

// ReadPage decodes a page, counted from 1, and reads it as ReadImage does.
// Corners, in the hints and in the results, are in points for a PDF. The
// context can stop the rendering of a PDF, but not the reading.
func (d *Document) ReadPage(ctx context.Context, number int, hints Hints) (Page, error) {
	decoded, err := d.file.Page(ctx, number)
	if err != nil {
		return Page{}, err
	}
	hints.Corners = scaledCorners(hints.Corners, decoded.Scale)
	results, err := d.reader.ReadImage(decoded.Picture, hints)
	if err != nil {
		return Page{}, err
	}
	for i := range results {
		result := &results[i]
		result.Source, result.Page = d.source, number
		result.Corners = scaledCorners(result.Corners, 1/decoded.Scale)
		if decoded.Warning != "" {
			result.Message = strings.TrimPrefix(result.Message+"; "+decoded.Warning, "; ")
		}
	}
	return Page{number, decoded.Picture, decoded.Scale, results}, nil
}

func scaledCorners(corners *[4][2]float64, scale float64) *[4][2]float64 {
	if corners == nil || scale == 1 {
		return corners
	}
	scaled := *corners
	for i := range scaled {
		for j := range scaled[i] {
			scaled[i][j] = math.Round(scaled[i][j]*scale*100) / 100
		}
	}
	return &scaled
}

// ReadFile returns a result for each grid on each page of a file, or a single
// NoGrid result. If some pages cannot be read, it returns the results of the
// others along with the error.
func (r *Reader) ReadFile(ctx context.Context, path string) ([]Result, error) {
	document, err := r.Open(ctx, path)
	if err != nil {
		return nil, err
	}
	var results []Result
	var failures []error
	for number := 1; number <= document.Pages() && ctx.Err() == nil; number++ {
		page, err := document.ReadPage(ctx, number, Hints{})
		results, failures = append(results, page.Results...), append(failures, err)
	}
	return Gather(results), errors.Join(append(failures, ctx.Err(), document.Close())...)
}
