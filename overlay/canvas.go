package overlay

import (
	"image"
	"math"

	"github.com/sudokulens/sudokulens/solver"
	"github.com/sudokulens/sudokulens/vision"
)

// canvas is the pixels of a Picture, or of an image.RGBA if hasAlpha.
type canvas struct {
	pix                   []byte
	stride, width, height int
	hasAlpha              bool
	// The rows above and below are left to other painters.
	sparedAbove, sparedBelow int
}

func canvasOf(picture *vision.Picture) *canvas {
	return &canvas{pix: picture.Pix, stride: 3 * picture.Width, width: picture.Width, height: picture.Height}
}

// split returns the parts above and below a row, which can be painted at the same time.
func (c *canvas) split(row int) [2]canvas {
	row = min(max(row, 0), c.height)
	upper, lower := *c, *c
	upper.sparedBelow, lower.sparedAbove = c.height-row, row
	return [2]canvas{upper, lower}
}

// blend lays a colour over a run of pixels in a row.
func (c *canvas) blend(x, y, run int, ink *colour, opacity float32) {
	const bits = 16
	keep := int32((1 - opacity) * (1 << bits))
	share := func(level float32) int32 { return int32((level*opacity + 0.5) * (1 << bits)) }
	over := func(under byte, share int32) byte { return byte((int32(under)*keep + share) >> bits) }
	b, g, r := share(ink[0]), share(ink[1]), share(ink[2])
	if c.hasAlpha {
		a := share(255)
		for p := c.pix[y*c.stride+4*x:][:4*run]; len(p) >= 4; p = p[4:] {
			p[0], p[1], p[2], p[3] = over(p[0], r), over(p[1], g), over(p[2], b), over(p[3], a)
		}
		return
	}
	for p := c.pix[y*c.stride+3*x:][:3*run]; len(p) >= 3; p = p[3:] {
		p[0], p[1], p[2] = over(p[0], b), over(p[1], g), over(p[2], r)
	}
}

// cellCanvas paints shapes in one cell of a canvas.
type cellCanvas struct {
	*canvas
	// The pixel at (x, y) cells from the centre is
	// centre + x·across + y·down + x·y·twist, as in vision.Lattice.At.
	centre, across, down, twist vision.Point
	area                        float64 // in pixels, negative if mirrored
}

// cell returns false for a cell with no area, or with corners that are not numbers.
func (c *canvas) cell(lattice vision.Lattice, at solver.Coord) (cellCanvas, bool) {
	a, b := lattice.Crossing(at.Row, at.Column), lattice.Crossing(at.Row, at.Column+1)
	d, e := lattice.Crossing(at.Row+1, at.Column), lattice.Crossing(at.Row+1, at.Column+1)
	mix := func(ka, kb, kd, ke float64) vision.Point {
		return vision.Point{X: ka*a.X + kb*b.X + kd*d.X + ke*e.X, Y: ka*a.Y + kb*b.Y + kd*d.Y + ke*e.Y}
	}
	out := cellCanvas{
		canvas: c,
		centre: mix(0.25, 0.25, 0.25, 0.25), twist: mix(1, -1, -1, 1),
		across: mix(-0.5, 0.5, -0.5, 0.5), down: mix(-0.5, -0.5, 0.5, 0.5),
	}
	out.area = out.across.X*out.down.Y - out.across.Y*out.down.X
	return out, math.Abs(out.area) >= 1 && !math.IsInf(out.area, 0)
}

// bounds returns the pixels that a shape, grown by margin cells, may cover.
func (c *cellCanvas) bounds(s *shape, margin float32) image.Rectangle {
	left, top, right, bottom := float64(c.width), float64(c.height), 0.0, 0.0
	for _, corner := range corners {
		x, y := float64(s.centre.x+corner.x*(s.half.x+margin)), float64(s.centre.y+corner.y*(s.half.y+margin))
		px := c.centre.X + x*c.across.X + y*c.down.X + x*y*c.twist.X
		py := c.centre.Y + x*c.across.Y + y*c.down.Y + x*y*c.twist.Y
		left, top, right, bottom = min(left, px), min(top, py), max(right, px+1), max(bottom, py+1)
	}
	return image.Rectangle{
		Min: image.Pt(int(max(left, 0)), int(max(top, float64(c.sparedAbove)))),
		Max: image.Pt(int(min(right, float64(c.width))), int(min(bottom, float64(c.height-c.sparedBelow)))),
	}
}

// paint draws a shape, whose centre counts from the cell's, with a halo of the
// given width, in cells.
func (c *cellCanvas) paint(s *shape, p *pen, opacity, haloWidth float32) {
	// The inverse of the cell's affine part. The twist is small beside it, so
	// one correction undoes that too.
	xx, xy := float32(c.down.Y/c.area), float32(-c.down.X/c.area)
	yx, yy := float32(-c.across.Y/c.area), float32(c.across.X/c.area)
	twistX := xx*float32(c.twist.X) + xy*float32(c.twist.Y)
	twistY := yx*float32(c.twist.X) + yy*float32(c.twist.Y)

	pixel := float32(1 / math.Sqrt(math.Abs(c.area))) // in cells
	edge, reach := pixel/2, haloWidth+pixel/2
	// A halo is solid for three quarters of its width, and then fades, in a few
	// steps that the eye cannot tell apart.
	solid, fadeStep := 0.75*reach, reach/16
	// The distance says for how many pixels nothing can change. The factor allows
	// for the twist.
	pixelsPerCell := 0.9 / spot{xx, yx}.length()

	box, firstX := c.bounds(s, reach), float32(0.5-c.centre.X)
	for py := box.Min.Y; py < box.Max.Y; py++ {
		dy := float32(float64(py) + 0.5 - c.centre.Y)
		var run int
		for px := box.Min.X; px < box.Max.X; px += run {
			dx := firstX + float32(px)
			x, y := xx*dx+xy*dy, yx*dx+yy*dy
			distance := s.distance(x-x*y*twistX-s.centre.x, y-x*y*twistY-s.centre.y)
			runOf := func(cells float32) int { return min(1+int(cells*pixelsPerCell), box.Max.X-px) }
			switch {
			case distance >= reach:
				run = runOf(distance - reach)
			case distance > solid && distance >= edge:
				run = runOf(fadeStep)
				c.blend(px, py, run, &p.halo, p.haloOpacity*(reach-distance)/(reach-solid))
			case distance >= edge:
				run = min(runOf(distance-edge), runOf(solid+fadeStep-distance))
				c.blend(px, py, run, &p.halo, p.haloOpacity)
			case distance <= -edge:
				run = runOf(-edge - distance)
				c.blend(px, py, run, &p.ink, opacity)
			default:
				if run = 1; haloWidth > 0 {
					c.blend(px, py, run, &p.halo, p.haloOpacity)
				}
				c.blend(px, py, run, &p.ink, opacity*clamp(0.5-distance/pixel))
			}
		}
	}
}
