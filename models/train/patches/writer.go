package main

import (
	"bufio"
	"math/rand/v2"

	"github.com/sudokulens/sudokulens/internal/patch"
	"github.com/sudokulens/sudokulens/vision"
)

// truth is what follows the pixels of a cell in the file. data.py reads it.
type truth struct {
	class   byte // 0 for blank, a digit, notesOnly or noDigit
	pen     byte // 0, 1 or unknown
	damaged byte
	source  byte // an index into data.py's SOURCES
}

const (
	notesOnly = 10
	noDigit   = 11 // blank or notes: the label does not say
	unknown   = 2
)

// The sources of cells.
const (
	fromPhoto = iota
	fromScan
	fromHand
	fromApp
	fromScreen
	fromRealPrint
	fromRealEntries
	fromRealUnsplit
)

const (
	// featureless is the contrast, as a share of the grid's ink, under which
	// nothing can be made out in a cell.
	featureless = 0.11
	// blanksKept is the share of featureless blanks that are written.
	blanksKept = 0.5
)

type writer struct {
	*bufio.Writer
	*rand.Rand
	exact bool // write every cell and leave the mesh be, for measuring
}

// grid writes the cells of one grid. An error stays with the writer until Flush.
func (w *writer) grid(picture *vision.Picture, mesh vision.Mesh, truths *[81]truth) {
	if !w.exact {
		mesh = w.jitter(mesh)
	}
	for cell, p := range patch.Cut(picture, mesh.Lattice(), 1).Patches {
		if t := truths[cell]; w.exact || w.teaches(t, p.Contrast) {
			_, _ = w.Write(append(p.Pix[:], t.class, t.pen, t.damaged, t.source))
		}
	}
}

// teaches reports whether a cell is worth training on.
func (w *writer) teaches(t truth, contrast float64) bool {
	switch {
	case contrast >= featureless || t.class == notesOnly:
		return true
	case t.class%noDigit == 0 && t.damaged == 0:
		return w.Float64() < blanksKept
	default: // a digit that has vanished would teach the network to guess
		return false
	}
}

// jitter moves a mesh as an imperfect fit would: whole lines, and each crossing.
func (w *writer) jitter(mesh vision.Mesh) vision.Mesh {
	// The spreads, in cells, of a good fit and of the occasional poor one.
	const usual, poor, poorShare = 0.022, 0.07, 0.15
	spread := usual
	if w.Float64() < poorShare {
		spread = poor
	}
	var across, down [10]float64
	for i := range across {
		across[i], down[i] = float64(i)+spread*w.NormFloat64(), float64(i)+spread*w.NormFloat64()
	}
	var moved vision.Mesh
	for row := range moved {
		for column := range moved[row] {
			moved[row][column] = mesh.At(across[column]+0.8*spread*w.NormFloat64(), down[row]+0.8*spread*w.NormFloat64())
		}
	}
	return moved
}

func flagByte(set bool) byte {
	if set {
		return 1
	}
	return 0
}
