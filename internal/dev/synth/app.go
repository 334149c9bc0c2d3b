package synth

import (
	"fmt"
	"math"
)

// drawApp makes the picture a screenshot of a game.
func (j *job) drawApp() {
	t := j.pickTheme()
	j.glyph = t.given.height
	frame := j.drawChrome(t)
	played := 0.0
	if j.Mistakes > 0 || j.sometimes(0.55, "entries") {
		played = j.between(0.1, 0.9)
	}
	g := j.deal(played)
	cells := j.layOut(&g, frame, t)
	grounds, picked := j.paintCells(&g, frame, &cells, t)
	j.ruleApp(frame, t)
	var noted float64
	if j.sometimes(0.5, "pencilmarks") {
		noted = j.between(0.3, 1)
	}
	marks := markLayout(j.IntN(int(markLayouts)))
	for cell, b := range cells {
		digit, l := g.Givens[cell], t.given
		if digit == 0 {
			digit, l = g.Entries[cell], t.entry
		}
		ground := grounds[cell]
		switch {
		case picked[cell] && t.pickedBadge != noBadge:
			ground = j.drawBadge(t.pickedBadge, b, ground, t.accent)
		case g.Givens[cell] != 0 || j.Drill && j.chance(0.3):
			ground = j.drawBadge(t.givenBadge, b, ground, ground.mix(t.given.ink, 0.16))
		}
		if digit != 0 {
			j.drawDigit(digit, b, l, ground, t)
		} else if g.Notes[cell] = j.chance(noted); g.Notes[cell] {
			j.drawMarks(marks, b, t.mark.inked(t.mark.ink.against(ground, t.contrast)), t.accent)
		}
	}
	if !j.Drill && j.sometimes(0.04, "scribbled-on") || j.Drill && j.chance(0.08) {
		j.scribble(frame, t.accent)
	}
	j.damage(&g, frame)
	j.grids = append(j.grids, g)
}

// layOut returns the cells, which stand further apart between boxes, and puts
// the mesh in the middle of the gaps.
func (j *job) layOut(g *Grid, frame box, t *theme) (cells [81]box) {
	gap := t.boxGap * j.Cell
	w, h := (frame.w-2*gap)/9, (frame.h-2*gap)/9
	for cell := range cells {
		row, column := cell/9, cell%9
		cells[cell] = box{frame.x + float64(column)*w + float64(column/3)*gap, frame.y + float64(row)*h + float64(row/3)*gap, w, h}
	}
	gapsBefore := [10]float64{0, 0, 0, 0.5, 1, 1, 1.5, 2, 2, 2}
	for row := range g.Mesh {
		for column := range g.Mesh[row] {
			g.Mesh[row][column] = pt(frame.x+float64(column)*w+gapsBefore[column]*gap, frame.y+float64(row)*h+gapsBefore[row]*gap)
		}
	}
	return cells
}

// paintCells colours the board, and returns each cell's colour and whether it
// is picked out as holding the selected digit.
func (j *job) paintCells(g *Grid, frame box, cells *[81]box, t *theme) (grounds [81]colour, picked [81]bool) {
	if t.ruling != ruledTiles {
		j.fill(frame, t.board, 1)
	}
	selected, highlight := j.IntN(81), j.sometimes(0.6, "highlight")
	cross, strength := j.leaning(0.05, 0.4), j.between(0.3, 1)
	for cell, b := range cells {
		ground := t.board
		if t.shaded != nil && t.shaded(cell, g.Givens[cell] != 0) {
			ground = t.second
		}
		same := g.Givens[cell]+g.Entries[cell] != 0 && g.Solution[cell] == g.Solution[selected]
		picked[cell] = highlight && (cell == selected || same || j.Drill && j.chance(0.12))
		switch {
		case picked[cell] && t.pickedBadge == noBadge:
			ground = ground.mix(t.accent, strength)
		case highlight && (cell/9 == selected/9 || cell%9 == selected%9):
			ground = ground.mix(t.accent, cross)
		}
		if grounds[cell] = ground; t.ruling == ruledTiles {
			j.drawTile(b.inset(t.gap*j.Cell/2), ground, t)
		} else if ground != t.board {
			j.fill(b, ground, 1)
		}
	}
	if t.texture > 0 {
		j.grain(frame, t.texture)
	}
	if t.striped {
		j.shade(frame, t.given.ink, func(x, y float64) float64 { return 0.05 * math.Sin((x+y)*18/j.Cell) })
	}
	return grounds, picked
}

