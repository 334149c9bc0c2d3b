// Package models embeds the weights of the networks. README.md says what their
// inputs and outputs mean, and how they were trained.
package models

import _ "embed" // for the weights

// Cells is the network, in ONNX form, that says what a cell holds.
//
//go:embed cells.onnx
var Cells []byte

// Marks is the network, in ONNX form, that reads a cell's pencil marks.
//
//go:embed marks.onnx
var Marks []byte

// Cover is the network, in ONNX form, that sees which cells of a grid are covered.
//
//go:embed cover.onnx
var Cover []byte

// Roles holds the layers of the network that tells givens from entries.
//
//go:embed roles.f32
var Roles []byte
