package vision

import "slices"

// candidate is a grid with what Options.Judge said of it.
type candidate struct {
	Grid
	rating float64
	sure   bool
	rivals int // how many other fits have been offered for its place
}

func (c *candidate) centre() Point { return c.Mesh.At(4.5, 4.5) }

func (c *candidate) covers(p Point) bool {
	outline := quad(c.Mesh.Corners())
	return outline.contains(p)
}

// innerBox returns two corners of the upright box that the grid's own enclose.
func (c *candidate) innerBox() (from, to Point) {
	var xs, ys [4]float64
	for i, corner := range c.Mesh.Corners() {
		xs[i], ys[i] = corner.X, corner.Y
	}
	slices.Sort(xs[:])
	slices.Sort(ys[:])
	return Point{xs[1], ys[1]}, Point{xs[2], ys[2]}
}

// offer has a grid rated, keeps it if it beats what overlaps it, and reports
// whether it is convincing.
func (s *search) offer(grid Grid) bool {
	offered := candidate{Grid: grid, rating: grid.Support, sure: grid.Support >= clearSupport}
	// Nine by nine can be made out in any larger lattice, though a puzzle may
	// also have been drawn on graph paper.
	foreign := s.isForeign(offered.centre())
	if foreign && grid.Guessed || s.Judge == nil && (foreign || grid.Guessed && grid.Support < clearSupport) || s.repeats(&grid.Mesh) {
		return false
	}
	offered.Guessed = grid.Guessed || foreign
	if s.cutOff(&grid.Mesh) {
		if !grid.Guessed {
			s.sightings = append(s.sightings, Sighting{Rows: 9, Columns: 9, CellSize: grid.Mesh.CellSize(), CutOff: true})
		}
		return false
	}
	overlaps := func(c candidate) bool { return c.covers(offered.centre()) || offered.covers(c.centre()) }
	for i := range s.kept {
		if c := &s.kept[i]; overlaps(*c) {
			if c.rivals++; c.rivals > mostRivals {
				return false
			}
			offered.rivals = c.rivals
			offered.Guessed = offered.Guessed || c.centre().minus(offered.centre()).length() > c.Mesh.CellSize()/2
		}
	}
	s.judged = append(s.judged, grid.Mesh)
	if s.Judge != nil {
		offered.rating, offered.sure = s.Judge(offered.Grid)
	}
	if offered.rating <= 0 {
		return false
	}
	// Being solvable does not outweigh a worse fit: among enough wrong places,
	// one will happen to have a solution.
	if i := slices.IndexFunc(s.kept, func(c candidate) bool { return overlaps(c) && c.rating >= offered.rating }); i >= 0 {
		return s.kept[i].sure
	}
	s.kept = append(slices.DeleteFunc(s.kept, overlaps), offered)
	return offered.sure
}

func (s *search) isForeign(p Point) bool {
	return slices.ContainsFunc(s.foreign, func(outline quad) bool { return outline.contains(p) })
}

// beginWay lets another way of searching offer its own rivals.
func (s *search) beginWay() {
	for i := range s.kept {
		s.kept[i].rivals = 0
	}
}

// repeats reports whether much the same mesh has been rated before.
func (s *search) repeats(mesh *Mesh) bool {
	const same = 0.12 // cells
	tolerance := same * mesh.CellSize()
	return slices.ContainsFunc(s.judged, func(other Mesh) bool {
		for row := range mesh {
			for column, p := range mesh[row] {
				if p.minus(other[row][column]).length() > tolerance {
					return false
				}
			}
		}
		return true
	})
}

// cutOff reports whether more than a corner of a grid is out of the picture.
func (s *search) cutOff(mesh *Mesh) bool {
	const (
		digitReach = 0.2 // cells, from a cell's centre
		mostLost   = 3   // cells
	)
	lost, inset := 0, digitReach*mesh.CellSize()
	for cell := range 81 {
		if !s.planes.holds(mesh.At(float64(cell%9)+0.5, float64(cell/9)+0.5), inset) {
			lost++
		}
	}
	return lost > mostLost
}
