package ocr

import "math"

// fuse weighs the network's digits by Tesseract's verdict. Whether there is a
// digit at all stays the network's word.
func (c *Cell) fuse(v verdict) {
	// Both readers see the same blur, so their evidence is not independent.
	// Tesseract has seen no handwriting, and guesses at what is hidden.
	const share, handShare = 0.35, 0.2
	weight := share * (1 - (1-handShare)*max(c.Handwritten, c.Damaged))
	p := v.probabilities()
	for digit := 1; digit <= 9; digit++ {
		c.Digits[digit] *= math.Pow(p[digit], weight)
	}
	normalise(c.Digits[1:], 1-c.Digits[0])
}

// content reports whether another reading by Tesseract would be wasted.
func (c *Cell) content(v verdict) bool {
	const certain = 0.9995
	digit, _ := v.best()
	return digit == c.Likeliest() || c.Handwritten > 0.5 || c.Digits[0] > 0.5 || c.Digits[c.Likeliest()] > certain
}

// replace puts Tesseract's verdict in place of the network's digits.
func (c *Cell) replace(v verdict) {
	p := v.probabilities()
	copy(c.Digits[1:], p[1:])
	normalise(c.Digits[1:], 1-c.Digits[0])
}
