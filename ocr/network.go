package ocr

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"gocv.io/x/gocv"

	"github.com/sudokulens/sudokulens/internal/patch"
)

// network runs one of the embedded networks.
type network struct{ net gocv.Net }

// networks holds those that have been needed so far.
type networks map[*[]byte]*network

// load returns the network of some weights from package models.
func (n networks) load(weights *[]byte) (*network, error) {
	if n[weights] == nil {
		useOneThread()
		net, err := gocv.ReadNetFromONNXBytes(*weights)
		if err != nil || net.Empty() {
			return nil, fmt.Errorf("the digit network is %w: this OpenCV cannot load it; install OpenCV 4.6 or later with its DNN module", ErrUnavailable)
		}
		n[weights] = &network{net}
	}
	return n[weights], nil
}

func (n networks) close() (err error) {
	for _, loaded := range n {
		err = errors.Join(err, loaded.net.Close())
	}
	return err
}

// forward returns the outputs for each of some inputs, which are square planes
// from package patch. OpenCV lays out its buffers anew whenever their number
// changes, which costs more than a few idle places do, so they go in batches.
func (n *network) forward(inputs [][]byte, batch, planes, side int) [][]float32 {
	return n.forwardOblong(inputs, batch, planes, side, side)
}

// forwardOblong is forward for planes of any shape.
func (n *network) forwardOblong(inputs [][]byte, batch, planes, height, width int) [][]float32 {
	const spread = 64 // grey levels to a unit of input
	sizes := []int{batch, planes, height, width}
	levels, blob := gocv.NewMatWithSizesWithScalar(sizes, gocv.MatTypeCV8U, gocv.Scalar{}), gocv.NewMatWithSizes(sizes, gocv.MatTypeCV32F)
	defer func() { _, _ = levels.Close(), blob.Close() }()
	pixels, _ := levels.DataPtrUint8() // fails only for a Mat with gaps
	results := make([][]float32, 0, len(inputs))
	for group := range slices.Chunk(inputs, batch) {
		for i, input := range group {
			copy(pixels[i*len(input):], input)
		}
		levels.ConvertToWithParams(&blob, gocv.MatTypeCV32F, 1.0/spread, -patch.Paper/spread)
		n.net.SetInput(blob, "")
		output := n.net.Forward("")
		values, _ := output.DataPtrFloat32()
		each := len(values) / batch
		results = slices.AppendSeq(results, slices.Chunk(slices.Clone(values[:len(group)*each]), each))
		_ = output.Close()
	}
	return results
}

func sigmoid(logit float32) float64 { return 1 / (1 + math.Exp(-float64(logit))) }

// normalise scales values so that they add up to total.
func normalise(values []float64, total float64) {
	sum := 0.0
	for _, v := range values {
		sum += v
	}
	if sum > 0 {
		for i := range values {
			values[i] *= total / sum
		}
	}
}

// softmax turns log odds into probabilities.
func softmax(values []float64) {
	top := slices.Max(values)
	for i, v := range values {
		values[i] = math.Exp(v - top)
	}
	normalise(values, 1)
}
