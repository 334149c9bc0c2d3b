package synth

import (
	"slices"
	"strconv"
)

// cageOf returns each cell's cage, or -1.
func (d *draft) cageOf() []int {
	cages := slices.Repeat([]int{-1}, d.Shape.Cells())
	for i, cage := range d.Shape.Layout().Cages {
		for _, at := range cage.Cells {
			cell, _ := d.Shape.Index(at)
			cages[cell] = i
		}
	}
	return cages
}

// drawCages draws the cages' outlines and sums.
func (j *job) drawCages(d *draft, grounds []colour, p press) {
	inset := max(j.leaning(0.07, 0.15), p.thick/2+0.035)
	if d.look.cageLines {
		j.drawOutline(d, d.cageOf(), inset, j.pickRuleLine("cages", 0.014, 0.035, p))
	}
	label := j.pickCornerLabel(inset, d.look.cageLines, p)
	for _, cage := range d.Shape.Layout().Cages {
		cell, _ := d.Shape.Index(cage.Cells[0])
		centre, width := j.drawCornerLabel(strconv.Itoa(cage.Sum), d.boxes[cell], grounds[cell], label)
		d.Cells[cell].Sum = d.mark(cell, uint8(cage.Sum), centre, width, label.height)
	}
}

// cornerLabel is the look of the small numbers in the corners of cells.
type cornerLabel struct {
	lettering
	corner  point // of the ink, in cells
	cleared bool  // the cage's line stops short of it
}

// pickCornerLabel sets the numbers on, or just inside, a line that is inset by
// so many cells.
func (j *job) pickCornerLabel(inset float64, outlined bool, p press) cornerLabel {
	height := max(j.Cell*j.between(0.14, 0.26), min(j.byLevel(11, 8.5, 6.5), 0.27*j.Cell))
	l := cornerLabel{lettering: j.lettering(height, p.digits.ink).atLeast(0.1)}
	if j.chance(0.5) {
		l.face, l.weight = p.digits.face, 0
		l.lettering = l.atLeast(0.1)
	}
	if !j.colourless && j.sometimes(0.12, "coloured-sums") {
		l.ink = j.hue(j.between(60, 130), 1)
	}
	edge := p.thick/2 + 0.01
	l.corner = pt(j.between(edge, edge+0.05), j.between(edge+0.01, edge+0.06))
	if l.cleared = outlined && !j.sometimes(0.4, "sums-inside"); outlined && !l.cleared {
		l.corner = pt(inset+j.between(0, 0.05), inset+j.between(j.byLevel(0.03, 0.02, 0.005), 0.06))
	}
	const digitsPerSum = 1.25 // in height: a sum bears less blur than a digit, but is allowed more for its size
	j.glyph = min(j.glyph, digitsPerSum*height)
	return l
}

func (j *job) drawCornerLabel(text string, cell box, ground colour, l cornerLabel) (centre point, width float64) {
	start := cell.at(l.corner.X, l.corner.Y)
	width = l.width(text)
	if l.cleared {
		j.fill(box{start.X, start.Y - 0.1*l.height, width + 0.12*l.height, 1.25 * l.height}, ground, 1)
	}
	centre = pt(start.X+width/2, start.Y+l.height/2)
	j.centred(text, centre, l.inked(l.ink.against(ground, 90)))
	return centre, width
}
