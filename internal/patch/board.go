package patch

import (
	"sync"

	"github.com/sudokulens/sudokulens/solver"
	"github.com/sudokulens/sudokulens/vision"
)

// Samurai returns the shape of the one board that is larger than its grids.
var Samurai = sync.OnceValue(func() *solver.Shape {
	shape, _ := solver.NewShape(solver.Layout{Rules: []solver.Rule{solver.Samurai}})
	return shape
})

func isSamurai(lattice vision.Lattice) bool {
	return lattice.Size() > solver.MaxSize && lattice.Size() == Samurai().Side()
}

// Values returns how many values the cells of a lattice can hold.
func Values(lattice vision.Lattice) int {
	if isSamurai(lattice) {
		return Samurai().Size()
	}
	return lattice.Size()
}

// OnBoard reports whether a place of a lattice, counted row by row, is a cell
// and not a gap between a samurai's grids.
func OnBoard(lattice vision.Lattice, place int) bool {
	if !isSamurai(lattice) {
		return true
	}
	_, ok := Samurai().Index(solver.Coord{Row: place / lattice.Size(), Column: place % lattice.Size()})
	return ok
}
