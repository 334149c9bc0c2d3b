package patch

import (
	"image"

	"gocv.io/x/gocv"

	"github.com/sudokulens/sudokulens/internal/pixels"
	"github.com/sudokulens/sudokulens/vision"
)

// Strip returns a band of the page that runs along a grid and a little past it,
// straightened. It begins so many of the grid's heights below its top, and is
// StripHeight of them high. All that stands out is dark on white, even where a
// title is set white on a bar.
func Strip(picture *vision.Picture, lattice vision.Lattice, top float64) *image.Gray {
	const (
		tiles, tile = 4, 200 // squares side by side, and the pixels along each
		ground      = 61     // pixels: more than a letter's height
		gain        = 2.5    // makes black of coloured print
	)
	// Far outside, the outer cells of a bent lattice would point astray.
	flat, size := vision.FlatLattice(lattice.Size(), lattice.Corners()), float64(lattice.Size())
	band := vision.NewLattice(tiles, func(row, column int) vision.Point {
		return flat.At(size*(0.5+StripHeight*(float64(column)-tiles/2)), size*(top+StripHeight*float64(row)))
	})
	strip := image.NewGray(image.Rect(0, 0, tiles*tile, tile))
	for i := range tiles {
		colours := band.Cut(picture, i, tile, 0).Pix
		for y := range tile {
			pixels.ToGrey(strip.Pix[y*strip.Stride+i*tile:][:tile], colours[3*y*tile:])
		}
	}
	grey, _ := gocv.NewMatFromBytes(tile, tiles*tile, gocv.MatTypeCV8U, strip.Pix) // fails only without bytes
	paper := gocv.NewMat()
	defer func() { _, _ = grey.Close(), paper.Close() }()
	gocv.MedianBlur(grey, &paper, ground)
	for i, level := range paper.ToBytes() {
		ink := max(level, strip.Pix[i]) - min(level, strip.Pix[i])
		strip.Pix[i] = byte(max(255-gain*float64(ink), 0))
	}
	return strip
}

// StripHeight is a share of a grid's height. An app's title may stand three cells
// in nine above its board.
const StripHeight = 0.36
