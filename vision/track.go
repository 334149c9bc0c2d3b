package vision

import (
	"cmp"
	"slices"
)

// Sheet is how one grid looked, flattened, in one frame of a video. It finds
// the grid again in later frames and tells whether it is still the same one.
// Every frame is matched with that first look, so errors do not add up.
//
// A Sheet never changes, and is safe for use by several goroutines.
type Sheet struct {
	mesh     Mesh
	near     *relief // for fitting crossings and comparing cells
	far      *relief // for catching large moves
	blurFit  *blurFit
	contents *contents
	inked    [81]bool
	detail   float64
}

// Likeness says whether a frame shows a Sheet's puzzle.
type Likeness int

// The likenesses, from the least.
const (
	Lost      Likeness = iota // no grid is there
	Different                 // a grid is there, with other digits
	Unclear                   // too little of it can be seen to tell
	Same
)

// Match is a Sheet as seen in one frame.
type Match struct {
	Likeness Likeness
	Mesh     Mesh
	// Whole is set if all of the grid lies within the frame.
	Whole bool
	// Altered marks the cells that are covered, out of the frame or written in.
	Altered [81]bool
	// Sharpness compares the frame's finest detail with the Sheet's, which has 1.
	Sharpness float64
}

// NewSheet returns the look of the grid at mesh, or nil if the mesh or the
// picture is too small to have one.
func NewSheet(picture *Picture, mesh Mesh) *Sheet {
	if !trackable(picture, &mesh) {
		return nil
	}
	mesh = mesh.evened()
	planes := newPyramid(picture)
	near := nearView.relief(nearView.source(planes, &mesh), &mesh)
	s := &Sheet{
		mesh: mesh, near: near, blurFit: newBlurFit(near), contents: near.contents(), detail: near.detail(),
		far: farView.relief(farView.source(planes, &mesh), &mesh),
	}
	least := inkEnergy * s.contents.digitEnergy()
	for cell := range s.inked {
		s.inked[cell] = s.contents[cell].energy() > least
	}
	return s
}

func trackable(picture *Picture, mesh *Mesh) bool {
	return picture.valid() && min(picture.Width, picture.Height) >= smallestPlane &&
		mesh.Lattice().sane(picture) && mesh.CellSize() >= smallestCell/2
}

// Follow looks for the sheet within about three cells of where it last was.
func (s *Sheet) Follow(picture *Picture, last Mesh) Match {
	if !trackable(picture, &last) {
		return Match{Mesh: last}
	}
	planes := newPyramid(picture)
	return s.matchAt(picture, nearView.source(planes, &last), s.caught(planes, &last))
}

// matchAt fits a mesh that is within about a third of a cell, and compares.
func (s *Sheet) matchAt(picture *Picture, source *plane, mesh Mesh) Match {
	const (
		mostPasses = 4
		// A pass that moves no corner this many cells leaves nothing for another.
		converged = 0.15
	)
	now := nearView.relief(source, &mesh)
	for range mostPasses {
		next, ok := s.aligned(now, &mesh)
		if !ok || !trackable(picture, &next) {
			return Match{Mesh: mesh}
		}
		moved := next.Distance(&mesh)
		mesh, now = next, nearView.relief(source, &next)
		if moved < converged {
			break
		}
	}
	return s.compare(now, &mesh, picture)
}

// Recognise returns the index of the sheet whose puzzle lies at mesh, however
// it is turned or mirrored, or -1 if there is none. The Match's mesh is turned
// as that sheet's was.
func Recognise(picture *Picture, mesh Mesh, sheets []*Sheet) (int, Match) {
	if len(sheets) == 0 || !trackable(picture, &mesh) {
		return -1, Match{Mesh: mesh}
	}
	type guess struct {
		sheet int
		mesh  *Mesh
		score float32
	}
	var guesses []guess
	source := nearView.source(newPyramid(picture), &mesh)
	unturned := nearView.relief(source, &mesh)
	for turn := range 8 {
		turned, now := mesh.Turned(turn, turn >= 4), unturned.turned(turn, turn >= 4).contents()
		for i, sheet := range sheets {
			// Even blurred and under a thumb, a puzzle resembles itself this much.
			const leastResemblance = 0.4
			if score := sheet.contents.resemblance(now); score > leastResemblance {
				guesses = append(guesses, guess{i, &turned, score})
			}
		}
	}
	slices.SortStableFunc(guesses, func(a, b guess) int { return cmp.Compare(b.score, a.score) })
	// Puzzles that share most of their digits may come in either order.
	const mostTried = 2
	for _, g := range guesses[:min(len(guesses), mostTried)] {
		if match := sheets[g.sheet].matchAt(picture, source, *g.mesh); match.Likeness == Same {
			return g.sheet, match
		}
	}
	return -1, Match{Mesh: mesh}
}
