package overlay

import "math"

// A shape lies in a cell. Places and lengths are in cells, from the centre.
type shape struct {
	// distance is to the shape's edge, negative inside.
	distance func(x, y float32) float32
	// The shape lies within halfWidth and halfHeight of (x, y).
	x, y, halfWidth, halfHeight float32
}

const (
	// An outline's middle runs this far from the centre: outside large print,
	// and inside the grid's lines.
	ringRadius, squareRadius = 0.43, 0.42
	halfStroke               = 0.032

	// A tag sits in the top right corner, where the least print is.
	tagX, tagY, tagRadius, tagDigitHeight = 0.325, -0.325, 0.175, 0.245
)

func digitShape(digit uint8, x, y, height float32) shape {
	g, perHeight := glyphs()[digit], 1/height
	return shape{
		distance: func(px, py float32) float32 { return height * g.distance((px-x)*perHeight, (py-y)*perHeight) },
		x:        x, y: y, halfWidth: glyphHalfWidth * height, halfHeight: height / 2,
	}
}

func wholeCell(distance func(x, y float32) float32) shape {
	return shape{distance: distance, halfWidth: 0.5, halfHeight: 0.5}
}

func length(x, y float32) float32 { return float32(math.Sqrt(float64(x*x + y*y))) }

func ring(x, y float32) float32 { return abs(length(x, y)-ringRadius) - halfStroke }

// dashedRing has eight gaps, on the axes and the diagonals.
func dashedRing(x, y float32) float32 {
	const halfGap = 0.06
	x, y = abs(x), abs(y)
	return max(ring(x, y), halfGap-min(x, y, abs(x-y)/math.Sqrt2))
}

func square(x, y float32) float32 { return abs(max(abs(x), abs(y))-squareRadius) - halfStroke }

func brackets(x, y float32) float32 {
	const halfGap = 0.2
	return max(square(x, y), halfGap-min(abs(x), abs(y)))
}

func fill(x, y float32) float32 { return max(abs(x), abs(y)) - 0.5 }

// frame runs along the cell's own lines.
func frame(x, y float32) float32 { return abs(fill(x, y)+halfStroke) - halfStroke }

var tagShape = shape{
	distance: func(x, y float32) float32 { return length(x-tagX, y-tagY) - tagRadius },
	x:        tagX, y: tagY, halfWidth: tagRadius, halfHeight: tagRadius,
}

// outlines gives each Outline its shape and hue. A tag takes the same hue.
var outlines = map[Outline]struct {
	distance func(x, y float32) float32
	hue      hue
}{
	Ring:       {ring, red},
	DashedRing: {dashedRing, amber},
	Square:     {square, red},
	Brackets:   {brackets, violet},
}
