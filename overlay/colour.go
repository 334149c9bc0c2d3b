package overlay

import "math"

// colour is blue, green and red, from 0 to 255, in a Picture's order.
type colour [3]float32

func rgb(r, g, b float32) colour { return colour{b, g, r} }

func (c colour) brightness() float32 { return 0.114*c[0] + 0.587*c[1] + 0.299*c[2] }

func (c colour) towards(d colour, share float32) colour {
	for i := range c {
		c[i] += (d[i] - c[i]) * share
	}
	return c
}

// hue is one colour in its two forms.
type hue struct{ onLight, onDark colour }

var (
	black, white = rgb(0, 0, 0), rgb(255, 255, 255)

	// Answers are green, since pens and the entries of apps are mostly blue.
	green  = hue{rgb(0, 128, 52), rgb(110, 245, 150)}
	amber  = hue{rgb(205, 105, 0), rgb(255, 195, 70)}
	red    = hue{rgb(215, 20, 35), rgb(255, 115, 115)}
	violet = hue{rgb(130, 40, 200), rgb(210, 165, 255)}
	blue   = hue{rgb(20, 85, 205), rgb(130, 195, 255)}

	// Hints keep off the pale blue, grey and yellow with which apps highlight.
	magenta = hue{rgb(200, 0, 150), rgb(255, 130, 225)}
	teal    = hue{rgb(0, 130, 135), rgb(70, 225, 220)}
	brown   = hue{rgb(130, 80, 20), rgb(230, 195, 130)}
	orange  = hue{rgb(230, 95, 0), rgb(255, 165, 70)}

	printed, pencil = hue{black, white}, hue{rgb(85, 85, 85), rgb(195, 195, 195)}
	blank           = hue{white, black}
)

const (
	// leastContrast, in grey levels, is wanted between ink and what borders it.
	leastContrast = 95
	// mostDeepening is how far ink may go towards black or white to get that
	// contrast. Further, and its hue could not be told.
	mostDeepening = 0.4
)

// ink is how a stroke is to look, whatever it falls on.
type ink struct {
	hue       hue
	halo      float32 // its width, in cells, where the paper calls for one
	clearness float32 // from 0 for opaque to 1
	fixed     bool    // the hue's form for light paper, and a white halo, on any paper
	erases    bool    // the paper's own colour, in place of the hue
}

// pen is a colour and the halo that sets it off.
type pen struct {
	ink, halo   colour
	haloOpacity float32
}

// pen returns the form of a hue that stands out on this paper. Where the ink
// alone cannot, on mid-grey or over pencil marks, a halo does the rest.
func (p *paper) pen(in ink) pen {
	h := in.hue
	switch {
	case in.erases:
		return pen{ink: p.colour}
	case in.fixed:
		return pen{ink: h.onLight, halo: white, haloOpacity: 1}
	}
	ink, deepest, opposite := h.onLight, black, white
	if p.dark {
		ink, deepest, opposite = h.onDark, white, black
	}
	lack := func() float32 { return max(leastContrast-abs(ink.brightness()-p.colour.brightness()), 0) }
	ink = ink.towards(deepest, min(lack()/max(abs(deepest.brightness()-ink.brightness()), 1), mostDeepening))
	// A halo fades in over this many grey levels, so video shows no step.
	const fadeIn = 20
	room := max(abs(opposite.brightness()-p.colour.brightness()), 1)
	return pen{
		ink:         ink,
		halo:        p.colour.towards(opposite, min(lack()/room, 1)),
		haloOpacity: max(min(lack()/fadeIn, 1), p.clutter),
	}
}

func abs(x float32) float32 { return math.Float32frombits(math.Float32bits(x) &^ (1 << 31)) }

func clamp(x float32) float32 {
	if x <= 0 {
		return 0
	}
	if x >= 1 {
		return 1
	}
	return x
}
