package ocr

import (
	"math"
	"slices"
	"strings"

	"github.com/otiai10/gosseract/v2"
)

// verdict is what Tesseract has made of one glyph.
type verdict struct {
	// evidence is, for each digit, the natural logarithm of how much likelier
	// the readings have made it.
	evidence [10]float64
	softness float64 // the glyph's
}

// lookalikes lists the characters that Tesseract gives for each digit. A
// whitelist would not do: it erases such answers instead of mending them.
var lookalikes = [10]string{1: "lI|i!]{}[jJ", 2: "Zz", 4: "A", 5: "Ss§$", 6: "bGé", 7: "T?/", 8: "B&0", 9: "gq0"}

func (v *verdict) add(symbol *gosseract.BoundingBox) {
	// Tesseract's confidence says little until it is in the high nineties, and
	// blur leaves it just as confident.
	const (
		lowConfidence, highConfidence = 90, 99.3
		least, most, forLookalike     = 2.0, 9.0, 2.0 // evidence
		lostToBlur                    = 0.45
	)
	sureness := min(max((symbol.Confidence-lowConfidence)/(highConfidence-lowConfidence), 0), 1)
	for digit := 1; digit <= 9; digit++ {
		if symbol.Word == string(rune('0'+digit)) {
			v.evidence[digit] += (least + (most-least)*sureness*sureness) * (1 - lostToBlur*v.softness)
		} else if strings.Contains(lookalikes[digit], symbol.Word) {
			v.evidence[digit] += forLookalike
		}
	}
}

// best returns the favoured digit, or 0 if there is none, and its lead.
func (v *verdict) best() (digit uint8, lead float64) {
	sorted := slices.Sorted(slices.Values(v.evidence[:]))
	return uint8(slices.Index(v.evidence[:], sorted[9])), sorted[9] - sorted[8]
}

// sure reports whether another reading would add nothing.
func (v *verdict) sure() bool {
	const sureLead = 8
	_, lead := v.best()
	return lead >= sureLead
}

// blurredInto lists how often a blurred digit is read as another however it is
// set, which no number of readings can show.
var blurredInto = []struct {
	truth, read int
	rate        float64
}{{8, 6, 0.1}, {5, 6, 0.03}, {8, 9, 0.01}, {3, 9, 0.01}, {9, 8, 0.01}, {6, 8, 0.01}, {3, 8, 0.005}}

// probabilities returns the verdict for the digits from 1 to 9.
func (v *verdict) probabilities() (p [10]float64) {
	const mostEvidence = 11
	for digit := 1; digit <= 9; digit++ {
		p[digit] = math.Exp(v.evidence[digit] * mostEvidence / max(slices.Max(v.evidence[:]), mostEvidence))
	}
	read := p
	for _, slip := range blurredInto {
		p[slip.truth] += slip.rate * v.softness * read[slip.read]
	}
	normalise(p[1:], 1)
	return p
}
