package overlay

import (
	"image"

	"github.com/sudokulens/sudokulens/vision"
)

const (
	// digitHalo, in digit heights, is wide enough to clear pencil marks out of
	// the loops of a 6, 8 or 9.
	digitHalo = 0.2
	// outlineHalo is in cells.
	outlineHalo = 0.025

	supportOpacity, focusOpacity = 0.22, 0.38
)

// Draw draws marks on picture itself. What falls outside it is left out.
func (s *Style) Draw(picture *vision.Picture, mesh *vision.Mesh, marks *Marks) {
	s.draw(&canvas{pix: picture.Pix, stride: 3 * picture.Width, width: picture.Width, height: picture.Height}, mesh, marks)
}

// DrawLayer draws marks on a transparent layer, to be laid over the picture
// that was measured. The mesh counts from the layer's top left corner.
func (s *Style) DrawLayer(layer *image.RGBA, mesh *vision.Mesh, marks *Marks) {
	s.draw(&canvas{pix: layer.Pix, stride: layer.Stride, width: layer.Rect.Dx(), height: layer.Rect.Dy(), hasAlpha: true}, mesh, marks)
}

func (s *Style) draw(c *canvas, mesh *vision.Mesh, marks *Marks) {
	for cell, mark := range marks {
		if mark == (Mark{}) {
			continue
		}
		if target, ok := c.cell(mesh, cell); ok {
			s.drawCell(&target, &s.papers[cell], mark)
		}
	}
}

func (s *Style) drawCell(c *cellCanvas, p *paper, mark Mark) {
	switch mark.Shade {
	case Support:
		c.paint(wholeCell(fill), pen{ink: supportTint}, supportOpacity, 0)
	case Focus:
		c.paint(wholeCell(fill), pen{ink: focusTint}, focusOpacity, 0)
		c.paint(wholeCell(frame), p.pen(blue), 1, 0)
	}
	if isDigit(mark.Digit) {
		h := green
		if mark.Unsure {
			h = amber
		}
		c.paint(digitShape(mark.Digit, 0, 0, s.digitHeight), p.pen(h), 1, digitHalo*s.digitHeight)
	}
	tagHue := blue
	if outline, ok := outlines[mark.Outline]; ok {
		c.paint(wholeCell(outline.distance), p.pen(outline.hue), 1, outlineHalo)
		tagHue = outline.hue
	}
	if isDigit(mark.Note) {
		// A tag brings its own background, so it reads on any paper.
		c.paint(tagShape, pen{ink: tagHue.onLight, halo: white, haloOpacity: 1}, 1, outlineHalo)
		c.paint(digitShape(mark.Note, tagX, tagY, tagDigitHeight), pen{ink: white}, 1, 0)
	}
}

func isDigit(digit uint8) bool { return digit >= 1 && digit <= 9 }
