package patch

import "slices"

// OverviewCell is the side of a cell in an overview, in pixels: enough to see
// where its lines are missing, and too little to read it.
const OverviewCell = PlanCell / 2

// Overview returns the board at half its size, for the network that sees what
// covers it. Each plane has its median at Paper. Differences from it are doubled
// in a grid of low contrast, and halved in one of the highest.
func (s *Straight) Overview(usual float64) []byte {
	side := s.size * OverviewCell
	planes := make([]byte, 3*side*side)
	for y := range 3 * side {
		upper, lower := s.raw[4*y*side:], s.raw[(4*y+2)*side:]
		for x := range side {
			planes[y*side+x] = byte((int(upper[2*x]) + int(upper[2*x+1]) + int(lower[2*x]) + int(lower[2*x+1]) + 2) / 4)
		}
	}
	for plane := range slices.Chunk(planes, side*side) {
		paper, _ := measure(plane, side, 0)
		even(plane, paper, max(usual, inkLevel/2))
	}
	return planes
}
