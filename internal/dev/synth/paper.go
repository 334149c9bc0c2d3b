package synth

import "math"

// printStroke is the thinnest line, in digit heights, that a paper would print.
const printStroke = 0.085

// press is the look of a printed grid.
type press struct {
	paper, rule         colour
	digits              lettering
	thin, thick, border float64 // widths of the lines, in cells
	faint               float64 // the alpha of the thin lines
	broken              float64 // how much of the lines' ink may fail, from 0 to 1
	drop                point   // of the digits from the centre, in cells
	tint                colour
	shaded              func(cell int, given bool) bool
}

func (j *job) pickPaper() colour {
	return pick(j.dice, hex(0xfafaf8), hex(0xece8dc), hex(0xdedcd6), hex(0xf0e6cc), hex(0xe6e8ec))
}

// pickPress chooses a look for cells of the given side.
func (j *job) pickPress(paper colour, cell float64) press {
	ink := grey(j.between(15, j.byLevel(40, 65, 90)))
	p := press{paper: paper, rule: ink, faint: 1, thin: j.between(0.018, 0.04)}
	p.thick = p.thin * j.between(1.8, 2.8)
	p.border = p.thick * j.between(1, 1.3)
	p.digits = j.lettering(cell*j.between(j.byLevel(0.5, 0.44, 0.38), j.byLevel(0.64, 0.72, 0.82)), ink).atLeast(printStroke)
	if j.Level != Mild {
		p.drop = pt(j.normal(0.015), j.normal(0.028))
	}
	if j.sometimes(0.12, "coloured-print") {
		p.digits.ink = pick(j.dice, hex(0xd03040), hex(0xc84858), j.hue(j.between(60, 120), 1))
		p.rule, j.tonal = pick(j.dice, ink, p.digits.ink), true
	}
	switch {
	case j.sometimes(0.12, "thick-lines"):
		p.thick = j.between(0.09, 0.15)
		p.border = j.between(p.thick, 0.22)
	case j.sometimes(0.18, "faint-lines"):
		p.faint = j.between(0.3, 0.7)
	case j.sometimes(0.12, "broken-lines"):
		p.broken = j.between(0.5, 1)
	}
	if j.sometimes(0.25, "shaded-cells") {
		p.tint = j.hue(paper.luma()*j.between(0.7, 0.93), pick(j.dice, 0, j.Float64()))
		p.shaded, j.tonal = j.pickShading(), true
		p.digits.ink = p.digits.ink.against(p.tint, 70)
	}
	return p
}

// pickShading returns a rule for which cells have a second colour.
func (d dice) pickShading() func(cell int, given bool) bool {
	odd, scattered := d.IntN(2), d.Perm(81)
	boxes := func(cell int, _ bool) bool { return (cell/27+cell%9/3)%2 == odd }
	givens := func(_ int, given bool) bool { return given }
	return pick(d, boxes, boxes, givens, givens,
		func(cell int, _ bool) bool { return cell%2 == odd },
		func(cell int, _ bool) bool { return scattered[cell] < 9 })
}

// rule draws the lines of an n by n grid whose boxes are so many cells wide and
// high.
func (j *job) rule(frame box, n, boxWidth, boxHeight int, p press) {
	cell := frame.w / float64(n)
	wear := j.ripple(cell / 2)
	for i := range n + 1 {
		for upright, every := range [2]int{boxHeight, boxWidth} {
			width, alpha := p.thin*cell, p.faint
			switch {
			case i%n == 0:
				width, alpha = p.border*cell, 1
			case i%every == 0:
				width, alpha = p.thick*cell, 1
			}
			share := float64(i) / float64(n)
			line := box{frame.x - width/2, frame.y + share*frame.h - width/2, frame.w + width, width}
			if upright == 1 {
				line = box{frame.x + share*frame.w - width/2, frame.y - width/2, width, frame.h + width}
			}
			j.fill(line, p.rule, alpha)
			if p.broken > 0 {
				j.shade(line, p.paper, func(x, y float64) float64 { return 2 * p.broken * (wear.at(x, y) - 0.3) })
			}
		}
	}
}

