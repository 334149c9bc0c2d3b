package overlay

import (
	"github.com/sudokulens/sudokulens/solver"
	"github.com/sudokulens/sudokulens/vision"
)

// The measures of a clean grid, in pixels.
const (
	cleanCell, cleanMargin = 96, 32
	thinLine, thickLine    = 2, 6
)

// Clean returns a picture of a puzzle on white, with its givens in black and
// the player's entries in blue, and the mesh through which to mark it.
func Clean(givens, entries solver.Grid) (*vision.Picture, *vision.Mesh) {
	const near, far = cleanMargin, cleanMargin + 9*cleanCell
	picture := vision.NewPicture(far+cleanMargin, far+cleanMargin)
	for i := range picture.Pix {
		picture.Pix[i] = 255
	}
	c := &canvas{pix: picture.Pix, stride: 3 * picture.Width, width: picture.Width, height: picture.Height}
	for line := range 10 {
		half, at := thinLine/2, near+line*cleanCell
		if line%3 == 0 {
			half = thickLine / 2
		}
		for across := at - half; across < at+half; across++ {
			for along := near - half; along < far+half; along++ {
				c.blend(across, along, &black, 1)
				c.blend(along, across, &black, 1)
			}
		}
	}
	mesh := vision.FlatMesh([4]vision.Point{{X: near, Y: near}, {X: far, Y: near}, {X: far, Y: far}, {X: near, Y: far}})
	for cell := range givens {
		digit, ink := givens[cell], black
		if digit == 0 {
			digit, ink = entries[cell], blue.onLight
		}
		if target, ok := c.cell(&mesh, cell); ok && isDigit(digit) {
			target.paint(digitShape(digit, 0, 0, usualHeight), pen{ink: ink}, 1, 0)
		}
	}
	return picture, &mesh
}
