package vision

import (
	"cmp"
	"image"
	"math"
	"slices"
)

// Grid is a place where nine by nine cells were found. Its mesh runs as nearly
// left to right as it can: only the digits can tell which way is up.
type Grid struct {
	Mesh Mesh
	// Support is the share of the inner edges that lie on a visible line.
	Support float64
	// Tidy is set if the mesh is smooth and on its lines nearly everywhere.
	Tidy bool
	// Irregular is set if the bold lines seem to mark shapes other than boxes.
	Irregular bool
	// Guessed is set if the lines do not show that the grid lies just here.
	Guessed bool
}

// Sighting is a lattice that is no whole nine by nine grid.
type Sighting struct {
	Rows, Columns int
	CellSize      float64 // in pixels
	CutOff        bool    // it runs into the picture's edge
}

// Findings are what Find saw.
type Findings struct {
	Grids  []Grid     // in reading order
	Others []Sighting // the most cells first
}

// Options steer Find. The zero value is a full search.
type Options struct {
	// Quick looks for one large grid only, as suits a video frame.
	Quick bool
	// Judge, if set, rates a candidate by what is in its cells. The rating is 0
	// if it is no Sudoku, and higher for a better fit; sure ends the search for
	// one. Without it the lines alone decide.
	Judge func(Grid) (rating float64, sure bool)
	// Debug, if set, receives a picture of each stage.
	Debug func(stage string, picture image.Image)
}

const (
	// smallestCell is the side, in pixels, under which no digit can be read.
	smallestCell = 10
	// coarsestSide is the longer side, in pixels, of the smallest plane searched.
	coarsestSide = 256
	// quickSide is that of the largest plane in a quick search.
	quickSide = 800
	// fallbackSide is that of the largest plane searched for other than dark
	// lines. Those come from screens, which have no more pixels than this.
	fallbackSide = 3000
)

// Find returns every whole nine by nine grid in a picture.
func Find(picture *Picture, options Options) Findings {
	if !picture.valid() || min(picture.Width, picture.Height) < smallestPlane {
		return Findings{}
	}
	s := &search{Options: options, planes: newPyramid(picture)}
	s.byLines(darkLines, math.MaxInt)
	// Dark themes may hold several grids too, so a way that works is finished.
	for _, r := range []ruling{lightLines, anyEdge} {
		if !s.convinced() && (r == lightLines || !s.Quick) {
			s.byLines(r, fallbackSide)
		}
	}
	if !s.convinced() && s.Judge != nil && !s.Quick {
		s.byCombs()
	}
	findings := Findings{Grids: inReadingOrder(s.kept), Others: s.sightings}
	slices.SortStableFunc(findings.Others, func(a, b Sighting) int { return cmp.Compare(b.Rows*b.Columns, a.Rows*a.Columns) })
	return findings
}

// Refit moves a mesh that lies within about a quarter of a cell of a grid's
// lines onto them, and reports whether it found them. It keeps the mesh's turn.
func Refit(picture *Picture, mesh Mesh) (Grid, bool) {
	if !picture.valid() || min(picture.Width, picture.Height) < smallestPlane || !mesh.Lattice().sane(picture) {
		return Grid{Mesh: mesh}, false
	}
	planes := newPyramid(picture)
	best := Grid{Mesh: mesh}
	for _, r := range []ruling{darkLines, lightLines} {
		l := (&lineGrid{planes: planes, ruling: r}).remade(9, 9, func(row, column int) Point { return mesh[row][column] })
		l.snap()
		found := l.snap()
		if support := l.supported(found); support > max(best.Support, leastSupport) {
			best = Grid{Support: support, Irregular: l.irregular()}
			for row := range best.Mesh {
				copy(best.Mesh[row][:], l.points[row])
			}
		}
		if best.Support >= clearSupport {
			break
		}
	}
	return best, best.Support > 0
}

// inReadingOrder sorts grids into bands from the top, each from the left.
func inReadingOrder(kept []candidate) []Grid {
	slices.SortStableFunc(kept, func(a, b candidate) int { return cmp.Compare(a.centre().Y, b.centre().Y) })
	var grids []Grid
	for len(kept) > 0 {
		// A grid shares the band if its centre is level with the band's first.
		n, bottom := 1, kept[0].centre().Y+4.5*kept[0].Mesh.CellSize()
		for n < len(kept) && kept[n].centre().Y < bottom {
			n++
		}
		slices.SortStableFunc(kept[:n], func(a, b candidate) int { return cmp.Compare(a.centre().X, b.centre().X) })
		for _, c := range kept[:n] {
			grids = append(grids, c.Grid)
		}
		kept = kept[n:]
	}
	return grids
}
