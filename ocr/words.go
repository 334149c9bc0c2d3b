package ocr

import (
	"fmt"
	"image"

	"github.com/otiai10/gosseract/v2"

	"github.com/sudokulens/sudokulens/internal/patch"
	"github.com/sudokulens/sudokulens/vision"
)

// Word is a word that is printed beside a grid.
type Word struct {
	Text       string
	Confidence float64 // Tesseract's own, from 0 to 1
	Line       int     // the same for the words of one line
	// Left and Top place it, and Height measures it, in widths and heights of the
	// grid from its top left corner.
	Left, Top, Height float64
}

// WordsAbove returns the heading of the grid at an upright lattice, and whatever
// else is printed within about a third of its height. A reader without
// Tesseract returns none.
func (r *Reader) WordsAbove(picture *vision.Picture, lattice vision.Lattice) ([]Word, error) {
	return r.words(picture, lattice, -clearOfFrame-stripHeight)
}

// WordsBelow is WordsAbove for the caption under a grid.
func (r *Reader) WordsBelow(picture *vision.Picture, lattice vision.Lattice) ([]Word, error) {
	return r.words(picture, lattice, 1+clearOfFrame)
}

// Shares of a grid's height.
const (
	clearOfFrame = 0.01 // takes in its outer line
	stripHeight  = 0.36 // an app's title may stand three cells in nine above its board
)

// Phrase reads one line of dark print on white. A reader without Tesseract
// returns no words. They are not placed.
func (r *Reader) Phrase(line *image.Gray) (words []Word, err error) {
	boxes, err := r.readEnglish(line, singleLine)
	for _, b := range boxes {
		words = append(words, Word{Text: b.Word, Confidence: b.Confidence / 100})
	}
	return words, err
}

func (r *Reader) readEnglish(picture *image.Gray, expected layout) ([]gosseract.BoundingBox, error) {
	if r.options.NetOnly {
		return nil, nil
	}
	english, err := r.inEnglish()
	if err != nil {
		return nil, err
	}
	boxes, err := english.recognise(picture, expected)
	if err != nil {
		return nil, fmt.Errorf("reading a heading with Tesseract: %w", err)
	}
	return boxes, nil
}

func (r *Reader) words(picture *vision.Picture, lattice vision.Lattice, top float64) (words []Word, err error) {
	const height, gain = 200, 2.5 // pixels, and what makes black of coloured print
	strip := patch.Strip{Grid: height / stripHeight, Top: top, Tile: height, Across: 4, Down: 1, Ground: 61}.Cut(picture, lattice)
	for i, ink := range strip.Pix {
		strip.Pix[i] = byte(max(255-gain*float64(ink), 0))
	}
	boxes, err := r.readEnglish(strip, sparseText)
	line, pixel := 0, stripHeight/height
	for _, b := range boxes {
		if b.WordNum == 1 {
			line++
		}
		words = append(words, Word{
			Text: b.Word, Confidence: b.Confidence / 100, Line: line,
			Left: 0.5 + pixel*float64(b.Box.Min.X-strip.Rect.Dx()/2), Top: top + pixel*float64(b.Box.Min.Y), Height: pixel * float64(b.Box.Dy()),
		})
	}
	return words, err
}
