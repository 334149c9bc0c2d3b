package ocr

import (
	"image"
	"math"

	"github.com/sudokulens/sudokulens/internal/patch"
	"github.com/sudokulens/sudokulens/vision"
)

const (
	// side is the width and height, in pixels, at which a cell is studied.
	side = 40
	// inset is how much of the cell is left off on each side, in cells, to lose
	// most of its lines.
	inset = 0.06
)

// glyph is a digit freed of its paper, lines and notes.
type glyph struct {
	ink      [side * side]float32 // 0 for paper to 1 for full ink
	raw      [side * side]float32 // the same, before anything was clipped or wiped
	box      image.Rectangle      // around the strokes
	softness float64              // from 0 for crisp to 1 for barely legible
}

var (
	// middle is where paper and ink are measured, clear of lines and corners.
	middle = image.Rect(side/5, side/5, side-side/5, side-side/5)
	// core is what a full-size digit reaches into and a note in a corner does not.
	core = image.Rect(side*7/20, side*7/20, side*13/20, side*13/20)
)

// cutGlyph returns the digit in a crop that is span cells wide, and fills in
// its look. It returns nil if there is no stroke in the middle.
func cutGlyph(crop *vision.Picture, span float64, look *Look) *glyph {
	var grey [side * side]byte
	for i := range grey {
		grey[i] = patch.Grey(crop.Pix[3*i:])
	}
	dark, paper, light := levelsOf(&grey)
	look.Paper = meanColour(crop, func(i int) bool { return absolute(int(grey[i])-paper) <= 1 })

	// A highlight can flip one cell of a grid, so each finds its own polarity.
	const leastContrast = 6 // grey levels
	var best *glyph
	most := 0.0
	for _, ink := range []int{dark, light} {
		contrast := absolute(ink - paper)
		if contrast < leastContrast || 5*contrast < 2*(light-dark) {
			continue
		}
		// Shadow or blur can join a digit to its lines; a paler paper parts them.
		for _, from := range []int{paper, (2*paper + ink) / 3} {
			g, perLevel, lowest, highest := new(glyph), 1/float32(ink-from), min(ink-from, 0), max(ink-from, 0)
			for i, level := range grey {
				above := int(level) - from
				g.raw[i], g.ink[i] = float32(above)*perLevel, float32(min(max(above, lowest), highest))*perLevel
			}
			weight := g.isolate() * float64(contrast)
			if weight > most {
				best, most = g, weight
			}
			if weight > 0 {
				break
			}
		}
	}
	if best != nil {
		best.softness = best.measureSoftness()
		best.describe(crop, span/side, look)
	}
	return best
}

// levelsOf returns the darkest and lightest grey of a cell's middle, and the
// median of a wider part, where even a bold, blurred digit is outnumbered.
func levelsOf(grey *[side * side]byte) (dark, median, light int) {
	const stray = 0.014 // share of the pixels that may be specks
	inner, wide := histogramOf(grey, middle), histogramOf(grey, middle.Inset(-side/10))
	return inner.quantile(stray), wide.quantile(0.5), inner.quantile(1 - stray)
}

type histogram struct {
	counts [256]int
	total  int
}

func histogramOf(grey *[side * side]byte, region image.Rectangle) (h histogram) {
	for y := region.Min.Y; y < region.Max.Y; y++ {
		for _, level := range grey[y*side+region.Min.X : y*side+region.Max.X] {
			h.counts[level]++
		}
	}
	h.total = region.Dx() * region.Dy()
	return h
}

func (h *histogram) quantile(share float64) (level int) {
	for below := h.counts[0]; float64(below) < share*float64(h.total); below += h.counts[level] {
		level++
	}
	return level
}

// strokeLevel is the share of full ink from which a pixel belongs to a stroke.
const strokeLevel = 0.4

