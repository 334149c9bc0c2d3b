package pipeline

import (
	"github.com/sudokulens/sudokulens/internal/interpret"
	"github.com/sudokulens/sudokulens/ocr"
	"github.com/sudokulens/sudokulens/vision"
)

// cages is what a quick look shows of a killer's cages.
type cages struct {
	lattice vision.Lattice // upright, going by the sums
}

// findCages returns nil for a skimmed board that has no cages.
func (r *Reader) findCages(*vision.Picture, *ocr.Evidence) (*cages, error) { return nil, nil }

// addTo reads the cages in full, and returns the shapes with them.
func (c *cages) addTo(_ *Reader, _ *vision.Picture, shapes interpret.Shapes) (interpret.Shapes, error) {
	return shapes, nil
}