// printGrid prints the lines and givens of a puzzle.
func (j *job) printGrid(g *Grid, frame box, p press) {
	g.Mesh = frame.mesh()
	if p.shaded != nil {
		pitch := pick(j.dice, 0, j.between(1.4, 2.6)) // of a halftone screen, in radians a pixel
		tinted := frame                               // the colour plate is seldom in register
		tinted.x, tinted.y = frame.x+j.normal(0.03*j.Cell), frame.y+j.normal(0.03*j.Cell)
		for cell, given := range g.Givens {
			if p.shaded(cell, given != 0) {
				j.shade(tinted.cell(cell, 9), p.tint, func(x, y float64) float64 {
					return 0.75 + 0.25*math.Cos(pitch*x)*math.Cos(pitch*y)
				})
			}
		}
	}
	j.rule(frame, 9, 3, 3, p)
	for cell, given := range g.Givens {
		if given == 0 {
			continue
		}
		l := p.digits
		l.alpha = j.between(0.88, 1)
		if j.Drill && j.chance(0.5) {
			l = j.lettering(l.height, l.ink).atLeast(printStroke)
		}
		j.numeral(given, frame.cell(cell, 9).at(0.5+p.drop.X, 0.5+p.drop.Y), l)
	}
	if j.glyph == 0 || p.digits.height < j.glyph {
		j.glyph = p.digits.height
	}
}

// printSheet makes the picture a piece of paper with one puzzle on it.
func (j *job) printSheet(byHand bool) {
	margin := j.Cell * j.between(2, 3)
	if j.Drill {
		margin = 0.6 * j.Cell
	}
	frame := box{margin, margin, 9 * j.Cell, 9 * j.Cell}
	if j.sometimes(0.15, "oblong") {
		frame.w *= j.between(0.88, 1.2)
	}
	p := j.pickPress(j.pickPaper(), j.Cell)
	j.canvas = newCanvas(frame.w+2*margin, frame.h+2*margin, p.paper)
	if j.sometimes(0.35, "show-through") {
		j.showThrough()
	}
	if !j.Drill {
		j.surround(frame, p)
	}
	played := 0.0
	if byHand {
		played = min(j.between(j.byLevel(0.15, 0.15, 0.35), 1.25), 1)
	}
	g := j.deal(played)
	j.printGrid(&g, frame, p)
	if byHand {
		j.fillByHand(&g, frame)
	}
	j.wear(frame, p)
	j.damage(&g, frame)
	j.grids = append(j.grids, g)
}

// showThrough prints the other side of the page, faint and mirrored.
func (j *job) showThrough() {
	l := j.lettering(j.Cell*j.between(0.45, 0.7), grey(60))
	l.stretch, l.soft, l.alpha = -1, 0.05*j.Cell, j.between(0.04, j.byLevel(0, 0.12, 0.24))
	if j.chance(0.5) {
		back := box{j.Cell * j.between(0, 2), j.Cell * j.between(0, 2), 9 * j.Cell, 9 * j.Cell}
		for cell := range 81 {
			if j.rounded(back.cell(cell, 9), 0, 0.03*j.Cell, l.ink, l.alpha/2); j.chance(0.4) {
				j.numeral(j.digit(), back.cell(cell, 9).centre(), l)
			}
		}
		return
	}
	l.height = j.Cell * j.leaning(0.25, 1.2)
	for y := 0.0; y < float64(j.Height); y += 1.8 * l.height {
		for x := 0.0; x < float64(j.Width); x += 0.8 * l.height {
			if j.chance(0.8) {
				j.letter(rune('a'+j.IntN(26)), pt(x, y), l)
			}
		}
	}
}

// surround sets a heading above a grid and columns of text around it.
func (j *job) surround(frame box, p press) {
	gap, page := j.Cell*j.between(j.byLevel(0.45, 0.2, 0.15), 0.6), j.bounds()
	heading := j.lettering(j.Cell*j.between(0.45, 0.7), p.rule)
	j.text(pick(j.dice, "Sudoku", "SUDOKU", "Daily Sudoku", "Sudoku No. 1482"), pt(frame.x, frame.y-gap-0.7*heading.height), heading)
	body := j.lettering(j.Cell*j.between(0.2, 0.27), grey(50))
	right, below := frame.x+frame.w+gap, frame.y+frame.h+gap
	for _, column := range []box{
		{frame.x, below, frame.w, page.h - below}, {-j.Cell, 0, frame.x - gap + j.Cell, page.h}, {right, 0, page.w - right + j.Cell, page.h},
	} {
		if j.chance(0.65) {
			j.prose(column, body)
		}
	}
}
