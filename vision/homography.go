package vision

// homography is a perspective map, as a 3×3 matrix row by row.
type homography [9]float64

func (h *homography) apply(p Point) Point {
	w := h[6]*p.X + h[7]*p.Y + h[8]
	return Point{(h[0]*p.X + h[1]*p.Y + h[2]) / w, (h[3]*p.X + h[4]*p.Y + h[5]) / w}
}

// squareToQuad maps the unit square onto four corners, clockwise from (0, 0).
func squareToQuad(q [4]Point) homography {
	a, b := q[1].minus(q[2]), q[3].minus(q[2])
	skew := q[0].minus(q[1]).plus(q[2]).minus(q[3])
	var g, h float64
	if area := a.cross(b); area != 0 {
		g, h = skew.cross(b)/area, a.cross(skew)/area
	}
	across, down := q[1].times(1+g).minus(q[0]), q[3].times(1+h).minus(q[0])
	return homography{across.X, down.X, q[0].X, across.Y, down.Y, q[0].Y, g, h, 1}
}
