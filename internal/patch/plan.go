package patch

import (
	"math"
	"slices"

	"github.com/sudokulens/sudokulens/internal/pixels"
	"github.com/sudokulens/sudokulens/solver"
	"github.com/sudokulens/sudokulens/vision"
)

const (
	// PlanCell is the side of a cell in a plan, in pixels: enough to tell a thick
	// line from one with a cage's beside it.
	PlanCell = 16
	// PlanPlanes is the number of a plan's planes: blue, green and red, and one
	// in which each cell's square starts with CellFacts bytes.
	PlanPlanes = 4
	// CellFacts are whether a diagonal or a window would take the cell in, and the
	// blue, green and red of its ground.
	CellFacts = 5
)

// Straight is a whole board, straightened, as planes of blue, green and red. The
// networks that look at all of it share one.
type Straight struct {
	size         int
	raw, colours []byte
}

// Straighten samples a board at PlanCell pixels a cell.
func Straighten(picture *vision.Picture, lattice vision.Lattice) *Straight {
	area := lattice.Size() * PlanCell * lattice.Size() * PlanCell
	s := &Straight{size: lattice.Size(), raw: make([]byte, 3*area)}
	straighten(s.raw, picture, lattice)
	s.colours = slices.Clone(s.raw)
	evenTogether(slices.Collect(slices.Chunk(s.colours, area)))
	return s
}

// Colours is for the network that looks for cages. Each colour has its median at
// Paper, and the strongest ink lies inkLevel away.
func (s *Straight) Colours() []byte { return s.colours }

// Plan is Colours with the cells' facts, for the network that reads a grid's shape.
func (s *Straight) Plan() []byte {
	size := s.size
	side := size * PlanCell
	area := side * side
	plan := slices.Concat(s.colours, slices.Repeat([]byte{Paper}, area))
	colours := slices.Collect(slices.Chunk(s.colours, area))
	corner := func(cell int) int { return (cell/size*side + cell%size) * PlanCell }
	facts := plan[3*area:]
	for i, rule := range []solver.Rule{solver.Diagonals, solver.Windows} {
		for _, cell := range cellsOf(rule, size) {
			facts[corner(cell)+i] = Paper + inkLevel
		}
	}
	for i, plane := range colours {
		for cell := range size * size {
			facts[corner(cell)+2+i] = ground(plane[corner(cell):], side)
		}
	}
	return plan
}

// ground returns the median of a cell within its lines, which its digit hardly moves.
func ground(cell []byte, stride int) byte {
	const lines = 2 // pixels
	const inner = PlanCell - 2*lines
	var histogram [256]int
	for y := range inner {
		for _, level := range cell[(lines+y)*stride+lines:][:inner] {
			histogram[level]++
		}
	}
	level := 0
	for below := histogram[0]; below <= inner*inner/2; below += histogram[level] {
		level++
	}
	return byte(level)
}

// cellsOf returns the cells that a rule binds, or none if the size cannot have it.
func cellsOf(rule solver.Rule, size int) (cells []int) {
	rows := make([]byte, size*size) // stand in for boxes, which not every size has
	for cell := range rows {
		rows[cell] = byte('a' + cell/size)
	}
	shape, err := solver.NewShape(solver.Layout{Size: size, Regions: string(rows), Rules: []solver.Rule{rule}})
	if err != nil {
		return nil
	}
	for _, unit := range shape.Units() {
		if unit.Kind == solver.DiagonalUnit || unit.Kind == solver.WindowUnit {
			cells = append(cells, unit.Cells...)
		}
	}
	return cells
}

// straighten fills three planes. A line's weight is what tells a border, so each
// pixel takes a sample from every row and column of the picture that it covers,
// placed like rooks that do not attack each other.
func straighten(planes []byte, picture *vision.Picture, lattice vision.Lattice) {
	const mostSamples = 12
	samples := min(int(math.Ceil(lattice.CellSize()/PlanCell))+1, mostSamples)
	stride := [...]int{5: 2, 7: 3, 8: 3, 9: 4, 10: 3, 11: 4, 12: 5}[samples] // has no factor in common with it
	size, source := lattice.Size(), pixels.Image(*picture)
	side := size * PlanCell
	sums, row := make([]pixels.Sum, side), make([]byte, 3*side)
	for y := range side {
		clear(sums)
		for sample := range samples {
			down := (float64(y) + (float64(sample)+0.5)/float64(samples)) / PlanCell
			across := (float64(sample*max(stride, 1)%samples) + 0.5) / float64(samples)
			left := lattice.At(0, down)
			for column := range size {
				right := lattice.At(float64(column+1), down)
				dx, dy := (right.X-left.X)/PlanCell, (right.Y-left.Y)/PlanCell
				source.AddColour(sums[column*PlanCell:][:PlanCell], pixels.Along(left.X+across*dx, left.Y+across*dy, dx, dy))
				left = right
			}
		}
		pixels.Average(row, sums, samples)
		for x := range side {
			for colour := range 3 {
				planes[(colour*side+y)*side+x] = row[3*x+colour]
			}
		}
	}
}

// evenTogether gives all planes one gain, so that a tint keeps its hue.
func evenTogether(planes [][]byte) {
	const ink = 0.01 // the share of a grid that even its lines alone cover
	medians, contrast := make([]int, len(planes)), 2*leastContrast
	for i, plane := range planes {
		var below [256]int
		for _, level := range plane {
			below[level]++
		}
		for level := 1; level < len(below); level++ {
			below[level] += below[level-1]
		}
		quantile := func(share float64) int {
			level, _ := slices.BinarySearch(below[:], int(share*float64(len(plane))))
			return level
		}
		medians[i] = quantile(0.5)
		contrast = max(contrast, medians[i]-quantile(ink), quantile(1-ink)-medians[i])
	}
	for i, plane := range planes {
		even(plane, medians[i], float64(contrast))
	}
}

// The classes of the shape network, in the order of its outputs.
var (
	// Sorts are what a grid can be.
	Sorts = []string{"sudoku", "kenken", "kakuro", "futoshiki", "crossword", "str8ts", "suguru", "other"}
	// ForeignMarks show rules that are not read. The first is for none.
	ForeignMarks = []string{"", "thermometers", "arrows", "dots", "lines", "signs"}
)
