package overlay

import (
	"slices"

	"github.com/sudokulens/sudokulens/solver"
	"github.com/sudokulens/sudokulens/vision"
)

// Style is what the marks must match in one grid: the size of its print and
// the paper of each cell.
type Style struct {
	digitHeight float32 // in cells
	darkBelow   float32 // the brightness under which a cell takes light ink
	papers      [81]paper
	turn        int // which cells Follow measured last
}

// paper is the background of one cell.
type paper struct {
	colour  colour
	dark    bool    // takes light ink
	clutter float32 // from 0 for a clean cell to 1 for one with something in it
}

const (
	// Digit heights, in cells. A measure outside the range is of something else.
	usualHeight, leastHeight, mostHeight = 0.58, 0.36, 0.78
	// Style.darkBelow for each kind of print. Mid-tones take ink like the print's,
	// so paper in shadow keeps the ink of the rest of its page.
	withDarkPrint, withLightPrint = 88, 150
	// darkSlack is how much further a cell's brightness must go for its ink to
	// change in video, where a cell near darkBelow would flicker.
	darkSlack = 35
)

// Measure returns the style of the grid that mesh marks in picture. The givens
// say where to measure the print; they may be nil.
func Measure(picture *vision.Picture, mesh *vision.Mesh, givens *solver.Grid) *Style {
	style := &Style{digitHeight: usualHeight, darkBelow: withDarkPrint}
	var heights []float32
	lightDigits := 0
	for cell := range style.papers {
		p := &style.papers[cell]
		p.colour, p.clutter = samplePaper(picture, mesh, cell)
		if givens != nil && givens[cell] != 0 {
			if height, light, ok := measurePrint(picture, mesh, cell, p.colour); ok {
				heights = append(heights, height)
				if light {
					lightDigits++
				}
			}
		}
	}
	if 2*lightDigits > len(heights) {
		style.darkBelow = withLightPrint
	}
	for cell := range style.papers {
		style.papers[cell].dark = style.papers[cell].colour.brightness() < style.darkBelow
	}
	if len(heights) > 0 {
		slices.Sort(heights)
		style.digitHeight = min(max(heights[len(heights)/2], leastHeight), mostHeight)
	}
	return style
}

// Follow adapts the style to the next frame of a video, gradually, so that the
// ink keeps up with the light and does not flicker with the noise.
func (s *Style) Follow(picture *vision.Picture, mesh *vision.Mesh) {
	// Each frame measures one cell in every few, and moves it half of the way.
	const stride, pace = 3, 0.5
	s.turn = (s.turn + 1) % stride
	for cell := s.turn; cell < len(s.papers); cell += stride {
		p := &s.papers[cell]
		now, clutter := samplePaper(picture, mesh, cell)
		p.colour = p.colour.towards(now, pace)
		p.clutter += (clutter - p.clutter) * pace
		if off := p.colour.brightness() - s.darkBelow; abs(off) > darkSlack {
			p.dark = off < 0
		}
	}
}

// samplePaper returns the median colour of the middle of a cell, and how much
// else lies there.
func samplePaper(picture *vision.Picture, mesh *vision.Mesh, cell int) (median colour, clutter float32) {
	const (
		side  = 14
		inset = 0.18 // in cells, clear of the lines
		// Contrasts in grey levels: of paper grain, and of a faint pencil.
		grain, pencil = 12, 30
	)
	pix := mesh.Cut(picture, cell, side, -inset).Pix
	// Each key sorts by brightness and remembers its pixel.
	var keys [side * side]int32
	for i := range keys {
		keys[i] = int32(colourAt(pix, i).brightness())<<8 | int32(i)
	}
	slices.Sort(keys[:])
	middle := keys[len(keys)/2] >> 8
	around := keys[len(keys)*3/8 : len(keys)*5/8]
	for i, key := range around {
		median = median.towards(colourAt(pix, int(key&255)), 1/float32(i+1))
	}
	spread := max(middle-keys[2]>>8, keys[len(keys)-3]>>8-middle)
	return median, clamp(float32(spread-grain) / (pencil - grain))
}

func colourAt(pix []byte, i int) colour {
	return colour{float32(pix[3*i]), float32(pix[3*i+1]), float32(pix[3*i+2])}
}

// measurePrint returns the height, in cells, of the digit in a cell, which is the
// run of inked rows through its middle, and whether its ink is the lighter.
func measurePrint(picture *vision.Picture, mesh *vision.Mesh, cell int, background colour) (height float32, light, ok bool) {
	const (
		side = 48
		// The columns looked at, and the rows that every digit reaches.
		from, to = side * 3 / 10, side * 7 / 10
		// inkShare of the strongest ink marks a digit's edge. It is under half
		// because thin strokes at the top and foot blur to less than the stems.
		inkShare = 0.4
	)
	pix := mesh.Cut(picture, cell, side, 0).Pix
	level := background.brightness()
	var darker, lighter [side]float32
	for y := range side {
		for x := from; x < to; x++ {
			off := colourAt(pix, y*side+x).brightness() - level
			darker[y], lighter[y] = max(darker[y], -off), max(lighter[y], off)
		}
	}
	ink := darker[:]
	if light = slices.Max(lighter[from:to]) > slices.Max(darker[from:to]); light {
		ink = lighter[:]
	}
	strongest := slices.Max(ink[from:to])
	top := from + slices.Index(ink[from:to], strongest)
	bottom := top
	for top > 0 && ink[top-1] >= inkShare*strongest {
		top--
	}
	for bottom < side-1 && ink[bottom+1] >= inkShare*strongest {
		bottom++
	}
	// A run that reaches the cell's edge has merged with a line.
	return float32(bottom-top+1) / side, light, top > 0 && bottom < side-1
}
