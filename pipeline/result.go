package pipeline

import (
	"github.com/sudokulens/sudokulens/overlay"
	"github.com/sudokulens/sudokulens/solver"
	"github.com/sudokulens/sudokulens/vision"
)

// Status says how a grid, or an input without one, came out.
type Status string

// The statuses of a Result.
const (
	Solved        Status = "solved"         // one solution, and a reading to trust
	Uncertain     Status = "uncertain"      // one solution, but another reading is plausible
	NoSolution    Status = "no_solution"    // the givens contradict each other
	ManySolutions Status = "many_solutions" // too few givens
	Filled        Status = "filled"         // all 81 cells are printed
	NoGrid        Status = "no_grid"        // no whole, classic 9×9 grid
	Error         Status = "error"          // the input could not be read
)

// Result is the outcome for one grid. Its JSON is the command's result line.
// A grid that does not apply is nil.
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

	evidence *sheet // what Corrected reasons from
}

// Repair is a cell in which the rules overruled the likeliest reading. A blank
// is 0.
type Repair struct {
	Cell solver.Cell `json:"cell"`
	Read uint8       `json:"read"`
	Used uint8       `json:"used"`
}
