package models

import _ "embed" // for the weights

// Shapes is the network that reads a grid's regions and rules. shapes.md says
// what its outputs mean and how it was trained.
//
//go:embed shapes.onnx
var Shapes []byte
