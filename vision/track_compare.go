package vision

import (
	"image"
	"slices"
)

// cellState is what became of a cell between a sheet and a frame.
type cellState int

const (
	stillBlank cellState = iota
	stillInked
	covered   // by something that crosses its lines, or out of the frame
	written   // blank in the sheet
	marred    // by a glint or a mouse pointer, or blank in the frame
	replaced  // by something that seems another digit
	reprinted // by what is plainly another digit, whatever lies near it
)

// Energies are shares of the variance of a typical digit's cell.
const (
	// inkEnergy is less than a thin 1 has, and more than paper or a stray line.
	inkEnergy = 0.2
	// A line is crossed by something if brokenLine of it differs, and by more
	// than coverEnergy, which a line too faint to judge by does not reach.
	brokenLine, coverEnergy = 0.15, 0.03
	// A digit is another if this share of it differs: the closest pairs, such as
	// 3 and 8, differ by more. In a noisy frame it must also differ by noiseFactor
	// times as much as the better cells do, up to mostUnlike.
	leastUnlike, noiseFactor, mostUnlike = 0.1, 5, 0.4
	// mostNoise is the change in blank cells beyond which nothing can be told.
	mostNoise = 0.25
)

const (
	// fewestKept digits, and leastKeptShare of all, must be seen unchanged.
	fewestKept, leastKeptShare = 5, 0.25
	// A pen, a pointer or a glint changes up to this many cells without a sign on the lines.
	mostWritten, mostMarred = 5, 2
)

// inside returns the part of a cell, in nearView, that is clear of its lines.
func inside(cell int) image.Rectangle {
	const clearance = 3 // pixels
	return cellArea(cell).Inset(clearance)
}

func cellArea(cell int) image.Rectangle {
	v := nearView
	return image.Rect(0, 0, v.pitch, v.pitch).Add(image.Pt(v.margin+cell%9*v.pitch, v.margin+cell/9*v.pitch))
}

// resemblance is the correlation of what two grids hold in their cells.
func resemblance(a, b *relief) float32 {
	var sum moments
	for cell := range 81 {
		m := momentsOf(a, b, inside(cell), image.Point{})
		sum = moments{sum.aa + m.aa, sum.bb + m.bb, sum.ab + m.ab}
	}
	return sum.correlation()
}

// compare judges a frame that has been aligned with the sheet.
func (s *Sheet) compare(now *relief, mesh *Mesh, picture *Picture) Match {
	match := Match{Mesh: *mesh, Whole: true, Sharpness: now.detail() / max(s.near.detail(), 1)}
	var outside [81]bool
	for cell := range outside {
		centre := mesh.At(float64(cell%9)+0.5, float64(cell/9)+0.5)
		inset := mesh.CellSize() / 2
		outside[cell] = centre.X < inset || centre.Y < inset || centre.X > float64(picture.Width)-inset || centre.Y > float64(picture.Height)-inset
		match.Whole = match.Whole && !outside[cell]
	}
	match.Likeness, match.Altered = newComparison(s.blurFit.expected(now), now, &outside).verdict()
	if match.Likeness != Same && match.Sharpness > 1 {
		// No filter gives a blurred sheet the detail of a sharper frame, so the
		// frame is brought down to the sheet. That is slower, and seldom needed.
		match.Likeness, match.Altered = newComparison(s.near, newBlurFit(now).expected(s.near), &outside).verdict()
	}
	return match
}

// comparison sets what a frame should show against what it does.
type comparison struct {
	expected, now *relief
	outside       *[81]bool
	cells         [81]moments
	digits        int     // the cells expected to hold ink
	digitEnergy   float32 // the variance of a typical one
	noise         float32 // the variance of the change in a typical blank cell
	tolerance     float32 // the unlikeness up to which a digit is the same
}

func newComparison(expected, now *relief, outside *[81]bool) *comparison {
	c := &comparison{expected: expected, now: now, outside: outside}
	var energies [81]float32
	for cell := range c.cells {
		c.cells[cell] = momentsOf(expected, now, inside(cell), image.Point{})
		energies[cell] = c.cells[cell].aa
	}
	// A puzzle has at least 17 givens, so the 12th strongest cell holds one.
	slices.Sort(energies[:])
	c.digitEnergy = energies[81-12]
	var unlikes, changes []float64
	for cell, m := range c.cells {
		switch {
		case c.inked(m.aa):
			c.digits++
			if !outside[cell] {
				unlikes = append(unlikes, float64(m.unlikeness()))
			}
		case !outside[cell]:
			changes = append(changes, float64(m.difference()))
		}
	}
	if len(changes) > 0 {
		c.noise = float32(quantile(changes, 0.25))
	}
	if len(unlikes) > 0 {
		c.tolerance = min(max(noiseFactor*float32(quantile(unlikes, 0.25)), leastUnlike), mostUnlike)
	}
	return c
}

