// Package models embeds the weights of the network that reads cells.
package models

import _ "embed" // for the weights

// Cells is the network in ONNX form. It takes N×1×32×32 patches and gives N×14
// logits; README.md says what each means and how it was trained.
//
//go:embed cells.onnx
var Cells []byte
