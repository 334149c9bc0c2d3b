package ocr

import (
	"bytes"
	"fmt"
	"image/png"
	"runtime"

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
	return r.words(picture, lattice, -clearOfFrame-patch.StripHeight)
}

// WordsBelow is WordsAbove for the caption under a grid.
func (r *Reader) WordsBelow(picture *vision.Picture, lattice vision.Lattice) ([]Word, error) {
	return r.words(picture, lattice, 1+clearOfFrame)
}

// clearOfFrame is a share of a grid's height that takes in its outer line.
const clearOfFrame = 0.01

func (r *Reader) words(picture *vision.Picture, lattice vision.Lattice, top float64) (words []Word, err error) {
	if err := r.Warm(); err != nil || r.tesseract == nil {
		return nil, err
	}
	strip := patch.Strip(picture, lattice, top)
	var file bytes.Buffer
	if err := (&png.Encoder{CompressionLevel: png.NoCompression}).Encode(&file, strip); err != nil {
		return nil, err
	}
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	disableOpenMP()
	const mode, sparseText = "tessedit_pageseg_mode", "11"
	client := r.tesseract.client
	defer func(usual string) { _ = client.SetVariable(mode, usual) }(client.Variables[mode]) // it never fails
	_ = client.SetVariable(mode, sparseText)
	if err := client.SetImageFromBytes(file.Bytes()); err != nil {
		return nil, err
	}
	boxes, err := client.GetBoundingBoxesVerbose()
	if err != nil {
		return nil, fmt.Errorf("reading a heading with Tesseract: %w", err)
	}
	line, pixel := 0, patch.StripHeight/float64(strip.Rect.Dy())
	for _, b := range boxes {
		if b.WordNum == 1 {
			line++
		}
		words = append(words, Word{
			Text: b.Word, Confidence: b.Confidence / 100, Line: line,
			Left: 0.5 + pixel*float64(b.Box.Min.X-strip.Rect.Dx()/2), Top: top + pixel*float64(b.Box.Min.Y), Height: pixel * float64(b.Box.Dy()),
		})
	}
	return words, nil
}