func (c *comparison) verdict() (likeness Likeness, altered [81]bool) {
	var count [reprinted + 1]int
	for cell, state := range c.states() {
		count[state]++
		altered[cell] = state >= covered
	}
	switch {
	case count[replaced]+count[reprinted] > 0 || count[written] > mostWritten || count[marred] > mostMarred:
		return Different, altered
	case count[stillInked] < max(fewestKept, int(leastKeptShare*float32(c.digits))) || c.noise > mostNoise*c.digitEnergy:
		return Unclear, altered
	}
	return Same, altered
}

func (c *comparison) inked(energy float32) bool { return energy > inkEnergy*c.digitEnergy }

// unlikeness is the share of b that no multiple of a explains.
func (m moments) unlikeness() float32 {
	r := max(m.correlation(), 0)
	return 1 - r*r
}

func (c *comparison) states() (states [81]cellState) {
	var covers []int
	for cell := range states {
		if states[cell] = c.state(cell); states[cell] == covered {
			covers = append(covers, cell)
		}
	}
	// The middle of a thumb has no edge to give it away, and its rim may reach
	// just into a cell, so a change next to a covered cell is put down to it.
	for i := 0; i < len(covers); i++ {
		row, column := covers[i]/9, covers[i]%9
		for r := max(row-1, 0); r <= min(row+1, 8); r++ {
			for k := max(column-1, 0); k <= min(column+1, 8); k++ {
				if cell := 9*r + k; states[cell] > covered && states[cell] != reprinted {
					states[cell], covers = covered, append(covers, cell)
				}
			}
		}
	}
	return states
}

func (c *comparison) kept(cell int) bool {
	return !c.outside[cell] && c.inked(c.cells[cell].aa) && c.cells[cell].unlikeness() <= c.tolerance
}

func (c *comparison) state(cell int) cellState {
	// An old digit with something on top still looks more like itself than like
	// the grid's other digits. These are unlikenesses, and ratios of two.
	const unrecognisable, twin, closer, muchCloser = 0.6, 0.2, 0.8, 0.4
	if c.outside[cell] {
		return covered
	} else if c.kept(cell) {
		return stillInked
	}
	m := c.cells[cell]
	own, other := m.unlikeness(), float32(1)
	if c.inked(m.aa) && c.inked(m.bb) {
		other = c.closestDigit(cell)
	}
	switch {
	case other < twin && other < muchCloser*own:
		return reprinted
	case c.crossed(cell):
		return covered
	case !c.inked(m.difference()-c.noise) && m.aa < 2*inkEnergy*c.digitEnergy:
		// Faint marks are too weak to be compared by shape.
		return stillBlank
	case !c.inked(m.aa):
		return written
	case c.inked(m.bb) && (own > unrecognisable || other < closer*own):
		return replaced
	}
	return marred
}

// closestDigit returns how unlike a cell is to the most similar of the digits
// that are unchanged in the same frame.
func (c *comparison) closestDigit(cell int) float32 {
	closest := float32(1)
	for other := range c.cells {
		if !c.kept(other) {
			continue
		}
		// Print is not centred to the pixel.
		for nudge := range 9 {
			shift := inside(other).Min.Sub(inside(cell).Min).Add(image.Pt(nudge%3-1, nudge/3-1))
			closest = min(closest, momentsOf(c.now, c.now, inside(cell), shift).unlikeness())
		}
	}
	return closest
}

// crossed reports whether any of a cell's four lines looks disturbed. A new
// digit changes only the inside of its cell.
func (c *comparison) crossed(cell int) bool {
	const half = 2 // pixels on each side of a line
	a := cellArea(cell)
	for _, line := range [4]image.Rectangle{
		image.Rect(a.Min.X, a.Min.Y-half, a.Max.X, a.Min.Y+half), image.Rect(a.Min.X, a.Max.Y-half, a.Max.X, a.Max.Y+half),
		image.Rect(a.Min.X-half, a.Min.Y, a.Min.X+half, a.Max.Y), image.Rect(a.Max.X-half, a.Min.Y, a.Max.X+half, a.Max.Y),
	} {
		m := momentsOf(c.expected, c.now, line, image.Point{})
		if m.unlikeness() > brokenLine && max(m.aa, m.bb)*m.unlikeness() > coverEnergy*c.digitEnergy+noiseFactor*c.noise {
			return true
		}
	}
	return false
}