// isolate wipes all but the digit's strokes, and returns how much ink is left.
func (g *glyph) isolate() float64 {
	g.wipeLines()
	labels, strokes := g.findStrokes()
	main := -1
	for i, s := range strokes {
		frame := s.box.Dx() > side*9/10 && s.box.Dy() > side*9/10
		if s.central && !frame && (main < 0 || s.ink > strokes[main].ink) {
			main = i
		}
	}
	if main < 0 {
		return 0
	}
	// Worn print and thin curves break a digit into pieces, one above another.
	const gap, leastShare = side / 7, 0.06
	nearby := strokes[main].box.Inset(-gap)
	kept, total := make([]bool, len(strokes)+1), 0.0
	for i, s := range strokes {
		centre := s.box.Min.Add(s.box.Max).Div(2)
		if i == main || s.box.Overlaps(nearby) && centre.In(middle) && s.box.In(middle.Inset(-gap)) && s.ink > leastShare*strokes[main].ink {
			kept[i+1], total, g.box = true, total+s.ink, g.box.Union(s.box)
		}
	}
	// The soft edge of a stroke stays: it carries the shape of blurred print.
	var isolated [side * side]float32
	for y := g.box.Min.Y; y < g.box.Max.Y; y++ {
		for i := y*side + g.box.Min.X; i < y*side+g.box.Max.X; i++ {
			if kept[labels[i]] {
				isolated[i] = g.ink[i]
				for _, j := range neighbours(i) {
					isolated[j] = g.ink[j]
				}
			}
		}
	}
	g.ink = isolated
	return total
}

// wipeLines clears the rows and columns near the border that are nearly all ink.
func (g *glyph) wipeLines() {
	const depth, leastInked = side / 8, side * 8 / 10
	var wiped []int
	for d := range depth {
		for _, line := range [4][2]int{{d * side, 1}, {(side - 1 - d) * side, 1}, {d, side}, {side - 1 - d, side}} {
			inked := 0
			for k := range side {
				if g.ink[line[0]+k*line[1]] >= strokeLevel {
					inked++
				}
			}
			for k := 0; k < side && inked >= leastInked; k++ {
				wiped = append(wiped, line[0]+k*line[1])
			}
		}
	}
	for _, i := range wiped {
		g.ink[i] = 0
	}
}

type stroke struct {
	box     image.Rectangle
	ink     float64
	central bool
}

// findStrokes labels connected ink from 1, in the order of the strokes.
func (g *glyph) findStrokes() (*[side * side]uint16, []stroke) {
	labels := new([side * side]uint16)
	var strokes []stroke
	var pending []int
	for start, ink := range g.ink {
		if ink < strokeLevel || labels[start] != 0 {
			continue
		}
		s := stroke{box: image.Rectangle{Min: image.Pt(side, side)}}
		label := uint16(len(strokes) + 1)
		labels[start], pending = label, append(pending, start)
		for len(pending) > 0 {
			i := pending[len(pending)-1]
			pending = pending[:len(pending)-1]
			x, y := i%side, i/side
			s.box = image.Rectangle{Min: image.Pt(min(s.box.Min.X, x), min(s.box.Min.Y, y)), Max: image.Pt(max(s.box.Max.X, x+1), max(s.box.Max.Y, y+1))}
			s.ink, s.central = s.ink+float64(g.ink[i]), s.central || inside(i, core)
			for _, j := range neighbours(i) {
				if g.ink[j] >= strokeLevel && labels[j] == 0 {
					labels[j], pending = label, append(pending, j)
				}
			}
		}
		strokes = append(strokes, s)
	}
	return labels, strokes
}

// neighbours returns the eight pixels around one, repeating the border.
func neighbours(i int) [8]int {
	x, y := i%side, i/side
	left, right := max(x-1, 0), min(x+1, side-1)
	above, level, below := max(y-1, 0)*side, y*side, min(y+1, side-1)*side
	return [8]int{above + left, above + x, above + right, level + left, level + right, below + left, below + x, below + right}
}

// at returns the ink between pixels, with none outside the cell.
func (g *glyph) at(x, y float64) float32 {
	left, top := math.Floor(x-0.5), math.Floor(y-0.5)
	fx, fy := float32(x-0.5-left), float32(y-0.5-top)
	pixel := func(x, y int) float32 {
		if x < 0 || y < 0 || x >= side || y >= side {
			return 0
		}
		return g.ink[y*side+x]
	}
	px, py := int(left), int(top)
	return (1-fy)*((1-fx)*pixel(px, py)+fx*pixel(px+1, py)) + fy*((1-fx)*pixel(px, py+1)+fx*pixel(px+1, py+1))
}

func inside(i int, r image.Rectangle) bool { return image.Pt(i%side, i/side).In(r) }

func absolute(n int) int { return max(n, -n) }
