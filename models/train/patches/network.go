package main

import (
	"fmt"
	"os"
	"slices"

	"gocv.io/x/gocv"

	"github.com/sudokulens/sudokulens/internal/patch"
)

const (
	penOutput = 11
	outputs   = 14
)

// network runs weights from a file, as those of an earlier stage of training.
type network struct{ gocv.Net }

// reading holds the logits of a grid's cells.
type reading [81][outputs]float32

func (r *reading) class(cell int) int {
	classes := r[cell][:notesOnly+1]
	return slices.Index(classes, slices.Max(classes))
}

func loadNetwork(path string) (*network, error) {
	weights, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	net, err := gocv.ReadNetFromONNXBytes(weights)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return &network{net}, nil
}

func (n *network) read(patches []patch.Patch) *reading {
	input := gocv.NewMatWithSizes([]int{len(patches), 1, patch.Side, patch.Side}, gocv.MatTypeCV32F)
	defer input.Close()
	values, _ := input.DataPtrFloat32() // it has just been made of floats
	for cell := range patches {
		for i, grey := range patches[cell].Pix {
			values[cell*patch.Side*patch.Side+i] = (float32(grey) - patch.Paper) / 64
		}
	}
	n.SetInput(input, "")
	logits := n.Forward("")
	defer logits.Close()
	var r reading
	for cell := range r {
		for i := range r[cell] {
			r[cell][i] = logits.GetFloatAt(cell, i)
		}
	}
	return &r
}
