package overlay

import (
	"image"
	"math"

	"github.com/sudokulens/sudokulens/vision"
)

// canvas is the pixels of a Picture, or of an image.RGBA if hasAlpha.
type canvas struct {
	pix                   []byte
	stride, width, height int
	hasAlpha              bool
}

// blend lays a colour over one pixel.
func (c *canvas) blend(x, y int, ink *colour, opacity float32) {
	over := func(under byte, ink float32) byte { return byte(float32(under) + (ink-float32(under))*opacity + 0.5) }
	if c.hasAlpha {
		p := c.pix[y*c.stride+4*x:][:4]
		p[0], p[1], p[2], p[3] = over(p[0], ink[2]), over(p[1], ink[1]), over(p[2], ink[0]), over(p[3], 255)
		return
	}
	p := c.pix[y*c.stride+3*x:][:3]
	p[0], p[1], p[2] = over(p[0], ink[0]), over(p[1], ink[1]), over(p[2], ink[2])
}

// cellCanvas paints shapes in one cell of a canvas.
type cellCanvas struct {
	*canvas
	// The pixel at (x, y) cells from the centre is
	// centre + x·across + y·down + x·y·twist, as in vision.Mesh.At.
	centre, across, down, twist vision.Point
	area                        float64 // in pixels, negative if mirrored
}

// cell returns false for a cell with no area, or with corners that are not numbers.
func (c *canvas) cell(mesh *vision.Mesh, cell int) (cellCanvas, bool) {
	row, column := cell/9, cell%9
	a, b, d, e := mesh[row][column], mesh[row][column+1], mesh[row+1][column], mesh[row+1][column+1]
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
	for _, side := range [4][2]float32{{-1, -1}, {1, -1}, {1, 1}, {-1, 1}} {
		x, y := float64(s.x+side[0]*(s.halfWidth+margin)), float64(s.y+side[1]*(s.halfHeight+margin))
		px := c.centre.X + x*c.across.X + y*c.down.X + x*y*c.twist.X
		py := c.centre.Y + x*c.across.Y + y*c.down.Y + x*y*c.twist.Y
		left, top, right, bottom = min(left, px), min(top, py), max(right, px+1), max(bottom, py+1)
	}
	return image.Rectangle{
		Min: image.Pt(int(max(left, 0)), int(max(top, 0))),
		Max: image.Pt(int(min(right, float64(c.width))), int(min(bottom, float64(c.height)))),
	}
}

// paint draws a shape with a halo of the given width, in cells.
func (c *cellCanvas) paint(s shape, p pen, opacity, haloWidth float32) {
	if p.haloOpacity == 0 {
		haloWidth = 0
	}
	// The inverse of the cell's affine part. The twist is small beside it, so
	// one correction undoes that too.
	xx, xy := float32(c.down.Y/c.area), float32(-c.down.X/c.area)
	yx, yy := float32(-c.across.Y/c.area), float32(c.across.X/c.area)
	twistX := xx*float32(c.twist.X) + xy*float32(c.twist.Y)
	twistY := yx*float32(c.twist.X) + yy*float32(c.twist.Y)

	pixel := float32(1 / math.Sqrt(math.Abs(c.area))) // in cells
	perPixel, reach := 1/pixel, haloWidth+pixel/2
	// Far from the shape, the distance says how many pixels can be passed over.
	// The factor allows for the twist.
	pixelsPerCell := 0.8 / length(xx, yx)

	box := c.bounds(&s, reach)
	for py := box.Min.Y; py < box.Max.Y; py++ {
		dy := float32(float64(py) + 0.5 - c.centre.Y)
		firstX := float32(0.5 - c.centre.X)
		for px := box.Min.X; px < box.Max.X; px++ {
			dx := firstX + float32(px)
			x, y := xx*dx+xy*dy, yx*dx+yy*dy
			distance := s.distance(x-x*y*twistX, y-x*y*twistY)
			if distance >= reach {
				px += int((distance - reach) * pixelsPerCell)
				continue
			}
			cover := clamp(0.5 - distance*perPixel)
			if cover < 1 && haloWidth > 0 {
				// Solid for three quarters of its width, then fading.
				c.blend(px, py, &p.halo, p.haloOpacity*clamp(4*(reach-distance)/reach))
			}
			if cover > 0 {
				c.blend(px, py, &p.ink, cover*opacity)
			}
		}
	}
}
