package pipeline

import (
	"errors"
	"fmt"

	"github.com/sudokulens/sudokulens/vision"
)

// ErrCorners is wrapped by errors that say that Hints.Corners outline no grid.
var ErrCorners = errors.New("bad corners")

// meshAt returns the flat mesh between corners that run either way round.
func meshAt(picture *vision.Picture, corners *[4][2]float64) (vision.Mesh, error) {
	const overhang = 0.1 // of the picture: a grid's corner may be cut off
	width, height := float64(picture.Width), float64(picture.Height)
	var points [4]vision.Point
	for i, c := range corners {
		x, y := c[0]/width, c[1]/height
		if inside := x >= -overhang && x <= 1+overhang && y >= -overhang && y <= 1+overhang; !inside {
			return vision.Mesh{}, fmt.Errorf("%w: %g,%g lies outside the picture, which is %d×%d pixels", ErrCorners, c[0], c[1], picture.Width, picture.Height)
		}
		points[i] = vision.Point{X: c[0], Y: c[1]}
	}
	const leastTurn = 45 * 45 // square pixels: two sides of five pixels a cell
	turns := 0
	for i, a := range points {
		b, c := points[(i+1)%4], points[(i+2)%4]
		if turn := (b.X-a.X)*(c.Y-b.Y) - (b.Y-a.Y)*(c.X-b.X); turn > leastTurn {
			turns++
		} else if turn < -leastTurn {
			turns--
		}
	}
	switch turns {
	case 4:
	case -4:
		points[1], points[3] = points[3], points[1]
	default:
		return vision.Mesh{}, fmt.Errorf("%w: they cross, lie in a line or are too close together; give the grid's four corners in order around it", ErrCorners)
	}
	return vision.FlatMesh(points), nil
}
