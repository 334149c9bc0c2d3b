package synth

import "github.com/sudokulens/sudokulens/solver"

// deal returns a puzzle, with the given share of its blanks filled in.
func (j *job) deal(played float64) Grid {
	var g Grid
	switch {
	case j.Givens != nil:
		g.Givens = *j.Givens
		g.Solution, _ = solver.Solve(g.Givens, 1)
	case j.Drill:
		share := 0.55 - 0.35*played
		for cell := range g.Solution {
			if g.Solution[cell] = j.digit(); j.chance(share) {
				g.Givens[cell] = g.Solution[cell]
			}
		}
	default:
		g.Solution = j.fullGrid()
		g.Givens = j.thinOut(g.Solution, 25+j.IntN(12))
	}
	if played == 0 {
		return g
	}
	mistakes := j.Mistakes
	for _, cell := range j.Perm(81) {
		switch {
		case g.Givens[cell] != 0:
		case mistakes > 0:
			g.Entries[cell] = (g.Solution[cell]+uint8(j.IntN(8)))%9 + 1
			mistakes--
		case j.chance(played):
			g.Entries[cell] = g.Solution[cell]
		}
	}
	return g
}

// fullGrid returns a random solution. It does its own search, so that a seed
// keeps its puzzle when the solver changes its order.
func (d dice) fullGrid() solver.Grid {
	var grid solver.Grid
	var rows, columns, boxes [9]uint16
	var fill func(cell solver.Cell) bool
	fill = func(cell solver.Cell) bool {
		if cell == 81 {
			return true
		}
		row, column, box := &rows[cell.Row()], &columns[cell.Column()], &boxes[cell.Box()]
		for _, digit := range d.Perm(9) {
			bit := uint16(1) << digit
			if (*row|*column|*box)&bit != 0 {
				continue
			}
			grid[cell] = uint8(digit + 1)
			*row, *column, *box = *row|bit, *column|bit, *box|bit
			if fill(cell + 1) {
				return true
			}
			*row, *column, *box = *row&^bit, *column&^bit, *box&^bit
		}
		return false
	}
	fill(0)
	return grid
}

// thinOut blanks cells, down to about the wanted number of givens, for as long
// as one solution remains. Like printed puzzles, most come out symmetric.
func (d dice) thinOut(grid solver.Grid, givens int) solver.Grid {
	symmetric := d.chance(0.6)
	for _, cell := range d.Perm(81) {
		if grid.Filled() <= givens {
			break
		}
		fewer := grid
		if fewer[cell] = 0; symmetric {
			fewer[80-cell] = 0
		}
		if _, count := solver.Solve(fewer, 2); count == 1 {
			grid = fewer
		}
	}
	return grid
}

// candidates returns some digits in rising order, most often few.
func (d dice) candidates(most int) []uint8 {
	var digits []uint8
	wanted := int(d.leaning(1, float64(most)+0.99))
	for digit := 1; digit <= 9; digit++ {
		if d.IntN(10-digit) < wanted-len(digits) {
			digits = append(digits, uint8(digit))
		}
	}
	return digits
}
