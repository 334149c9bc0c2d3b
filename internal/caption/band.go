package caption

import (
	"image"
	"slices"

	"gocv.io/x/gocv"
	"golang.org/x/image/draw"

	"github.com/sudokulens/sudokulens/internal/pixels"
	"github.com/sudokulens/sudokulens/vision"
)

// band is a straightened strip of the page beside a grid. A pixel holds how far
// it stands out from its ground, so white print on a bar counts as any other.
type band struct {
	*image.Gray
	side Side
	grid float64 // its side, in pixels
}

func bandBeside(picture *vision.Picture, lattice vision.Lattice, side Side) band {
	const (
		tile         = 112   // pixels along each of the squares that it is cut in
		grid         = 720.0 // pixels, at which small print is still legible
		across       = 8     // squares
		clearOfFrame = 0.005 // of the grid's height
		ground       = 100   // pixels: more than a letter's height
	)
	size := float64(lattice.Size())
	edge, top, down := size, 1+clearOfFrame, 1
	if side == Above {
		edge, top, down = 0, -clearOfFrame-2*tile/grid, 2
	}
	// It bends as the grid's edge does. Far outside, the outer cells would point astray.
	flat := vision.FlatLattice(lattice.Size(), lattice.Corners())
	squares := vision.NewLattice(across, func(row, column int) vision.Point {
		x := size * (0.5 + float64(column-across/2)*tile/grid)
		p, within := flat.At(x, size*(top+float64(row)*tile/grid)), min(max(x, 0), size)
		bent, straight := lattice.At(within, edge), flat.At(within, edge)
		return vision.Point{X: p.X + bent.X - straight.X, Y: p.Y + bent.Y - straight.Y}
	})
	strip := image.NewGray(image.Rect(0, 0, across*tile, down*tile))
	for i := range across * down {
		colours := squares.Cut(picture, i, tile, 0).Pix
		for y := range tile {
			pixels.ToGrey(strip.Pix[strip.PixOffset(i%across*tile, i/across*tile+y):][:tile], colours[3*y*tile:])
		}
	}
	grey, _ := gocv.NewMatFromBytes(strip.Rect.Dy(), strip.Rect.Dx(), gocv.MatTypeCV8U, strip.Pix) // fails only without bytes
	paper := gocv.NewMat()
	defer func() { _, _ = grey.Close(), paper.Close() }()
	// The ground is smooth, so a quarter of the size finds it as well.
	gocv.Resize(grey, &paper, strip.Rect.Max.Div(4), 0, 0, gocv.InterpolationArea)
	gocv.MedianBlur(paper, &paper, ground/4|1)
	gocv.Resize(paper, &paper, strip.Rect.Max, 0, 0, gocv.InterpolationLinear)
	gocv.AbsDiff(grey, paper, &paper)
	strip.Pix = paper.ToBytes()
	return band{strip, side, grid}
}

// cut returns a run alone, black on white, at the size that Tesseract reads best.
func (b band) cut(box image.Rectangle) *image.Gray {
	const height, margin = 36, 10 // pixels
	// Accents, points and commas are too small to have counted as letters.
	box = image.Rect(box.Min.X-2, box.Min.Y-1-box.Dy()/8, box.Max.X+2, box.Max.Y+1+box.Dy()/8).Intersect(b.Rect)
	inner := image.Rect(0, 0, box.Dx()*height/box.Dy(), height).Add(image.Pt(margin, margin))
	out := image.NewGray(inner.Inset(-margin))
	draw.CatmullRom.Scale(out, inner, b.Gray, box, draw.Src, nil)
	const grain = 0.15 // of the darkest ink
	darkest := max(float64(slices.Max(out.Pix)), 1)
	for i, ink := range out.Pix {
		out.Pix[i] = byte(255 * min((1-float64(ink)/darkest)/(1-grain), 1))
	}
	return out
}
