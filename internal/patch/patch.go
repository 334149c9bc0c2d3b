// Package patch turns a grid's cells into the network's input. The trainer and
// the reader share it, so that the network meets what it learnt on.
package patch

import (
	"slices"

	"github.com/sudokulens/sudokulens/internal/pixels"
	"github.com/sudokulens/sudokulens/vision"
)

const (
	// Side is the width and height of a patch, in pixels.
	Side = 32
	// Margin is the surrounding taken in, in cells: pens cross the lines.
	Margin = 0.08
	// Paper is the value of a patch's background.
	Paper = 128

	// rim is the width, in pixels, of the edge where grid lines fall. Paper and
	// ink are measured inside it.
	rim = 7
	// inkLevel is how far from Paper the strongest ink of a cell ends up.
	inkLevel = 100
	// faintest is the share of the grid's usual contrast below which a cell is
	// amplified no further, so that show-through stays faint.
	faintest = 0.6
	// leastContrast, in grey levels, keeps an empty grid's noise small.
	leastContrast = 10
)

// Patch is one grey cell with its background at Paper and its contrast evened
// out. Polarity is kept: dark ink lies below Paper, light ink above.
type Patch struct {
	Pix [Side * Side]byte
	// Contrast is the cell's strongest ink as a share of the grid's usual ink.
	Contrast float64
}

// Cut returns the patches of a grid's 81 cells.
func Cut(picture *vision.Picture, mesh *vision.Mesh) *[81]Patch { return CutZoomed(picture, mesh, 1) }

// CutZoomed is Cut with the middle of each cell enlarged zoom times.
func CutZoomed(picture *vision.Picture, mesh *vision.Mesh, zoom float64) *[81]Patch {
	var patches [81]Patch
	var paper, contrast [81]int
	for cell := range patches {
		pix := &patches[cell].Pix
		pixels.ToGrey(pix[:], mesh.Cut(picture, cell, Side, (0.5+Margin)/zoom-0.5).Pix)
		paper[cell], contrast[cell] = measure(pix)
	}
	// A puzzle has at least 17 givens, so the 12th strongest cell holds one.
	sorted := contrast
	slices.Sort(sorted[:])
	usual := float64(max(sorted[81-12], leastContrast))
	for cell := range patches {
		p := &patches[cell]
		p.Contrast = float64(contrast[cell]) / usual
		gain := int(256 * inkLevel / (usual * max(p.Contrast, faintest)))
		var evened [256]byte
		for grey := range evened {
			evened[grey] = byte(min(max(Paper+((grey-paper[cell])*gain+128)>>8, 0), 255))
		}
		for i, grey := range &p.Pix {
			p.Pix[i] = evened[grey]
		}
	}
	return &patches
}

// measure returns the median of the middle of a cell, and how far from it the
// darkest or lightest few pixels lie.
func measure(pix *[Side * Side]byte) (paper, contrast int) {
	const area, few = (Side - 2*rim) * (Side - 2*rim), 5
	var histogram [256]int
	for y := rim; y < Side-rim; y++ {
		for _, grey := range pix[y*Side+rim : (y+1)*Side-rim] {
			histogram[grey]++
		}
	}
	var dark, light, below int
	for grey, n := range histogram {
		if below < few {
			dark = grey
		}
		if below < area/2 {
			paper = grey
		}
		if below <= area-few {
			light = grey
		}
		below += n
	}
	return paper, max(paper-dark, light-paper)
}

// Turned returns the patch as it would be cut from the mesh that
// vision.Mesh.Turned gives for the same arguments.
func (p *Patch) Turned(quarters int, mirrored bool) Patch {
	turned := Patch{Contrast: p.Contrast}
	for i := range turned.Pix {
		y, x := i/Side, i%Side
		if mirrored {
			x = Side - 1 - x
		}
		for range quarters & 3 {
			y, x = x, Side-1-y
		}
		turned.Pix[i] = p.Pix[y*Side+x]
	}
	return turned
}