func (j *job) drawTile(b box, ground colour, t *theme) {
	j.rounded(b, t.radius*j.Cell, 0, ground, 1)
	if t.bevel > 0 {
		inner := b.inset(0.03 * j.Cell)
		j.shade(inner, white, func(_, y float64) float64 { return t.bevel * (0.5 - (y-b.y)/b.h) })
		j.rounded(b, t.radius*j.Cell, 0.05*j.Cell, black, t.bevel)
	}
}

// grain gives a box the look of wood, stone or cloth.
func (j *job) grain(b box, alpha float64) {
	coarse, fine := j.ripple(j.Cell*j.between(0.6, 4)), j.ripple(j.Cell*j.between(0.1, 0.5))
	stretch := pick(j.dice, pt(1, 1), pt(1, 0.12), pt(0.12, 1))
	j.shade(b, pick(j.dice, black, grey(128)), func(x, y float64) float64 {
		x, y = x*stretch.X, y*stretch.Y
		swirl := coarse.at(x, y)
		return alpha * (0.6 + 0.5*swirl + 0.5*fine.at(x+4*swirl, y-4*swirl))
	})
}

func (j *job) ruleApp(frame box, t *theme) {
	p := press{rule: t.rule, thin: j.between(0.018, 0.04), faint: j.between(j.byLevel(0.5, 0.25, 0.15), 1)}
	p.thick = j.between(0.04, 0.09)
	switch t.ruling {
	case ruledTiles:
		return
	case ruledFully:
		p.border = p.thick
	case ruledInside:
	case ruledBoxes:
		p.faint = pick(j.dice, 0, 0.08, 0.15)
	case ruledDashes, ruledDots:
		j.dash(frame, p, t.ruling == ruledDots)
		p.faint = 0
	}
	j.rule(frame, 9, 3, 3, p)
	if j.sometimes(0.06, "diagonals") {
		alpha := j.between(0.15, 0.5)
		j.line(frame.at(0, 0), frame.at(1, 1), p.thin*j.Cell, t.rule, alpha)
		j.line(frame.at(1, 0), frame.at(0, 1), p.thin*j.Cell, t.rule, alpha)
	}
}

// dash marks the middle of each inner side of a cell, or dots the whole of it.
func (j *job) dash(frame box, p press, dotted bool) {
	pieces := [][2]float64{{0.2, 0.8}}
	if dotted {
		pieces = [][2]float64{{0.08, 0.17}, {0.33, 0.42}, {0.58, 0.67}, {0.83, 0.92}}
	}
	for cell := range 81 {
		b := frame.cell(cell, 9)
		for _, piece := range pieces {
			if cell%9 > 0 {
				j.line(b.at(0, piece[0]), b.at(0, piece[1]), p.thin*j.Cell, p.rule, p.faint)
			}
			if cell/9 > 0 {
				j.line(b.at(piece[0], 0), b.at(piece[1], 0), p.thin*j.Cell, p.rule, p.faint)
			}
		}
	}
}

