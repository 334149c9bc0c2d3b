package pipeline

import (
	"fmt"
	"image"
	"image/color"
	"image/draw"

	"golang.org/x/image/font"
	"golang.org/x/image/font/basicfont"
	"golang.org/x/image/math/fixed"

	"github.com/sudokulens/sudokulens/vision"
)

// debugCells shows where a grid was cut, and what was read in each cell.
func debugCells(hints Hints, picture *vision.Picture, o *Observation, index int) {
	if hints.Debug != nil {
		hints.Debug(fmt.Sprintf("grid-%d-mesh", index), meshPicture(picture, &o.Mesh))
		hints.Debug(fmt.Sprintf("grid-%d-cells", index), cellsPicture(picture, o))
	}
}

func meshPicture(picture *vision.Picture, mesh *vision.Mesh) image.Image {
	out := picture.Clone()
	steps, pen := int(18*mesh.CellSize())+1, int(mesh.CellSize()/40)
	for line := range 10 {
		for step := range steps + 1 {
			along := 9 * float64(step) / float64(steps)
			for _, p := range []vision.Point{mesh.At(along, float64(line)), mesh.At(float64(line), along)} {
				dot := image.Rect(int(p.X), int(p.Y), int(p.X)+pen+1, int(p.Y)+pen+1).Intersect(out.Bounds())
				for i := range dot.Dx() * dot.Dy() {
					copy(out.Pix[3*((dot.Min.Y+i/dot.Dx())*out.Width+dot.Min.X+i%dot.Dx()):], []byte{255, 0, 255})
				}
			}
		}
	}
	return out
}

// cellsPicture sets each cell above its likeliest digit and that digit's
// percentage, with "h" for handwritten and "!" for damaged.
func cellsPicture(picture *vision.Picture, o *Observation) image.Image {
	const side, caption, gap = 64, 14, 4
	out := image.NewRGBA(image.Rect(0, 0, 9*(side+gap), 9*(side+caption+gap)))
	draw.Draw(out, out.Rect, image.White, image.Point{}, draw.Src)
	pen := font.Drawer{Dst: out, Src: image.NewUniform(color.RGBA{R: 160, A: 255}), Face: basicfont.Face7x13}
	for i := range o.evidence.Cells {
		cell, at := &o.evidence.Cells[i], image.Pt(i%9*(side+gap), i/9*(side+caption+gap))
		draw.Draw(out, image.Rect(0, 0, side, side).Add(at), o.Mesh.Cut(picture, i, side, 0), image.Point{}, draw.Src)
		digit := cell.Likeliest()
		text := fmt.Sprintf("%c %.0f%%", ".123456789"[digit], 100*cell.Digits[digit])
		if digit != 0 && cell.Handwritten > 0.5 {
			text += " h"
		}
		if cell.Damaged > 0.5 {
			text += "!"
		}
		pen.Dot = fixed.P(at.X, at.Y+side+caption-2)
		pen.DrawString(text)
	}
	return out
}
