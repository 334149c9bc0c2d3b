package models

import _ "embed" // for the weights

// Symbols is Tesseract's model for the digits in cells and for cages' sums.
// symbols.md says how it was trained.
//
//go:embed symbols.traineddata
var Symbols []byte
