package pipeline

import (
	"fmt"
	"slices"

	"github.com/sudokulens/sudokulens/internal/interpret"
	"github.com/sudokulens/sudokulens/internal/patch"
	"github.com/sudokulens/sudokulens/solver"
	"github.com/sudokulens/sudokulens/vision"
)

// readShapes returns the regions and rules of the board at an upright lattice.
func (r *Reader) readShapes(_ *vision.Picture, lattice vision.Lattice, caged bool) (interpret.Shapes, error) {
	shapes, size := interpret.Shapes{Caged: caged}, patch.Values(lattice)
	for _, boxes := range slices.Compact([]string{solver.Boxes(size), solver.TallBoxes(size)}) {
		layout := solver.Layout{Size: size, Regions: boxes}
		if size != lattice.Size() {
			layout.Rules = []solver.Rule{solver.Samurai}
		}
		if shape, err := solver.NewShape(layout); err != nil {
			shapes.Objection = fmt.Sprintf("found a %d×%d grid, which cannot have boxes", size, size)
		} else {
			shapes.Candidates = append(shapes.Candidates, interpret.Candidate{Shape: shape})
		}
	}
	return shapes, nil
}

// readHeading may add to an examined observation a rule that is only named.
func (r *Reader) readHeading(*vision.Picture, *Observation) error { return nil }