// drawBadge returns the colour that it leaves in the middle of the cell.
func (j *job) drawBadge(shape badge, cell box, ground, ink colour) colour {
	b := square(cell.centre(), min(cell.w, cell.h)*j.between(0.82, 0.96))
	switch shape {
	case noBadge:
		return ground
	case ring:
		j.rounded(b, b.w/2, j.Cell*j.between(0.03, 0.07), ink.against(ground, 50), 1)
		return ground
	case roundedFrame:
		j.rounded(b, b.w*j.leaning(0, 0.25), j.Cell*j.between(0.04, 0.09), ink.against(ground, 50), 1)
		return ground
	case disc:
		j.rounded(b, b.w/2, 0, ink, 1)
	case roundedSquare:
		j.rounded(b, b.w*0.2, 0, ink, 1)
	case octagon:
		centre := b.centre()
		j.shade(b, ink, func(x, y float64) float64 { return 0.7*b.w - math.Abs(x-centre.X) - math.Abs(y-centre.Y) })
	}
	return ink
}

func (j *job) drawDigit(digit uint8, b box, l lettering, ground colour, t *theme) {
	centre := b.at(0.5+t.drop.X, 0.5+t.drop.Y)
	if ground == t.accent { // as apps do, write on the accent in the board's colour
		l.ink = t.board
	}
	l.ink = l.ink.against(ground, t.contrast)
	if j.Drill && j.chance(0.5) {
		l.face = j.lettering(0, black).face
	}
	behind := l.inked(black)
	if l.ink.luma() < 110 {
		behind.ink = white
	}
	switch {
	case t.halo:
		behind.weight += 0.06
		if t.glow {
			behind.ink, behind.soft, behind.alpha = l.ink, 0.12*l.height, 0.45
		}
		j.numeral(digit, centre, behind)
	case t.shadow:
		behind.soft, behind.alpha = 0.06*l.height, 0.65
		j.numeral(digit, pt(centre.X+0.05*l.height, centre.Y+0.06*l.height), behind)
	}
	j.numeral(digit, centre, l)
}

// markLayout is where an app puts pencil marks.
type markLayout int

const (
	marksInRow markLayout = iota
	marksInCorners
	marksPacked
	marksAsKeypad // and the layouts that follow, as it is the commonest
	markLayouts   = marksAsKeypad + 3
)

func (j *job) drawMarks(layout markLayout, cell box, l lettering, accent colour) {
	b := cell.inset(j.Cell * 0.07)
	if layout == marksInRow {
		var text string
		for _, digit := range j.candidates(5) {
			text += fmt.Sprint(digit)
		}
		l.height = min(1.12*l.height, l.height*b.w/l.width(text))
		j.centred(text, b.centre(), l)
		return
	}
	digits := j.candidates(8)
	if j.chance(0.04) { // a lone mark in the centre looks most like a digit
		digits = []uint8{5}
	}
	for i, digit := range digits {
		spot := int(digit - 1)
		switch layout {
		case marksInCorners:
			spot = [...]int{0, 2, 6, 8, 1, 7, 3, 5}[i]
		case marksPacked:
			spot = i
		default:
		}
		if j.chance(0.05) {
			j.rounded(b.cell(spot, 3), 0.05*j.Cell, 0, accent, 0.7)
		}
		j.numeral(digit, b.cell(spot, 3).centre(), l)
	}
}

// scribble rings some cells, as people do to point something out.
func (j *job) scribble(frame box, ink colour) {
	centre, rx, ry := frame.at(j.between(0.3, 0.7), j.between(0.2, 0.8)), j.Cell*j.between(0.6, 3), j.Cell*j.between(0.55, 0.9)
	var loop []knot
	for angle := 0.0; angle < 6.8; angle += 0.6 {
		loop = append(loop, knot{point: pt(centre.X+rx*math.Cos(angle)+j.normal(1), centre.Y+ry*math.Sin(angle)+j.normal(1))})
	}
	loop[len(loop)-1].corner, loop[len(loop)-1].lift = true, true
	j.stroke(spline(loop), pen{ink: ink, width: j.Cell * j.between(0.04, 0.08), alpha: 1})
}
