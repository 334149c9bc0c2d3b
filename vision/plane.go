package vision

import (
	"image"
	"runtime"

	"gocv.io/x/gocv"

	"github.com/sudokulens/sudokulens/internal/pixels"
)

// plane is a one-channel picture, perhaps a reduced one.
type plane struct {
	pix           []byte
	width, height int
	scale         float64 // pixels of the full picture to one of its own
	// source is set while the plane of a large picture has no pixels yet.
	source *Picture
}

func newPlane(width, height int, scale float64) *plane {
	return &plane{pix: make([]byte, width*height), width: width, height: height, scale: scale}
}

// matOver lends Go memory to OpenCV, which writes in place when a destination
// already has the right size. The caller keeps pix alive until it is closed.
func matOver(pix []byte, width, height int, kind gocv.MatType) gocv.Mat {
	mat, err := gocv.NewMatFromBytes(height, width, kind, pix)
	if err != nil {
		panic("vision: empty picture past the door: " + err.Error())
	}
	return mat
}

// filter fills out by an OpenCV operation on p.
func (p *plane) filter(out *plane, operation func(from gocv.Mat, to *gocv.Mat)) *plane {
	from := matOver(p.pix, p.width, p.height, gocv.MatTypeCV8UC1)
	to := matOver(out.pix, out.width, out.height, gocv.MatTypeCV8UC1)
	operation(from, &to)
	_, _ = from.Close(), to.Close()
	runtime.KeepAlive(p)
	return out
}

func (p *plane) sameSize() *plane { return newPlane(p.width, p.height, p.scale) }

func greyOf(picture *Picture) *plane {
	grey := newPlane(picture.Width, picture.Height, 1)
	from := matOver(picture.Pix, picture.Width, picture.Height, gocv.MatTypeCV8UC3)
	to := matOver(grey.pix, grey.width, grey.height, gocv.MatTypeCV8UC1)
	gocv.CvtColor(from, &to, gocv.ColorBGRToGray)
	_, _ = from.Close(), to.Close()
	runtime.KeepAlive(picture)
	return grey
}

// halfGreyOf is greyOf and halved, a band at a time.
func halfGreyOf(picture *Picture) *plane {
	const rows = 32 // of the half: a band stays in the processor's cache
	half, band := newPlane(picture.Width/2, picture.Height/2, 2), newPlane(picture.Width, 2*rows, 1)
	for top := 0; top < half.height; top += rows {
		band.height = 2 * min(rows, half.height-top)
		band.pix = band.pix[:band.width*band.height]
		pixels.ToGrey(band.pix, picture.Pix[3*2*top*picture.Width:])
		band.halveInto(&plane{pix: half.pix[top*half.width:][:band.height/2*half.width], width: half.width, height: band.height / 2})
	}
	return half
}

// loaded returns the plane with its pixels.
func (p *plane) loaded() *plane {
	if p.source != nil {
		*p = *greyOf(p.source)
	}
	return p
}

// halved averages each square of four pixels. An odd last row or column is
// dropped, so that the scale is exactly two.
func (p *plane) halved() *plane { return p.halveInto(newPlane(p.width/2, p.height/2, 2*p.scale)) }

func (p *plane) halveInto(half *plane) *plane {
	return p.filter(half, func(from gocv.Mat, to *gocv.Mat) {
		even := from.Region(image.Rect(0, 0, 2*half.width, 2*half.height))
		gocv.Resize(even, to, image.Pt(half.width, half.height), 0, 0, gocv.InterpolationArea)
		_ = even.Close()
	})
}

// level returns the pixel nearest to a point of the full picture.
func (p *plane) level(at Point) float64 {
	return float64(p.pix[min(max(int(at.Y/p.scale), 0), p.height-1)*p.width+min(max(int(at.X/p.scale), 0), p.width-1)])
}

func (p *plane) image() image.Image {
	return &image.Gray{Pix: p.pix, Stride: p.width, Rect: image.Rect(0, 0, p.width, p.height)}
}

// pyramid holds a picture in grey at full size, half size and so on.
type pyramid []*plane

// smallestPlane is the shortest side, in pixels, worth keeping: nine cells of
// seven pixels.
const smallestPlane = 63

func newPyramid(picture *Picture) pyramid {
	// A scanned page is mostly searched and measured at half its size or less.
	const large = 4_000_000 // pixels
	var planes pyramid
	if picture.Width*picture.Height > large && min(picture.Width, picture.Height) >= 2*smallestPlane {
		planes = pyramid{{width: picture.Width, height: picture.Height, scale: 1, source: picture}, halfGreyOf(picture)}
	} else {
		planes = pyramid{greyOf(picture)}
	}
	for top := planes[len(planes)-1]; min(top.width, top.height)/2 >= smallestPlane; {
		top = top.halved()
		planes = append(planes, top)
	}
	return planes
}

// forCell returns the plane in which to measure the lines around cells of the
// given size: the largest in which a thin line cannot slip between samples.
func (planes pyramid) forCell(size float64) *plane {
	const pixelsPerStep = 1.35
	for _, p := range planes {
		if size/p.scale <= pixelsPerStep*stepsPerCell {
			return p.loaded()
		}
	}
	return planes[len(planes)-1]
}

// noLarger returns the largest plane with no side over some pixels, or the smallest.
func (planes pyramid) noLarger(side int) *plane {
	for _, p := range planes {
		if max(p.width, p.height) <= side {
			return p.loaded()
		}
	}
	return planes[len(planes)-1]
}

// holds reports whether a point of the full picture lies at least inset pixels
// inside it.
func (planes pyramid) holds(p Point, inset float64) bool {
	width, height := planes.size()
	return p.X >= inset && p.Y >= inset && p.X <= width-inset && p.Y <= height-inset
}

// size returns the full picture's, in pixels.
func (planes pyramid) size() (width, height float64) {
	return float64(planes[0].width), float64(planes[0].height)
}
