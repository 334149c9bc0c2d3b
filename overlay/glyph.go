package overlay

import (
	"math"
	"sync"

	"golang.org/x/image/font/gofont/gomedium"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
)

// A glyph holds, for each texel, the distance to a digit's outline in digit
// heights, negative inside. One such table gives smooth edges at every size
// and angle, and a halo for nothing.
type glyph [glyphSide * glyphSide]float32

const (
	glyphSide   = 96
	glyphHeight = 64 // the texels that a digit's height takes
	// glyphReach, in digit heights, is how far out distances are kept.
	glyphReach = 0.25
	// glyphHalfWidth, in digit heights, bounds the widest digit.
	glyphHalfWidth = 0.37
)

// distance takes a place in digit heights from the digit's centre.
func (g *glyph) distance(x, y float32) float32 {
	const centre = glyphSide/2 - 0.5
	x, y = x*glyphHeight+centre, y*glyphHeight+centre
	if !(x >= 0 && y >= 0 && x < glyphSide-1 && y < glyphSide-1) {
		return glyphReach
	}
	column, row := int(x), int(y)
	x, y = x-float32(column), y-float32(row)
	at := g[row*glyphSide+column:]
	top := at[0] + (at[1]-at[0])*x
	bottom := at[glyphSide] + (at[glyphSide+1]-at[glyphSide])*x
	return top + (bottom-top)*y
}

// glyphs returns the digits 1 to 9, by digit.
var glyphs = sync.OnceValue(func() (all [10]*glyph) {
	face := must(sfnt.Parse(gomedium.TTF))
	load := func(digit int) sfnt.Segments {
		index := must(face.GlyphIndex(nil, rune('0'+digit)))
		return must(face.LoadGlyph(nil, index, fixed.I(1000), nil))
	}
	// All digits share the 8's height and so its baseline.
	eight := load(8).Bounds()
	scale := glyphHeight / float32(eight.Max.Y-eight.Min.Y)
	for digit := 1; digit <= 9; digit++ {
		segments := load(digit)
		bounds := segments.Bounds()
		centre := fixed.Point26_6{X: (bounds.Min.X + bounds.Max.X) / 2, Y: (eight.Min.Y + eight.Max.Y) / 2}
		all[digit] = newGlyph(flatten(segments, func(p fixed.Point26_6) texel {
			return texel{float32(p.X-centre.X)*scale + glyphSide/2, float32(p.Y-centre.Y)*scale + glyphSide/2}
		}))
	}
	return all
})

// must is for the embedded font, which cannot fail to load.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

type texel struct{ x, y float32 }

func (a texel) to(b texel, t float32) texel { return texel{a.x + (b.x-a.x)*t, a.y + (b.y-a.y)*t} }

// flatten turns a TrueType outline, which has no cubic curves, into edges.
func flatten(segments sfnt.Segments, place func(fixed.Point26_6) texel) (edges [][2]texel) {
	const edgesPerCurve = 6
	var at texel
	lineTo := func(next texel) {
		if next != at {
			edges, at = append(edges, [2]texel{at, next}), next
		}
	}
	for _, segment := range segments {
		first := place(segment.Args[0])
		switch segment.Op {
		case sfnt.SegmentOpMoveTo:
			at = first
		case sfnt.SegmentOpQuadTo:
			start, end := at, place(segment.Args[1])
			for i := 1; i < edgesPerCurve; i++ {
				t := float32(i) / edgesPerCurve
				lineTo(start.to(first, t).to(first.to(end, t), t))
			}
			lineTo(end)
		default:
			lineTo(first)
		}
	}
	return edges
}

func newGlyph(edges [][2]texel) *glyph {
	const reach = glyphReach * glyphHeight
	var squared glyph
	for i := range squared {
		squared[i] = reach * reach
	}
	var inside [len(squared)]bool
	span := func(a, b float32) (int, int) {
		return max(int(min(a, b)-reach), 0), min(int(max(a, b)+reach)+1, glyphSide)
	}
	for _, edge := range edges {
		a, b := edge[0], edge[1]
		dx, dy := b.x-a.x, b.y-a.y
		perLength := 1 / (dx*dx + dy*dy)
		left, right := span(a.x, b.x)
		top, bottom := span(a.y, b.y)
		for row := top; row < bottom; row++ {
			y := float32(row) + 0.5
			for column := left; column < right; column++ {
				px, py := float32(column)+0.5-a.x, y-a.y
				t := clamp((px*dx + py*dy) * perLength)
				px, py = px-t*dx, py-t*dy
				if d := px*px + py*py; d < squared[row*glyphSide+column] {
					squared[row*glyphSide+column] = d
				}
			}
			// A texel is inside if an odd number of edges pass to its left.
			if (a.y <= y) != (b.y <= y) {
				for column := int(a.x + (y-a.y)*dx/dy + 0.5); column < glyphSide; column++ {
					inside[row*glyphSide+column] = !inside[row*glyphSide+column]
				}
			}
		}
	}
	g := new(glyph)
	for i := range g {
		g[i] = float32(math.Sqrt(float64(squared[i]))) / glyphHeight
		if inside[i] {
			g[i] = -g[i]
		}
	}
	return g
}
