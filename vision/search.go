package vision

import (
	"bytes"
	"fmt"
	"image"
	"math"
	"slices"
)

const (
	// leastSupport and clearSupport are shares of a grid's inner edges: what it
	// takes to be a grid at all, to be worth reading as it is, and to leave no wish for
	// a better fit.
	leastSupport, fairSupport, clearSupport = 0.6, 0.8, 0.9
	// leastGrown is how many cells each way must have been seen before the rest
	// is guessed, and mostGrown how many still leave room for a nine by nine.
	leastGrown, mostGrown = 7, 11
	// plainLine is the strength, in grey levels, of lines that no texture makes.
	plainLine = 12
	// mostJudged bounds the work on a page of very many grids.
	mostJudged = 400
	// mostLattices bounds it on a page of very many tables, for each way.
	mostLattices = 4000
	// mostRivals bounds each way's work on a grid that no fit makes convincing.
	mostRivals = 3
)

// visit is a region that a lattice has grown over.
type visit struct {
	outline  quad
	cells    int
	cellSize float64
	weight   int
}

// search is the state of one call of Find.
type search struct {
	Options
	planes    pyramid
	kept      []candidate
	judged    []Mesh
	sightings []Sighting
	foreign   []quad    // outlines of lattices that are plainly too large
	tiles     [][]glyph // each mask's level holes, for byCombs
}

func (s *search) convinced() bool {
	return slices.ContainsFunc(s.kept, func(c candidate) bool { return c.sure })
}

// byLines grows a lattice from each hole among the lines, coarse planes first.
func (s *search) byLines(r ruling, largestSide int) {
	s.beginWay()
	if s.Quick {
		largestSide = quickSide
	}
	var visits []visit
	for level, grey := range slices.Backward(s.planes) {
		side := max(grey.width, grey.height)
		if side < coarsestSide && level > 0 {
			continue
		}
		if side > largestSide || s.finished(grey) {
			return
		}
		mask := grey.lineMask(r)
		if s.Debug != nil {
			s.Debug(fmt.Sprintf("%s-lines-%d", r, side), mask.image())
		}
		// A finer plane has other seeds, so it gets new tries where they failed.
		visits = slices.DeleteFunc(visits, func(v visit) bool { return v.weight < mostVisits })
		s.coverKept(mask)
		seeds := findSeeds(mask)
		s.tiles = append(s.tiles, levelTiles(seeds))
		for _, hole := range seeds {
			// A page's text is full of rough holes. Once a grid has shown that the
			// picture is legible, any other will have some good ones.
			const goodSeed = 0.22
			if hole.flaw > goodSeed && side > quickSide && s.convinced() {
				break
			}
			if s.explored(hole, visits) {
				continue
			}
			if l := s.growFrom(hole, r); l.rows()*l.columns() > 2 {
				visits = append(visits, l.visit(visits))
			}
		}
	}
}

// finished reports whether a plane could only add grids that are far smaller
// than any found: smaller than even a printed solution is beside its puzzle.
func (s *search) finished(grey *plane) bool {
	const (
		smallestRatio = 4
		foundEarlier  = 24 // pixels: larger cells show in the plane before
	)
	smallest := math.Inf(1)
	for _, c := range s.kept {
		if c.sure {
			smallest = min(smallest, c.Mesh.CellSize())
		}
	}
	return s.convinced() && (s.Quick || foundEarlier*grey.scale < smallest/smallestRatio || s.crowded())
}

// crowded reports whether a grid leaves no room for a legible one beside it.
func (s *search) crowded() bool {
	const room = 9 * 14 // pixels
	full := s.planes[0]
	return slices.ContainsFunc(s.kept, func(c candidate) bool {
		from, to := c.innerBox()
		return c.sure && max(from.X, from.Y, float64(full.width)-to.X, float64(full.height)-to.Y) < room
	})
}

// coverKept fills in the convincing grids on a mask, whose holes need no look.
func (s *search) coverKept(mask *plane) {
	for _, c := range s.kept {
		if !c.sure {
			continue
		}
		from, to := c.innerBox()
		box := image.Rect(int(from.X/mask.scale), int(from.Y/mask.scale), int(to.X/mask.scale), int(to.Y/mask.scale))
		box = box.Intersect(image.Rect(0, 0, mask.width, mask.height))
		line := bytes.Repeat([]byte{255}, box.Dx())
		for y := box.Min.Y; y < box.Max.Y; y++ {
			copy(mask.pix[y*mask.width+box.Min.X:], line)
		}
	}
}

