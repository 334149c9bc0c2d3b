package patch

import (
	"slices"

	"github.com/sudokulens/sudokulens/vision"
)

// OverviewCell is the side of a cell in an overview, in pixels: enough to see
// where its lines are missing, and too little to read it.
const OverviewCell = 8

// Overview returns a whole grid, straightened and small, as planes of blue, green
// and red. Each plane has its median at Paper. Differences from it are doubled
// in a grid of low contrast, and halved in one of the highest.
func Overview(picture *vision.Picture, lattice vision.Lattice, usual float64) []byte {
	size := lattice.Size()
	side := size * OverviewCell
	planes := make([]byte, 3*side*side)
	for cell := range size * size {
		corner := cell/size*OverviewCell*side + cell%size*OverviewCell
		for i, level := range lattice.Cut(picture, cell, OverviewCell, 0).Pix {
			pixel := i / 3
			planes[i%3*side*side+corner+pixel/OverviewCell*side+pixel%OverviewCell] = level
		}
	}
	for plane := range slices.Chunk(planes, side*side) {
		paper, _ := measure(plane, side, 0)
		even(plane, paper, max(usual, inkLevel/2))
	}
	return planes
}
