package ocr

import (
	"cmp"
	"math"
	"slices"
)

// secondOpinion has Tesseract read the cells that have a glyph.
func (r *Reader) secondOpinion(evidence *Evidence, glyphs []*glyph) (err error) {
	if r.tesseract == nil {
		return nil
	}
	alone, symbols := r.options.TesseractOnly, evidence.alphabet()
	reader := r.tesseract
	if symbols.hasLetters() || symbols.hasPairs() { // which our own model reads less well
		if reader, err = r.inEnglish(); err != nil {
			return err
		}
	}
	if !alone {
		glyphs = disputable(evidence, glyphs)
	}
	var found []*glyph
	var cells []*CellEvidence
	for i, g := range glyphs {
		if cell := &evidence.Cells[i]; g != nil {
			found, cells = append(found, g), append(cells, cell)
		} else if alone && cell.Inked() {
			cell.replace(verdict{symbols: symbols})
		}
	}
	settings, use := typesettings, (*CellEvidence).replace
	if !alone {
		settings, use = []typesetting{compact, typesettings[0], typesettings[1]}, (*CellEvidence).fuse
	}
	verdicts, err := reader.read(found, symbols, settings, func(i int, v verdict) bool {
		if alone {
			return v.sure()
		}
		return cells[i].content(v)
	})
	for i, v := range verdicts {
		use(cells[i], v)
	}
	return err
}

// disputable returns the glyphs on which Tesseract's word may count, with nil for
// the others. It always has its say on the least clear print.
func disputable(evidence *Evidence, glyphs []*glyph) []*glyph {
	const (
		// Past this, no verdict can leave another digit plausible: it is e^10 to 1.
		settled    = 1 - 5e-5
		surelyPen  = 0.9 // where its weight is slight
		alwaysRead = 8
	)
	sureness := func(i int) float64 {
		_, sureness := evidence.Cells[i].Best()
		return sureness
	}
	var printed []int
	for i, g := range glyphs {
		if g != nil && evidence.Cells[i].Handwritten < surelyPen {
			printed = append(printed, i)
		}
	}
	slices.SortStableFunc(printed, func(a, b int) int { return cmp.Compare(sureness(a), sureness(b)) })
	chosen := make([]*glyph, len(glyphs))
	for rank, i := range printed {
		if rank < alwaysRead || sureness(i) < settled {
			chosen[i] = glyphs[i]
		}
	}
	return chosen
}

// fuse weighs the network's digits by Tesseract's verdict. Whether there is a
// digit at all stays the network's word.
func (c *CellEvidence) fuse(v verdict) {
	// Both readers see the same blur, so their evidence is not independent.
	// Tesseract has seen no handwriting, and guesses at what is hidden.
	const share, handShare = 0.35, 0.2
	weight := share * (1 - (1-handShare)*max(c.Handwritten, c.Damaged))
	p := v.probabilities()
	for digit := 1; digit <= len(v.symbols); digit++ {
		c.Digits[digit] *= math.Pow(p[digit], weight)
	}
	normalise(c.Digits[1:], 1-c.Digits[0])
}

// content reports whether another reading by Tesseract would be wasted.
func (c *CellEvidence) content(v verdict) bool {
	const certain = 0.9995
	digit, _ := v.best()
	return digit == c.Likeliest() || c.Handwritten > 0.5 || c.Digits[0] > 0.5 || c.Digits[c.Likeliest()] > certain
}

// replace puts Tesseract's verdict in place of the network's digits.
func (c *CellEvidence) replace(v verdict) {
	p := v.probabilities()
	copy(c.Digits[1:], p[1:])
	normalise(c.Digits[1:], 1-c.Digits[0])
}
