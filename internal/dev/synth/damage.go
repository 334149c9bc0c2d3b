package synth

import "math"

// damage spoils cells. Most hold a digit, where damage can mislead.
func (j *job) damage(g *Grid, frame box) {
	left, spared := j.Damage, 0.85
	if j.Drill { // or the network would take any blot for a digit
		spared = 0.2
	}
	for _, cell := range j.Perm(81) {
		if left == 0 {
			return
		}
		if g.Givens[cell] == 0 && g.Entries[cell] == 0 && j.chance(spared) {
			continue
		}
		left--
		g.Damaged[cell] = true
		b := frame.cell(cell, 9)
		centre := b.at(0.5+j.within(0.2), 0.5+j.within(0.22))
		switch j.IntN(3) {
		case 0:
			j.tags = append(j.tags, "blot")
			ink := pick(j.dice, grey(j.between(10, 60)), hex(0x1c2870), hex(0x5c3c1c))
			j.blob(centre, b.h*j.between(0.13, 0.36), 1, 0.35, ink, j.between(0.88, 1))
		case 1:
			j.tags = append(j.tags, "glare")
			radius := b.h * j.between(0.18, 0.45)
			j.blob(centre, radius, radius*j.between(0.3, 0.8), 0.15, white, 1)
		default:
			j.tags = append(j.tags, "thumb")
			j.thumb(centre, b.h*j.between(0.25, 0.42))
		}
	}
}

// blob paints a round patch whose edge is soft pixels wide and strays by the
// given share of the radius.
func (j *job) blob(centre point, radius, soft, ragged float64, ink colour, alpha float64) {
	edge := j.ripple(1.6 * radius)
	j.shade(square(centre, 4*radius), ink, func(x, y float64) float64 {
		depth := radius*(1+ragged*edge.at(x, y)) - math.Hypot(x-centre.X, y-centre.Y)
		return alpha * clamp(0.5+depth/soft, 0, 1)
	})
}

// thumb paints a fingertip with its shadow and its highlight.
func (j *job) thumb(centre point, radius float64) {
	skin := hex(0xe0ac8c).mix(hex(0x5c3824), j.Float64())
	j.smudge(pt(centre.X+j.within(radius/3), centre.Y+j.within(radius/3)), 1.6*radius, black, 0.6)
	j.blob(centre, radius, 1.5, 0.08, skin, 1)
	j.smudge(pt(centre.X+j.within(radius/4), centre.Y+j.within(radius/4)), 0.75*radius, white, 0.3)
}
