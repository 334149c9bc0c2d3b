package ocr

import (
	"math"
	"slices"
	"strings"

	"github.com/otiai10/gosseract/v2"

	"github.com/sudokulens/sudokulens/solver"
)

// verdict is what Tesseract has made of one glyph.
type verdict struct {
	symbols alphabet
	// evidence is, for each value, the natural logarithm of how much likelier
	// the readings have made it.
	evidence [solver.MaxSize + 1]float64
	softness float64 // the glyph's
}

// lookalikes lists the characters that Tesseract gives for each one that is
// printed. A whitelist would not do: it erases such answers instead of mending
// them.
var lookalikes = map[rune]string{
	'0': "OoQD", '1': "lI|i!]{}[jJ", '2': "Zz", '4': "A", '5': "Ss§$", '6': "bGé", '7': "T?/", '8': "B&0", '9': "gq0",
	'A': "4", 'B': "8", 'C': "(¢€", 'D': "0O", 'E': "£€", 'G': "6", 'I': "1l|![]", 'J': ")]", 'O': "0Q",
}

// add weighs a reading of the glyph's characters, with nil for one that was lost.
func (v *verdict) add(characters ...*gosseract.BoundingBox) {
	for i, symbol := range v.symbols {
		if len(symbol) != len(characters) {
			continue
		}
		// A symbol is as well read as its worst character.
		least := math.Inf(1)
		for place, printed := range symbol {
			least = min(least, v.support(characters[place], printed))
		}
		v.evidence[i+1] += least
	}
}

// support returns the evidence that a character as read gives for a printed one.
func (v *verdict) support(read *gosseract.BoundingBox, printed rune) float64 {
	// Tesseract's confidence says little until it is in the high nineties, and
	// blur leaves it just as confident.
	const (
		lowConfidence, highConfidence = 90, 99.3
		least, most, forLookalike     = 2.0, 9.0, 2.0 // evidence
		lostToBlur                    = 0.45
	)
	switch {
	case read == nil:
	case strings.EqualFold(read.Word, string(printed)):
		sureness := min(max((read.Confidence-lowConfidence)/(highConfidence-lowConfidence), 0), 1)
		return (least + (most-least)*sureness*sureness) * (1 - lostToBlur*v.softness)
	case strings.Contains(lookalikes[printed], read.Word):
		return forLookalike
	}
	return 0
}

// best returns the favoured value, or 0 if there is none, and its lead.
func (v *verdict) best() (digit uint8, lead float64) {
	sorted := slices.Sorted(slices.Values(v.evidence[:]))
	first, second := sorted[len(sorted)-1], sorted[len(sorted)-2]
	return uint8(slices.Index(v.evidence[:], first)), first - second
}

// sure reports whether another reading would add nothing.
func (v *verdict) sure() bool {
	const sureLead = 10.5
	_, lead := v.best()
	return lead >= sureLead
}

// slips lists how often a symbol is read as another however it is set, which no
// number of readings can show. Blur closes loops, and among digits Tesseract
// expects another digit.
var slips = []struct {
	truth, read     string
	always, blurred float64 // rates
}{
	{"8", "6", 0, 0.01}, {"5", "6", 0, 0.01}, {"8", "9", 0, 0.002}, {"3", "9", 0, 0.002},
	{"9", "8", 0, 0.002}, {"6", "8", 0, 0.002}, {"3", "8", 0, 0.002},
	{"B", "8", 0.03, 0.1}, {"8", "B", 0.01, 0.05}, {"D", "0", 0.03, 0.1}, {"G", "6", 0.03, 0.1}, {"A", "4", 0.01, 0.03},
}

// probabilities returns the verdict for the values from 1 on.
func (v *verdict) probabilities() (p [solver.MaxSize + 1]float64) {
	const mostEvidence = 11
	for digit := 1; digit <= len(v.symbols); digit++ {
		p[digit] = math.Exp(v.evidence[digit] * mostEvidence / max(slices.Max(v.evidence[:]), mostEvidence))
	}
	read := p
	for _, slip := range slips {
		if truth := slices.Index(v.symbols, slip.truth) + 1; truth > 0 {
			p[truth] += (slip.always + slip.blurred*v.softness) * read[slices.Index(v.symbols, slip.read)+1]
		}
	}
	normalise(p[1:], 1)
	return p
}
