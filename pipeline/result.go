package pipeline

import (
	"github.com/sudokulens/sudokulens/overlay"
	"github.com/sudokulens/sudokulens/solver"
	"github.com/sudokulens/sudokulens/vision"
)

// Result is the Outcome of a classic puzzle. Its JSON is the command's result
// line, less the notes. A grid that does not apply is nil.
type Result struct {
	Source string `json:"source,omitempty"`
	Page   int    `json:"page,omitempty"`  // from 1
	Index  int    `json:"index,omitempty"` // from 1, in the page's reading order
	Frame  *int   `json:"frame,omitempty"` // from 0, for video
	Status Status `json:"status"`

	Givens   *solver.Grid `json:"givens,omitempty"`   // upright, after repairs
	Entries  *solver.Grid `json:"entries,omitempty"`  // the player's digits, right or wrong
	Solution *solver.Grid `json:"solution,omitempty"` // from the givens
	Example  *solver.Grid `json:"example,omitempty"`  // one of several solutions

	// Corners run clockwise from the grid's own top left, in pixels, or in
	// points for a PDF.
	Corners *[4][2]float64 `json:"corners,omitempty"`

	Repairs   []Repair      `json:"repairs,omitempty"`
	Doubtful  []solver.Cell `json:"doubtful,omitempty"`  // unsure readings
	Conflicts []solver.Cell `json:"conflicts,omitempty"` // clashing givens
	Mistakes  []solver.Cell `json:"mistakes,omitempty"`  // wrong entries
	Message   string        `json:"message,omitempty"`

	// Mesh is where the grid lies, upright, in the pixels of the picture that
	// was read. It is nil for a typed puzzle.
	Mesh *vision.Mesh `json:"-"`
	// Drawing, if set, is drawn in place of the answer, as a hint is.
	Drawing *overlay.Marks `json:"-"`

	seen     *sighting // what Corrected reasons from
	notes    []solver.DigitSet
	pictured solver.Digits
}

// Repair is a cell in which the rules overruled the likeliest reading. A blank
// is 0.
type Repair struct {
	Cell solver.Cell `json:"cell"`
	Read uint8       `json:"read"`
	Used uint8       `json:"used"`
}

// Result returns the outcome in the classic form. Another kind is Declined.
func (o Outcome) Result() Result {
	if o.HasPuzzle() && !o.Puzzle.Shape.IsClassic() {
		o = o.Declined()
	}
	r := Result{
		Source: o.Source, Page: o.Page, Index: o.Index, Frame: o.Frame, Status: o.Status, Message: o.Message,
		Givens: gridOf(o.Puzzle.Givens), Solution: gridOf(o.Solution), Example: gridOf(o.Example),
		Doubtful: mapped(o.Doubtful, cellOf), Conflicts: mapped(o.Conflicts, cellOf), Mistakes: mapped(o.Mistakes, cellOf),
		Repairs: mapped(o.Repairs, func(c Change) Repair { return Repair{cellOf(c.Cell), c.Read, c.Used} }),
		Drawing: marksOf(o.Drawing), seen: o.seen, pictured: o.Pictured, notes: o.Puzzle.Notes,
	}
	if o.Puzzle.Entries.Filled() > 0 {
		r.Entries = gridOf(o.Puzzle.Entries)
	}
	if len(o.Corners) > 0 {
		r.Corners = new(o.Corners[0])
	}
	if o.Lattice.Size() > 0 {
		r.Mesh = new(o.Lattice.Mesh())
	}
	return r
}

// Outcome returns the result in the form that serves every kind.
func (r Result) Outcome() Outcome {
	o := Outcome{
		Source: r.Source, Page: r.Page, Index: r.Index, Frame: r.Frame, Status: r.Status, Message: r.Message,
		Solution: digitsOf(r.Solution), Example: digitsOf(r.Example),
		Doubtful: mapped(r.Doubtful, coordOf), Conflicts: mapped(r.Conflicts, coordOf), Mistakes: mapped(r.Mistakes, coordOf),
		Repairs:  mapped(r.Repairs, func(r Repair) Change { return Change{coordOf(r.Cell), r.Read, r.Used} }),
		Pictured: r.pictured, seen: r.seen,
	}
	if r.Givens != nil {
		o.Puzzle = solver.Puzzle{Shape: solver.Classic(), Givens: digitsOf(r.Givens), Entries: digitsOf(r.Entries), Notes: r.notes}
	}
	o.Drawing = drawingOf(r.Drawing, o.Puzzle)
	if r.Corners != nil {
		o.Corners = [][4][2]float64{*r.Corners}
	}
	if r.Mesh != nil {
		o.Lattice = r.Mesh.Lattice()
	}
	return o
}

func gridOf(digits solver.Digits) *solver.Grid {
	if digits == nil {
		return nil
	}
	return new(solver.Grid(digits))
}

func digitsOf(grid *solver.Grid) solver.Digits {
	if grid == nil {
		return nil
	}
	return append(solver.Digits(nil), grid[:]...)
}

func cellOf(at solver.Coord) solver.Cell {
	cell, _ := solver.Classic().Index(at)
	return solver.Cell(cell)
}

func coordOf(cell solver.Cell) solver.Coord {
	return solver.Coord{Row: cell.Row(), Column: cell.Column()}
}

func mapped[From, To any](list []From, convert func(From) To) (converted []To) {
	for _, item := range list {
		converted = append(converted, convert(item))
	}
	return converted
}
