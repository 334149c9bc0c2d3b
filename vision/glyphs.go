package vision

import (
	"cmp"
	"math"
	"slices"
)

// Some apps draw hardly any lines. Their digits still stand in level rows and
// plumb columns at one pitch, so the lattice is found from the digits.

type glyph struct {
	centre Point
	height float64
}

const (
	// fewestGlyphs allows for a few of a puzzle's 17 or more givens to be lost.
	fewestGlyphs = 14
	// mostGlyphs of one height is more than a few grids hold: that is text.
	mostGlyphs = 400
	// onNode is how far, in cells, a digit's centre may be from a cell's.
	onNode = 0.14
)

func (s *search) byGlyphs() {
	const largestSide = 1400 // pixels: enough for a phone's digits
	grey := s.planes[len(s.planes)-1]
	for _, p := range slices.Backward(s.planes) {
		if max(p.width, p.height) <= largestSide {
			grey = p
		}
	}
	glyphs := slices.Concat(findGlyphs(grey, darkLines), findGlyphs(grey, lightLines))
	slices.SortStableFunc(glyphs, func(a, b glyph) int { return cmp.Compare(b.height, a.height) })
	// Bands of height overlap by half, so that one of them holds a whole font.
	const band = 1.3
	for start := 0; start < len(glyphs) && !s.convinced(); {
		tallest, end := glyphs[start].height, start
		for end < len(glyphs) && glyphs[end].height*band > tallest {
			end++
		}
		if group := glyphs[start:end]; len(group) >= fewestGlyphs && len(group) <= mostGlyphs {
			for _, mesh := range meshesThrough(group) {
				if s.offer(Grid{Mesh: mesh}, true) {
					break
				}
			}
		}
		for start < len(glyphs) && glyphs[start].height*math.Sqrt(band) > tallest {
			start++
		}
	}
}

// findGlyphs returns the blobs of ink that have the shape of a digit.
func findGlyphs(grey *plane, r ruling) []glyph {
	const (
		shortest = 7   // pixels
		widest   = 0.9 // heights
	)
	var glyphs []glyph
	for _, b := range findBlobs(grey.inkMask(r), 255).all {
		width, height := float64(b.box.Dx()), float64(b.box.Dy())
		if height >= shortest && width <= widest*height && height < float64(min(grey.width, grey.height))/9 {
			centre := Point{float64(b.box.Min.X) + width/2, float64(b.box.Min.Y) + height/2}
			glyphs = append(glyphs, glyph{centre.times(grey.scale), height * grey.scale})
		}
	}
	return glyphs
}

// comb is an endless level lattice of cell centres.
type comb struct{ origin, pitch Point }

// node returns the nearest cell to p, and whether p is at its centre.
func (c comb) node(p Point) (column, row float64, on bool) {
	x, y := (p.X-c.origin.X)/c.pitch.X, (p.Y-c.origin.Y)/c.pitch.Y
	column, row = math.Round(x), math.Round(y)
	return column, row, math.Abs(x-column) < onNode && math.Abs(y-row) < onNode
}

// fitted adjusts the comb by least squares to the glyphs that lie on it within
// radius cells of its origin, and counts them.
func (c comb) fitted(glyphs []glyph, radius float64) (comb, int) {
	var across, down regression
	for _, g := range glyphs {
		if column, row, on := c.node(g.centre); on && max(math.Abs(column), math.Abs(row)) <= radius {
			across.add(column, g.centre.X)
			down.add(row, g.centre.Y)
		}
	}
	across.fit(&c.origin.X, &c.pitch.X)
	down.fit(&c.origin.Y, &c.pitch.Y)
	return c, int(across.n)
}

type regression struct{ n, x, y, xx, xy float64 }

func (r *regression) add(x, y float64) {
	r.n, r.x, r.y, r.xx, r.xy = r.n+1, r.x+x, r.y+y, r.xx+x*x, r.xy+x*y
}

// fit sets the line's terms, unless the points leave them open.
func (r *regression) fit(intercept, slope *float64) {
	if spread := r.n*r.xx - r.x*r.x; spread > 0 {
		*slope = (r.n*r.xy - r.x*r.y) / spread
		*intercept = (r.y - *slope*r.x) / r.n
	}
}

// meshesThrough returns the likeliest meshes for glyphs of one height.
func meshesThrough(glyphs []glyph) []Mesh {
	// A digit is from a fifth to nine tenths of its cell high.
	const leastPitch, mostPitch = 1.1, 5
	var best comb
	most := fewestGlyphs - 1
	for _, a := range glyphs {
		pitch := math.Inf(1)
		for _, b := range glyphs {
			if gap := b.centre.minus(a.centre); gap.X > leastPitch*a.height && math.Abs(gap.Y) < onNode*a.height {
				pitch = min(pitch, gap.X)
			}
		}
		if pitch > mostPitch*a.height {
			continue
		}
		c, n := comb{a.centre, Point{pitch, pitch}}, 0
		for _, radius := range []float64{2, 4, 8, 8} {
			c, n = c.fitted(glyphs, radius)
		}
		if n > most {
			best, most = c, n
		}
	}
	if most < fewestGlyphs {
		return nil
	}
	return best.windows(glyphs)
}

// windows returns the nine by nine parts of the comb that hold most glyphs.
// There are several if an outer row is empty or a keypad is in step.
func (c comb) windows(glyphs []glyph) []Mesh {
	type place struct {
		left, top float64
		count     int
	}
	var places []place
	for i := range 81 {
		p := place{left: float64(i%9 - 8), top: float64(i/9 - 8)}
		for _, g := range glyphs {
			if column, row, on := c.node(g.centre); on && column >= p.left && column < p.left+9 && row >= p.top && row < p.top+9 {
				p.count++
			}
		}
		places = append(places, p)
	}
	slices.SortStableFunc(places, func(a, b place) int { return b.count - a.count })
	const mostWindows = 4
	var meshes []Mesh
	for _, p := range places[:mostWindows] {
		at := func(column, row float64) Point {
			return Point{c.origin.X + (p.left+column-0.5)*c.pitch.X, c.origin.Y + (p.top+row-0.5)*c.pitch.Y}
		}
		meshes = append(meshes, FlatMesh([4]Point{at(0, 0), at(9, 0), at(9, 9), at(0, 9)}))
	}
	return meshes
}
