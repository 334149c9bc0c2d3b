// Package synth draws pictures of puzzles whose every cell is known: for tests,
// for measuring accuracy and for training the network. The same kind, seed and
// options give the same picture.
package synth

import (
	"fmt"

	"github.com/sudokulens/sudokulens/solver"
	"github.com/sudokulens/sudokulens/vision"
)

// Kind is a sort of picture.
type Kind string

// The kinds of picture.
const (
	Flat        Kind = "flat"        // a printed page, square on and evenly lit
	Photo       Kind = "photo"       // a printed page through a camera
	Scan        Kind = "scan"        // a printed page in grey or in one bit
	Handwritten Kind = "handwritten" // a photo of a puzzle that a pen has been at
	Screenshot  Kind = "screenshot"  // an app
	Screen      Kind = "screen"      // an app through a camera
	Page        Kind = "page"        // several grids, a crossword and a printed solution
	Negative    Kind = "negative"    // something that only looks like a Sudoku
)

// Level says how hard a picture may be.
type Level int

// The levels, from what any reader should manage to what only training needs.
const (
	Mild     Level = iota // plain print, sharp and nearly upright
	Ordinary              // what people bring, at any turn
	Harsh                 // up to the edge of legibility
)

// Options shape a picture. The zero value gives a mild one in the Go fonts.
type Options struct {
	Level Level
	Kit   *Kit // the fonts and hands to draw with; the built-in ones if nil
	// Cell is roughly the side of a cell in pixels. The seed picks it if 0.
	Cell float64
	// Givens is the puzzle to draw, which need not be sound. The seed picks one
	// with a single solution if nil.
	Givens *solver.Grid
	// Mistakes is the number of wrong entries, in the kinds that have entries.
	Mistakes int
	// Damage is the number of cells under a blot, a glare or a thumb.
	Damage int
	// Drill packs the grid with random digits and crops close to it, which is
	// quicker and teaches the network more than a real puzzle does.
	Drill bool
}

// Scene is a picture and the truth about it.
type Scene struct {
	Picture *vision.Picture
	// Grids holds the puzzles in reading order, without printed solutions.
	Grids []Grid
	Tags  []string
}

// Grid is the truth about one puzzle.
type Grid struct {
	Givens, Entries, Solution solver.Grid
	Mesh                      vision.Mesh // upright
	Pen                       bool        // the entries are handwritten
	Notes                     [81]bool    // cells with pencil marks
	Damaged                   [81]bool
}

// job is one picture in the making.
type job struct {
	Options
	dice
	canvas
	grids []Grid
	tags  []string
	// glyph is the height of the smallest full-size digits, in pixels. It
	// bounds how much blur leaves them legible.
	glyph float64
	// glass is set for a screen, which neither bends nor takes shadows.
	glass bool
	// tonal is set if there are tints or pen, which a plain threshold would lose.
	tonal bool
}

// Generate draws a picture. It panics on a kind that is not one of the above.
func Generate(kind Kind, seed uint64, options Options) Scene {
	j := &job{Options: options, dice: newDice(seed, string(kind))}
	if j.Kit == nil {
		j.Kit = builtIn()
	}
	if j.Cell == 0 {
		j.Cell = j.between(38, 58)
		if j.Drill {
			j.Cell = j.between(28, 42)
		}
	}
	switch kind {
	case Flat:
		j.printSheet(false)
	case Photo, Handwritten:
		j.printSheet(kind == Handwritten)
		j.photograph()
	case Scan:
		j.printSheet(j.Drill && j.chance(0.15))
		j.scan()
	case Screenshot:
		j.drawApp()
		j.resave()
	case Screen:
		j.drawApp()
		j.moire()
		j.glass = true
		j.photograph()
	case Page:
		j.printPage()
	case Negative:
		j.printLookalike()
	default:
		panic(fmt.Sprintf("synth: unknown kind %q", kind))
	}
	return Scene{Picture: j.Picture, Grids: j.grids, Tags: j.tags}
}

// byLevel returns the one of three values that suits the job's level.
func (j *job) byLevel(mild, ordinary, harsh float64) float64 {
	return [...]float64{mild, ordinary, harsh}[j.Level]
}

// sometimes tags the picture and returns true with the given chance, but never
// for a mild one.
func (j *job) sometimes(chance float64, tag string) bool {
	if j.Level == Mild || !j.chance(chance) {
		return false
	}
	j.tags = append(j.tags, tag)
	return true
}

// moveMeshes carries the truth along when the picture is warped.
func (j *job) moveMeshes(move func(vision.Point) vision.Point) {
	for g := range j.grids {
		mesh := &j.grids[g].Mesh
		for row := range mesh {
			for column, p := range mesh[row] {
				mesh[row][column] = move(p)
			}
		}
	}
}
