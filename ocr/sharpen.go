package ocr

// measureSoftness says how blurred a glyph is, from 0 for crisp to 1 for barely legible.
func (g *glyph) measureSoftness() float64 {
	// The steepest step between two pixels, in full inks, times the glyph's height
	// in pixels: about how many of its finest details would fit into it.
	const crisp, hazy = 10, 5
	var steepest float32
	for y := g.box.Min.Y; y < g.box.Max.Y-1; y++ {
		for x := g.box.Min.X; x < g.box.Max.X-1; x++ {
			here, right, below := g.ink[y*side+x], g.ink[y*side+x+1], g.ink[(y+1)*side+x]
			if min(here, right, below) > 0 { // a zero may be the cut that isolated it
				steepest = max(steepest, here-right, right-here, here-below, below-here)
			}
		}
	}
	if steepest == 0 {
		return 0
	}
	return min(max((crisp-float64(steepest)*float64(g.box.Dy()))/(crisp-hazy), 0), 1)
}

// sharpened undoes some of a glyph's blur by unsharp masking. That opens the
// loops of an 8, which Tesseract otherwise takes for a 6.
func (g *glyph) sharpened(amount float32) *glyph {
	const worthwhile, passes = 1, 6
	if amount < worthwhile {
		return g
	}
	// Both sides of the difference are smoothed, or it would be mostly noise.
	smooth := g.raw()
	g.blur(&smooth, 1)
	soft := smooth
	g.blur(&soft, passes)
	sharp := &glyph{box: g.box}
	for i, ink := range g.ink {
		if ink > 0 {
			sharp.ink[i] = smooth[i] + amount*(smooth[i]-soft[i])
		}
	}
	// The strokes' middles come back to full ink.
	const fullShare = 0.85
	var levels histogram
	for _, ink := range sharp.ink {
		if ink > strokeLevel {
			levels.counts[min(int(ink*64), 255)]++
			levels.total++
		}
	}
	full := max(float32(levels.quantile(fullShare))/64, strokeLevel)
	for i := range sharp.ink {
		sharp.ink[i] /= full
	}
	return sharp
}

// blur averages each pixel with its eight neighbours, several times over.
func (g *glyph) blur(pixels *[side * side]float32, passes int) {
	const around = 4 // rows: those further from the glyph hardly reach it
	first, end := side*max(g.box.Min.Y-around, 1), side*min(g.box.Max.Y+around, side-1)
	across := *pixels
	for range passes {
		meanOf(across[first:end], pixels[first-1:], pixels[first:], pixels[first+1:])
		meanOf(pixels[first:end], across[first-side:], across[first:], across[first+side:])
	}
}

func meanOf(mean, a, b, c []float32) {
	a, b, c = a[:len(mean)], b[:len(mean)], c[:len(mean)]
	for i := range mean {
		mean[i] = (a[i] + b[i] + c[i]) * (1.0 / 3)
	}
}
