package ocr

import (
	"fmt"
	"image"
	"runtime"

	"github.com/otiai10/gosseract/v2"
)

// Phrase reads one line of dark print on white. A reader without Tesseract
// returns no words. They are not placed.
func (r *Reader) Phrase(line *image.Gray) (words []Word, err error) {
	if err := r.Warm(); err != nil || r.tesseract == nil {
		return nil, err
	}
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	disableOpenMP()
	const mode, singleLine = "tessedit_pageseg_mode", "7" // a raw line's first and last words are always doubted
	client := r.tesseract.client
	defer func(usual string) { _ = client.SetVariable(mode, usual) }(client.Variables[mode]) // it never fails
	_ = client.SetVariable(mode, singleLine)
	file := fmt.Appendf(nil, "P5\n%d %d\n255\n", line.Rect.Dx(), line.Rect.Dy())
	for y := range line.Rect.Dy() {
		file = append(file, line.Pix[y*line.Stride:][:line.Rect.Dx()]...)
	}
	if err := client.SetImageFromBytes(file); err != nil {
		return nil, err
	}
	boxes, err := client.GetBoundingBoxes(gosseract.RIL_WORD)
	for _, box := range boxes {
		words = append(words, Word{Text: box.Word, Confidence: box.Confidence / 100})
	}
	return words, err
}
