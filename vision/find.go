package vision

import (
	"cmp"
	"image"
	"slices"
)

// Grid is the Placement of a classic grid.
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

// Options are the Search for classic grids. The zero value is a full search.
type Options struct {
	// Quick looks for large grids only, as suits a video frame.
	Quick bool
	// Judge, if set, rates a candidate by what is in its cells. The rating is 0
	// if it is no Sudoku, and higher for a better fit; sure ends the search for
	// one. Without it the lines alone decide.
	Judge func(Grid) (rating float64, sure bool)
	// Debug, if set, receives a picture of each stage.
	Debug func(stage string, picture image.Image)
}

// Find is Locate for nine by nine grids.
func Find(picture *Picture, options Options) Findings {
	if !picture.searchable() {
		return Findings{}
	}
	s := &search{Search: Search{Quick: options.Quick, Debug: options.Debug}, planes: newPyramid(picture)}
	if options.Judge != nil {
		s.Judge = func(p Placement) (rating float64, sure bool) {
			if p.Lattice.size != classicSize {
				return 0, false
			}
			return options.Judge(p.grid(s.planes))
		}
	}
	var findings Findings
	survey := s.run()
	for _, p := range survey.Placements {
		if size := p.Lattice.size; size == classicSize {
			findings.Grids = append(findings.Grids, p.grid(s.planes))
		} else {
			findings.Others = append(findings.Others, Sighting{Rows: size, Columns: size, CellSize: p.Lattice.CellSize()})
		}
	}
	for _, f := range survey.Fragments {
		if whole := f.Rows == classicSize && f.Columns == classicSize; !whole || f.Flaw == CutOff || f.Flaw == TooSmall {
			findings.Others = append(findings.Others, Sighting{f.Rows, f.Columns, f.CellSize, f.Flaw == CutOff})
		}
	}
	slices.SortStableFunc(findings.Others, func(a, b Sighting) int { return cmp.Compare(b.Rows*b.Columns, a.Rows*a.Columns) })
	return findings
}

// Refit is Fit for a classic grid.
func Refit(picture *Picture, mesh Mesh) (Grid, bool) {
	if !picture.searchable() || !mesh.Lattice().sane(picture) {
		return Grid{Mesh: mesh}, false
	}
	planes := newPyramid(picture)
	p, ok := planes.refit(mesh.Lattice())
	if !ok {
		return Grid{Mesh: mesh}, false
	}
	return p.grid(planes), true
}

func (p Placement) grid(planes pyramid) Grid {
	irregular := p.Support > 0 && planes.lineGrid(p.Lattice, p.ruling).irregular()
	return Grid{Mesh: p.Lattice.Mesh(), Support: p.Support, Tidy: p.Tidy, Irregular: irregular, Guessed: p.Guessed}
}
