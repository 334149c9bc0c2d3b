// Package overlay draws digits and marks through a grid's mesh, so that they
// follow the perspective and the bend of the paper as the print does.
//
// Measure learns a Style from the picture, and the Style draws Marks. Only the
// pixels of the marks are touched.
package overlay

// Marks says what to draw in each of a grid's cells, row by row.
type Marks [81]Mark

// Mark is what is drawn in one cell. The zero value draws nothing.
type Mark struct {
	// Digit, from 1 to 9, fills the cell at the size of the print.
	Digit uint8
	// Unsure draws Digit in the colour of doubt, not that of an answer.
	Unsure bool
	// Note, from 1 to 9, goes on a small tag in the corner, clear of whatever
	// the cell holds.
	Note uint8
	// Outline surrounds the cell's content.
	Outline Outline
	// Shade tints the whole cell.
	Shade Shade
}

// Outline is a shape with a colour of its own, so that neither alone carries
// the meaning.
type Outline uint8

// The outlines.
const (
	NoOutline  Outline = iota
	Ring               // red: a wrong entry
	DashedRing         // amber: an unsure reading
	Square             // red: a given that clashes with another
	Brackets           // violet: a repaired reading
)

// Shade is a tint that leaves the cell's content readable.
type Shade uint8

// The shades.
const (
	NoShade Shade = iota
	Support       // pale blue: a cell that makes a hint's argument
	Focus         // yellow, framed: the cell that a hint is about
)
