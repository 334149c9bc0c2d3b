package synth

import "fmt"

// printLookalike makes the picture a grid that is no classic Sudoku.
func (j *job) printLookalike() {
	frame := box{2 * j.Cell, 2 * j.Cell, 9 * j.Cell, 9 * j.Cell}
	p := j.pickPress(j.pickPaper(), j.Cell)
	p.shaded = nil
	j.canvas, j.glyph = newCanvas(13*j.Cell, 13*j.Cell, p.paper), p.digits.height
	j.surround(frame, p)
	sort := pick(j.dice, "6x6", "16x16", "jigsaw", "killer", "table", "chessboard", "crossword")
	j.tags = append(j.tags, sort)
	switch sort {
	case "6x6":
		j.rule(frame, 6, 3, 2, p)
		j.scatter(frame, 6, "123456", p.digits)
	case "16x16":
		j.rule(frame, 16, 4, 4, p)
		j.scatter(frame, 16, "123456789ABCDEFG", p.digits)
	case "jigsaw":
		j.printJigsaw(frame, p)
	case "killer":
		j.printKiller(frame, p)
	case "table":
		n := 7 + j.IntN(5)
		j.rule(frame, n, n, n, p)
		for cell := range n * n {
			j.centred(fmt.Sprint(j.IntN(400)), frame.cell(cell, n).centre(), p.digits.sized(2.7*j.Cell/float64(n)))
		}
	case "chessboard":
		for cell := range 64 {
			j.fill(frame.cell(cell, 8), p.rule, 0.8*float64((cell+cell/8)%2))
		}
		j.rule(frame, 8, 8, 8, p)
	default:
		j.printCrossword(frame, p)
	}
	if j.chance(0.6) {
		j.photograph()
	}
}

// scatter puts symbols in some cells of an n by n grid.
func (j *job) scatter(frame box, n int, symbols string, l lettering) {
	for cell := range n * n {
		if j.chance(0.38) {
			j.letter(pick(j.dice, []rune(symbols)...), frame.cell(cell, n).centre(), l.sized(l.height*9/float64(n)))
		}
	}
}

// printJigsaw prints a puzzle whose boxes have traded cells with their
// neighbours.
func (j *job) printJigsaw(frame box, p press) {
	var region [81]int
	for cell := range region {
		region[cell] = cell/27*3 + cell%9/3
	}
	for band := range 3 {
		for edge := 3; edge < 9; edge += 3 {
			a, b := (3*band+j.IntN(2))*9+edge-1, (3*band+2)*9+edge
			if j.chance(0.5) { // across a horizontal border instead
				a, b = a%9*9+a/9, b%9*9+b/9
			}
			region[a], region[b] = region[b], region[a]
		}
	}
	j.rule(frame, 9, 9, 9, p)
	j.borders(frame, &region, 0, func(from, to point) { j.line(from, to, p.thick*j.Cell, p.rule, 1) })
	j.scatter(frame, 9, "123456789", p.digits)
}

// printKiller prints dashed cages with their sums, and no givens.
func (j *job) printKiller(frame box, p press) {
	j.rule(frame, 9, 3, 3, p)
	var cage, size [81]int
	for cell := range cage {
		cage[cell] = cell
		if other := pick(j.dice, cell-1, cell-9); other >= 0 && (other%9 != 8 || cell%9 != 0) && size[cage[other]] < 3 {
			cage[cell] = cage[other]
		} else {
			j.text(fmt.Sprint(3+j.IntN(20)), frame.cell(cell, 9).at(0.14, 0.26), p.digits.sized(0.2*j.Cell))
		}
		size[cage[cell]]++
	}
	j.borders(frame, &cage, 0.09*j.Cell, func(from, to point) {
		for t := 0.0; t < 1; t += 0.22 {
			ends := []point{from, to}
			j.line(bezier(ends, t), bezier(ends, t+0.11), 0.02*j.Cell, p.rule, 1)
		}
	})
}

// borders calls draw for each side of a cell, moved in by inset, at which its
// region ends.
func (j *job) borders(frame box, region *[81]int, inset float64, draw func(from, to point)) {
	for cell, own := range region {
		b := frame.cell(cell, 9).inset(inset)
		if cell%9 == 0 || region[cell-1] != own {
			draw(b.at(0, 0), b.at(0, 1))
		}
		if cell%9 == 8 || region[cell+1] != own {
			draw(b.at(1, 0), b.at(1, 1))
		}
		if cell < 9 || region[cell-9] != own {
			draw(b.at(0, 0), b.at(1, 0))
		}
		if cell >= 72 || region[cell+9] != own {
			draw(b.at(0, 1), b.at(1, 1))
		}
	}
}
