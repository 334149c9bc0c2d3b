// Package ocr turns the cells of a grid into a likelihood for each digit. A
// small network and Tesseract read them; they fail differently, so their
// agreement is evidence.
package ocr

import (
	"errors"
	"sync"

	"github.com/sudokulens/sudokulens/internal/refusal"
	"github.com/sudokulens/sudokulens/vision"
)

// ErrUnavailable is wrapped by errors that say that Tesseract's language data
// is not installed, or that OpenCV cannot run the network.
var ErrUnavailable = refusal.ErrUnavailable

// Cell is what was seen in one cell.
type Cell struct {
	// Digits holds the probability of each full-size digit. Index 0 stands for
	// none: a blank, or pencil marks only.
	Digits [10]float64
	// Notes is the part of Digits[0] that stands for pencil marks.
	Notes float64
	// Handwritten is the probability that the digit is not printed.
	Handwritten float64
	// Damaged is the probability that a blot, glare or thumb hides part of it.
	Damaged float64
	// Look describes the ink. All but its Contrast waits for Reader.Study.
	Look Look
}

// Likeliest returns the most probable digit, or 0 for none.
func (c *Cell) Likeliest() uint8 {
	best, most := 0, c.Digits[0]
	for digit, p := range &c.Digits {
		if p > most {
			best, most = digit, p
		}
	}
	return uint8(best)
}

// Reading is what was seen in a grid.
type Reading struct {
	Mesh  vision.Mesh // upright
	Cells [81]Cell
	// Upright is how well the marks pass for upright digits, from -1 to 1.
	// Letters and pictures pass badly whichever way they are turned.
	Upright float64

	zoom float64 // by how much small digits were enlarged
}

// Options configure a Reader. The zero value fuses both readers.
type Options struct {
	// NetOnly leaves Tesseract out.
	NetOnly bool
	// TesseractOnly lets Tesseract alone say which digit a cell holds. The
	// network still says which cells hold one, and which way is up.
	TesseractOnly bool
	// Tessdata is the folder of eng.traineddata, if not Tesseract's own.
	Tessdata string
}

// Reader reads cells. It serves one goroutine at a time, loads its models on
// first use, and must be closed.
type Reader struct {
	options   Options
	network   *network
	tesseract *tesseract
}

// NewReader returns a Reader.
func NewReader(options Options) *Reader { return &Reader{options: options} }

// Warm loads the models now.
func (r *Reader) Warm() (err error) {
	if r.network == nil {
		if r.network, err = loadNetwork(); err != nil {
			return err
		}
	}
	if r.tesseract == nil && !r.options.NetOnly {
		r.tesseract, err = startTesseract(r.options.Tessdata)
	}
	return err
}

// Close frees the models.
func (r *Reader) Close() error {
	var err error
	if r.network != nil {
		err = r.network.net.Close()
	}
	if r.tesseract != nil {
		err = errors.Join(err, r.tesseract.client.Close())
	}
	r.network, r.tesseract = nil, nil
	return err
}

// Glance reads a grid with the network alone, and finds which way is up. It is
// quick enough to tell whether a candidate is a Sudoku at all.
func (r *Reader) Glance(picture *vision.Picture, mesh vision.Mesh) (*Reading, error) {
	if r.network == nil {
		// Tesseract starts meanwhile. If it cannot, Study will say why.
		var started sync.WaitGroup
		defer started.Wait()
		if r.tesseract == nil && !r.options.NetOnly {
			started.Go(func() { r.tesseract, _ = startTesseract(r.options.Tessdata) })
		}
		var err error
		if r.network, err = loadNetwork(); err != nil {
			return nil, err
		}
	}
	return r.network.readUpright(picture, mesh), nil
}

// Study completes a reading from Glance: it measures each digit's look, and
// has Tesseract read every inked cell.
func (r *Reader) Study(picture *vision.Picture, reading *Reading) error {
	if err := r.Warm(); err != nil {
		return err
	}
	// Tesseract finds digits in blank paper, so emptiness is decided first.
	const leastInked = 0.1 // probability
	span := (1 - 2*inset) / max(reading.zoom, 1)
	var glyphs []*glyph
	var inked []*Cell
	for i := range reading.Cells {
		cell := &reading.Cells[i]
		if 1-cell.Digits[0] < leastInked {
			cell.Look.Paper = paperOf(picture, &reading.Mesh, i)
		} else if g := cutGlyph(reading.Mesh.Cut(picture, i, side, (span-1)/2), span, &cell.Look); g != nil {
			glyphs, inked = append(glyphs, g), append(inked, cell)
		} else if r.options.TesseractOnly {
			cell.replace(verdict{})
		}
	}
	if r.tesseract == nil {
		return nil
	}
	settings := typesettings
	if !r.options.TesseractOnly {
		settings = []typesetting{compact, typesettings[0], typesettings[1]}
	}
	verdicts, err := r.tesseract.read(glyphs, settings, func(i int, v verdict) bool {
		if r.options.TesseractOnly {
			return v.sure()
		}
		return inked[i].content(v)
	})
	for i, v := range verdicts {
		if r.options.TesseractOnly {
			inked[i].replace(v)
		} else {
			inked[i].fuse(v)
		}
	}
	return err
}
