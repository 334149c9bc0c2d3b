package patch

import (
	"image"

	"gocv.io/x/gocv"

	"github.com/sudokulens/sudokulens/internal/pixels"
	"github.com/sudokulens/sudokulens/vision"
)

// Strip is a part of the page that runs along a grid, above it or below, and a
// little past it to either side.
type Strip struct {
	Grid float64 // the grid's side, in the strip's pixels
	Top  float64 // where it begins, in heights of the grid below its top
	// It is cut in squares of Tile pixels, so many Across and Down.
	Tile, Across, Down int
	Ground             int // pixels: more than a letter's height
}

// Cut returns the strip, straightened. A pixel holds how far it stands out from
// its ground, so white print on a bar counts as any other.
func (s Strip) Cut(picture *vision.Picture, lattice vision.Lattice) *image.Gray {
	size, tile, edge := float64(lattice.Size()), float64(s.Tile)/s.Grid, 0.0
	if s.Top > 0 {
		edge = size
	}
	// It bends as the grid's edge does. Far outside, the outer cells would point astray.
	flat := vision.FlatLattice(lattice.Size(), lattice.Corners())
	squares := vision.NewLattice(s.Across, func(row, column int) vision.Point {
		x := size * (0.5 + float64(column-s.Across/2)*tile)
		p, within := flat.At(x, size*(s.Top+float64(row)*tile)), min(max(x, 0), size)
		bent, straight := lattice.At(within, edge), flat.At(within, edge)
		return vision.Point{X: p.X + bent.X - straight.X, Y: p.Y + bent.Y - straight.Y}
	})
	strip := image.NewGray(image.Rect(0, 0, s.Across*s.Tile, s.Down*s.Tile))
	for i := range s.Across * s.Down {
		colours := squares.Cut(picture, i, s.Tile, 0).Pix
		for y := range s.Tile {
			pixels.ToGrey(strip.Pix[strip.PixOffset(i%s.Across*s.Tile, i/s.Across*s.Tile+y):][:s.Tile], colours[3*y*s.Tile:])
		}
	}
	grey, _ := gocv.NewMatFromBytes(strip.Rect.Dy(), strip.Rect.Dx(), gocv.MatTypeCV8U, strip.Pix) // fails only without bytes
	paper := gocv.NewMat()
	defer func() { _, _ = grey.Close(), paper.Close() }()
	// The ground is smooth, so a quarter of the size finds it as well.
	gocv.Resize(grey, &paper, strip.Rect.Max.Div(4), 0, 0, gocv.InterpolationArea)
	gocv.MedianBlur(paper, &paper, s.Ground/4|1)
	gocv.Resize(paper, &paper, strip.Rect.Max, 0, 0, gocv.InterpolationLinear)
	gocv.AbsDiff(grey, paper, &paper)
	strip.Pix = paper.ToBytes()
	return strip
}
