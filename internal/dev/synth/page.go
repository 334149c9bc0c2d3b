package synth

import "fmt"

// printPage makes the picture a puzzle page, photographed or scanned.
func (j *job) printPage() {
	j.Cell *= 0.72 // a whole page is taken from further away
	paper, slot := j.pickPaper(), 11.2*j.Cell
	columns, rows := 2, 2+j.IntN(2)
	j.canvas = newCanvas(float64(columns)*slot+j.Cell, float64(rows)*slot+j.Cell, paper)
	p := j.pickPress(paper, j.Cell)
	body := j.lettering(0.28*j.Cell, grey(50))
	order := j.Perm(columns * rows)
	for i, content := range order {
		frame := box{float64(i%columns)*slot + 1.6*j.Cell, float64(i/columns)*slot + 1.9*j.Cell, 9 * j.Cell, 9 * j.Cell}
		title := func(text string) { j.text(text, pt(frame.x, frame.y-0.6*j.Cell), body.sized(0.45*j.Cell)) }
		switch {
		case content < 2 || content > 3 && j.chance(0.5):
			title(fmt.Sprintf("Sudoku %d", 101+i))
			g := j.deal(0)
			j.printGrid(&g, frame, p)
			j.grids = append(j.grids, g)
		case content == 2:
			title("Crossword")
			j.printCrossword(frame, p)
		case content == 3:
			title("Yesterday's solution")
			j.printSolution(frame, p, body)
		default:
			j.prose(frame, body)
		}
	}
	if j.chance(0.35) {
		j.scan()
		return
	}
	j.photograph()
}

// printSolution prints a small full grid with text below it.
func (j *job) printSolution(frame box, p press, body lettering) {
	scale, glyph := j.between(0.55, 0.75), j.glyph
	p.digits.height *= scale
	j.printGrid(&Grid{Givens: j.fullGrid()}, box{frame.x, frame.y, scale * frame.w, scale * frame.h}, p)
	j.glyph = glyph // it need not stay legible
	j.prose(box{frame.x, frame.y + (scale+0.03)*frame.h, frame.w, (0.97 - scale) * frame.h}, body)
}

func (j *job) printCrossword(frame box, p press) {
	n := pick(j.dice, 9, 11, 13, 15)
	p.thick = p.thin
	j.rule(frame, n, n, n, p)
	clue := 0
	for cell := range n * n {
		b, row, column := frame.cell(cell, n), cell/n, cell%n
		switch {
		case row%2 == 1 && column%2 == 1, row%2 != column%2 && j.chance(0.15):
			j.fill(b, p.rule, 1)
		case row%2 == 0 && column%2 == 0 && j.chance(0.5):
			clue++
			j.text(fmt.Sprint(clue), b.at(0.08, 0.2), p.digits.sized(0.22*b.h))
		}
	}
}
