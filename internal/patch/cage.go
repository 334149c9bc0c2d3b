package patch

import (
	"math"
	"slices"

	"github.com/sudokulens/sudokulens/internal/pixels"
	"github.com/sudokulens/sudokulens/vision"
)

// A band shows one side of a cell, sharply across the line and smeared along
// it, which turns dashes and dots into a line as well.
const (
	BandHeight = 24  // pixels across the line
	BandWidth  = 8   // pixels along it
	bandReach  = 0.3 // in cells, to either side
)

// Bands returns the sides of all cells as planes of blue, green and red. A row
// of bands holds one of the grid's lines: first those that run across, from the
// top, and then those that run down, from the left.
func Bands(picture *vision.Picture, lattice vision.Lattice) []byte {
	size := lattice.Size()
	var bands [][3][]byte
	for _, l := range []vision.Lattice{lattice, Transposed(lattice)} {
		for side := range (size + 1) * size {
			bands = append(bands, cutBand(picture, l, side/size, side%size))
		}
	}
	papers, contrasts := make([][3]int, len(bands)), make([]int, len(bands))
	for i, band := range bands {
		for colour, plane := range band {
			dark, paper, light := levels(plane)
			papers[i][colour], contrasts[i] = paper, max(contrasts[i], paper-dark, light-paper)
		}
	}
	// One gain for all, so that a faint line stays fainter than a plain one.
	usual := max(slices.Sorted(slices.Values(contrasts))[len(bands)*2/3], leastContrast)
	area := len(bands) * BandHeight * BandWidth
	planes := make([]byte, 3*area)
	for i, band := range bands {
		for colour, plane := range band {
			even(plane, papers[i][colour], float64(usual))
			for y := range BandHeight {
				copy(planes[colour*area+((i/size*BandHeight+y)*size+i%size)*BandWidth:], plane[y*BandWidth:][:BandWidth])
			}
		}
	}
	return planes
}

// Transposed returns the lattice whose rows are another's columns.
func Transposed(lattice vision.Lattice) vision.Lattice {
	return vision.NewLattice(lattice.Size(), func(row, column int) vision.Point { return lattice.Crossing(column, row) })
}

func cutBand(picture *vision.Picture, lattice vision.Lattice, line, column int) (planes [3][]byte) {
	area := Window{Left: float64(column), Top: float64(line) - bandReach, Width: 1, Height: 2 * bandReach}
	bgr := area.cut(picture, lattice, BandWidth, BandHeight)
	for colour := range planes {
		planes[colour] = make([]byte, BandWidth*BandHeight)
		for i := range planes[colour] {
			planes[colour][i] = bgr[3*i+colour]
		}
	}
	return planes
}

// Window is a rectangle on a lattice, in cells.
type Window struct{ Left, Top, Width, Height float64 }

// cut returns blue, green and red triples. Each is the mean of samples that lie
// like rooks which do not attack each other, so that no fine line is missed.
func (w Window) cut(picture *vision.Picture, lattice vision.Lattice, width, height int) []byte {
	const mostSamples = 8
	samples := min(int(math.Ceil(lattice.CellSize()*w.Width/float64(width))), mostSamples)
	stride := [...]int{1, 1, 1, 1, 1, 2, 1, 3, 3}[samples] // has no factor in common with it
	source, sums, bgr := pixels.Image(*picture), make([]pixels.Sum, width), make([]byte, 3*width*height)
	for y := range height {
		clear(sums)
		for sample := range samples {
			down := w.Top + w.Height*(float64(y)+(float64(sample)+0.5)/float64(samples))/float64(height)
			across := (float64(sample*stride%samples) + 0.5) / float64(samples)
			left, right := lattice.At(w.Left, down), lattice.At(w.Left+w.Width, down)
			dx, dy := (right.X-left.X)/float64(width), (right.Y-left.Y)/float64(width)
			source.AddColour(sums, pixels.Along(left.X+across*dx, left.Y+across*dy, dx, dy))
		}
		pixels.Average(bgr[3*y*width:], sums, samples)
	}
	return bgr
}

func (w Window) grey(picture *vision.Picture, lattice vision.Lattice, width, height int) []byte {
	grey := make([]byte, width*height)
	pixels.ToGrey(grey, w.cut(picture, lattice, width, height))
	return grey
}

// levels returns the median of some pixels, and the levels beyond which the
// darkest and the lightest few lie.
func levels(pix []byte) (dark, median, light int) {
	var histogram [256]int
	for _, level := range pix {
		histogram[level]++
	}
	few, below := len(pix)/40, 0
	for level, n := range histogram {
		if below <= few {
			dark = level
		}
		if below <= len(pix)/2 {
			median = level
		}
		if below < len(pix)-few {
			light = level
		}
		below += n
	}
	return dark, median, light
}

// A corner shows where a cell's sum would be.
const (
	CornerWidth  = 32 // pixels
	CornerHeight = 24
	SumHeight    = 12 // in a corner that was cut to fit it
	SumIndent    = 6  // the room at its left
)

// SumPlace is where a sum stands, in cells from its cell's top left corner.
type SumPlace struct{ Left, Middle, Height float64 }

// AnySum is the place whose corner shows a sum of any size and style.
var AnySum = SumPlace{Left: 0.06, Middle: 0.19, Height: 0.27}

func (p SumPlace) corner(lattice vision.Lattice, cell int) Window {
	pixel := p.Height / SumHeight
	return Window{
		Left: float64(cell%lattice.Size()) + p.Left - SumIndent*pixel, Top: float64(cell/lattice.Size()) + p.Middle - CornerHeight/2*pixel,
		Width: CornerWidth * pixel, Height: CornerHeight * pixel,
	}
}

// Corners returns a grey corner of each of some cells, cut to fit its own place,
// with dark ink, and whether the picture's is light.
func Corners(picture *vision.Picture, lattice vision.Lattice, cells []int, places []SumPlace) (corners [][]byte, lightInk bool) {
	if len(cells) == 0 {
		return nil, false
	}
	var papers, contrasts []int
	lightness := 0
	for i, cell := range cells {
		corner := places[i].corner(lattice, cell).grey(picture, lattice, CornerWidth, CornerHeight)
		dark, paper, light := levels(corner)
		corners, papers, contrasts = append(corners, corner), append(papers, paper), append(contrasts, max(paper-dark, light-paper, leastContrast))
		lightness += (light - paper) - (paper - dark)
	}
	usual := float64(slices.Sorted(slices.Values(contrasts))[len(cells)*2/3])
	for i, corner := range corners {
		contrast := max(float64(contrasts[i]), faintest*usual)
		if lightness > 0 {
			contrast = -contrast
		}
		even(corner, papers[i], contrast)
	}
	return corners, lightness > 0
}

// Print returns a window that holds little but a number, as black on white.
func (w Window) Print(picture *vision.Picture, lattice vision.Lattice, width, height int, lightInk bool) []byte {
	const bleached = 0.8 // the share of the way from ink to paper that becomes white
	pix := w.grey(picture, lattice, width, height)
	ink, _, paper := levels(pix)
	contrast := bleached * float64(max(paper-ink, leastContrast))
	if lightInk {
		ink, contrast = paper, -contrast
	}
	for i, level := range pix {
		pix[i] = byte(math.MaxUint8 * min(max(float64(int(level)-ink)/contrast, 0), 1))
	}
	return pix
}