// mostVisits is how many tries a place gets, since a seed can be unlucky.
const mostVisits = 3

// visit records a lattice. It uses up all tries if it is plainly too large, or
// if another seed has led to the same one.
func (l *lineGrid) visit(earlier []visit) visit {
	v := visit{outline: l.outline(), cells: l.rows() * l.columns(), cellSize: l.cellSize(), weight: 1}
	const fewestTelling, samePlace = 30, 0.1 // cells
	repeated := v.cells >= fewestTelling && slices.ContainsFunc(earlier, func(other visit) bool {
		return other.cells == v.cells && other.outline.centre().minus(v.outline.centre()).length() < samePlace*v.cellSize
	})
	if repeated || min(l.rows(), l.columns()) > mostGrown {
		v.weight = mostVisits
	}
	return v
}

func (s *search) explored(hole seed, visits []visit) bool {
	centre, size := hole.centre(), math.Sqrt(hole.area())
	if len(s.judged) >= mostJudged || len(visits) >= mostLattices || s.Quick && s.convinced() {
		return true
	}
	for i := range s.kept {
		if s.kept[i].sure && s.kept[i].covers(centre) {
			return true
		}
	}
	tries := 0
	for i := len(visits) - 1; i >= 0 && tries < mostVisits; i-- { // the latest are the likeliest
		if v := &visits[i]; size > 0.6*v.cellSize && size < 1.2*v.cellSize && v.outline.contains(centre) {
			tries += v.weight
		}
	}
	return tries >= mostVisits
}

// growFrom tries a hole as a cell, then as a box, then as a whole grid.
func (s *search) growFrom(hole seed, r ruling) *lineGrid {
	l := lineGridOf(hole, s.planes, r)
	l.snap()
	if l.usual < faintestLine {
		return l
	}
	l.grow()
	const mostBoxes = 4
	for max(l.rows(), l.columns()) <= mostBoxes && l.cellSize() >= 3*smallestCell {
		finer := l.subdivided()
		finer.snap()
		if finer.supported(finer.snap()) < leastSupport {
			if l.rows() == 3 && l.columns() == 3 {
				// Some apps draw the boxes alone.
				s.offer(Grid{Mesh: l.subdivided().mesh(), Guessed: true})
			}
			break
		}
		finer.grow()
		l = finer
	}
	s.consider(l)
	return l
}

// consider offers the nine by nine grids that a grown lattice may stand for.
func (s *search) consider(grown *lineGrid) {
	rows, columns := grown.rows(), grown.columns()
	short := min(rows, columns)
	const leastSighting = 4 // cells each way
	if short >= leastSighting && (rows != 9 || columns != 9 || grown.cellSize() < smallestCell) {
		s.sightings = append(s.sightings, grown.sighting())
	}
	if short > mostGrown && grown.usual > plainLine {
		s.foreign = append(s.foreign, grown.outline())
	}
	if short < leastGrown || short > mostGrown || grown.cellSize() < smallestCell {
		return
	}
	l := *grown
	l.complete()
	guessed := math.Abs(float64(rows-9))+math.Abs(float64(columns-9)) > 1
	for _, window := range l.windows() {
		// A window that is off by one can have a solution too, so all compete.
		f := window.fitted()
		// Faint lines make a fit untidy that may be good enough for the digits.
		if s.Judge == nil || f.tidy() || f.raggedness() > ragged || f.supported(f.found) < fairSupport || !s.offerFit(f, guessed) {
			s.offerFit(f.polished(), guessed)
		}
	}
}

func (s *search) offerFit(f fit, guessed bool) (sure bool) {
	grid := Grid{Mesh: f.mesh(), Support: f.supported(f.found), Tidy: f.tidy(), Irregular: f.irregular(), Guessed: guessed}
	return grid.Support >= leastSupport && f.raggedness() < torn && !f.found.offBeat() && s.offer(grid)
}

func (l *lineGrid) sighting() Sighting {
	seen := Sighting{Rows: l.rows(), Columns: l.columns(), CellSize: l.cellSize()}
	outline := l.outline()
	if across := outline[1].minus(outline[0]); math.Abs(across.Y) > math.Abs(across.X) {
		seen.Rows, seen.Columns = seen.Columns, seen.Rows
	}
	for i, corner := range outline {
		seen.CutOff = seen.CutOff || !l.planes.holds(corner.to(outline[(i+1)%4], 0.5), seen.CellSize/2)
	}
	seen.CutOff = seen.CutOff && seen.Rows != seen.Columns && min(seen.Rows, seen.Columns) < 9
	return seen
}
