package models

import _ "embed" // for the weights

// The networks that read a killer. cages.md says what their outputs mean and how
// they were trained.
var (
	// Cages looks at a whole grid for cages and for the corner that holds their sums.
	//
	//go:embed cages.onnx
	Cages []byte
	// Borders looks at each side of each cell for the end of a cage.
	//
	//go:embed borders.onnx
	Borders []byte
	// Sums reads the corner of a cell.
	//
	//go:embed sums.onnx
	Sums []byte
)
