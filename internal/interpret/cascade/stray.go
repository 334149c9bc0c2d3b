package cascade

import (
	"math"
	"slices"

	"github.com/sudokulens/sudokulens/ocr"
)

// Some marks have a digit's shape and are none: notes, print that shows through
// from the back, and what a rubber has left. The rest of the grid tells.

// discount multiplies the odds that a cell holds a full-size digit, and returns
// the probability that it has moved.
func discount(cell *ocr.Cell, odds float64) (moved float64) {
	total := cell.Digits[0] + odds*(1-cell.Digits[0])
	moved = cell.Digits[0]/total - cell.Digits[0]
	cell.Digits[0] += moved
	for digit := 1; digit <= 9; digit++ {
		cell.Digits[digit] *= odds / total
	}
	return moved
}

// penContrast returns the usual contrast of the handwriting, or 0 without any.
func (s *cellGrid) penContrast() float64 {
	const clear, fewest = 0.99, 2
	var contrasts []float64
	for _, i := range s.inked {
		if cell := &s.cells[i]; cell.Handwritten > 0.5 && cell.Digits[cell.Likeliest()] > clear && !crossesCell(cell) {
			contrasts = append(contrasts, cell.Look.Contrast)
		}
	}
	if len(contrasts) < fewest {
		return 0
	}
	slices.Sort(contrasts)
	return contrasts[len(contrasts)/2]
}

// discountFaint doubts a mark that is far paler than others of its kind.
func (f *typeface) discountFaint(cell *ocr.Cell, pen float64) {
	// Shares of the print's contrast, and of the pen's.
	const showThrough, paleForPrint, rubbedOut = 0.22, 0.35, 0.35
	const unlikely, veryUnlikely = 0.05, 1e-4 // odds
	// Shadow takes contrast away along with the paper's brightness.
	contrast := cell.Look.Contrast * max(1, (brightness(f.usual.Paper)+black)/(brightness(cell.Look.Paper)+black))
	switch {
	case cell.Damaged > 0.5:
	case cell.Look.Height > 0 && isLightInk(&cell.Look) != isLightInk(&f.usual) && cell.Digits[0] < 0.01:
		// A highlight has turned this digit's colours round.
	case cell.Handwritten < 0.5 && contrast < showThrough*f.usual.Contrast:
		discount(cell, veryUnlikely)
	case contrast < rubbedOut*pen, pen == 0 && cell.Digits[0] > 0.01 && contrast < paleForPrint*f.usual.Contrast:
		discount(cell, unlikely)
	}
}

// crossesCell reports whether a mark is a 1 that runs from line to line.
func crossesCell(cell *ocr.Cell) bool {
	const wholeHeight = 0.82 // cells: the lines themselves are left off
	return cell.Likeliest() == 1 && cell.Look.Height > wholeHeight && cell.Handwritten > 0.5
}

// discountUnwritten takes what looks handwritten for a crease or a scribble, if
// no pen has clearly been at the puzzle.
func discountUnwritten(cell *ocr.Cell, pen float64) {
	const scribble, crease = 0.01, 1e-3 // odds
	switch {
	case pen > 0 || cell.Damaged > 0.5:
	case crossesCell(cell):
		discount(cell, crease)
	case cell.Handwritten > 0.5:
		discount(cell, scribble)
	}
}

// discountHollow doubts a digit that has no stroke in the middle of its cell.
func discountHollow(cell *ocr.Cell) {
	const studied, sure, unlikely = 0.9, 0.1, 0.01
	if cell.Digits[0] < studied && cell.Digits[0] > sure || cell.Notes > sure {
		cell.Notes += discount(cell, unlikely)
	}
}

// discountSmall turns print that is far smaller than the rest into a note. The
// size of handwriting varies too much to judge by.
func (f *typeface) discountSmall(cell *ocr.Cell, likeness float64) {
	// These are shares of the print's height. A mark off the centre is a note
	// sooner, and the odds fall by e for each step under the limit.
	const amongNotes, alone, oldStyle, perOffset, step = 0.8, 0.66, 0.58, 0.4, 0.008
	limit := alone
	if f.printedNotes {
		limit = amongNotes
	}
	if digit := cell.Likeliest(); digit <= 2 && !f.tall[digit] {
		limit = oldStyle // such figures have a short 1 and 2
	}
	limit += perOffset * math.Hypot(cell.Look.X-f.usual.X, cell.Look.Y-f.usual.Y)
	// A mere piece of a digit is small too, but it has not the digit's shape.
	const wholeDigit, stepsIfWhole, stepsIfNot = 0.7, 16, 3
	mostSteps := float64(stepsIfWhole)
	if likeness > 0 && likeness < wholeDigit || cell.Damaged > 0.5 {
		mostSteps = stepsIfNot
	}
	if under := limit - cell.Look.Height/f.usual.Height; under > 0 && cell.Handwritten < 0.5 {
		cell.Notes += discount(cell, math.Exp(-min(under/step, mostSteps)))
	}
}
