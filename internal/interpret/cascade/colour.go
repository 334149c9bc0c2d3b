package cascade

import (
	"math"

	"github.com/sudokulens/sudokulens/ocr"
)

// black, in levels, is added to both sides of a ratio of papers, which keeps a
// dark theme's finite.
const black = 8

func brightness(c ocr.Colour) float64 { return 0.114*c[0] + 0.587*c[1] + 0.299*c[2] }

func isLightInk(l *ocr.Look) bool { return brightness(l.Ink) > brightness(l.Paper) }

// hue returns how much bluer and redder than grey a colour is.
func hue(c ocr.Colour) (blue, red float64) { return c[0] - brightness(c), c[2] - brightness(c) }

func saturation(c ocr.Colour) float64 { return math.Hypot(hue(c)) }

func colourDistance(a, b ocr.Colour) float64 {
	return max(math.Abs(a[0]-b[0]), math.Abs(a[1]-b[1]), math.Abs(a[2]-b[2]))
}

// inkDistance compares two inks, in levels. A highlight changes the paper and
// not the ink, and a shadow dims both, so the kinder of the two views counts.
func inkDistance(a, b *ocr.Look) float64 {
	relit := a.Ink
	for channel := range relit {
		relit[channel] *= (b.Paper[channel] + black) / (a.Paper[channel] + black)
	}
	return min(tintDistance(a.Ink, b.Ink), tintDistance(relit, b.Ink))
}

// tintDistance counts brightness for less than hue, since thin strokes are
// paler than thick ones of the same ink.
func tintDistance(a, b ocr.Colour) float64 {
	const brightnessShare = 0.4
	blueA, redA := hue(a)
	blueB, redB := hue(b)
	blue, red, light := blueA-blueB, redA-redB, brightnessShare*(brightness(a)-brightness(b))
	return math.Sqrt(blue*blue + red*red + light*light)
}
