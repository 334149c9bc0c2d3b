package input

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/sudokulens/sudokulens/solver"
)

// Request is what the user says of an input. The zero value asks for all of it.
type Request struct {
	Page, Grid int // from 1
	Corners    *[4][2]float64
	Set        map[solver.Cell]uint8 // 0 blanks a cell
	// One demands that there be a single puzzle, as Set does.
	One bool
	// Debug is a folder for a picture of each stage. It must exist.
	Debug string
}

// ParseSet reads corrections such as "r3c5=7". A word may hold several, with
// commas between them.
func ParseSet(words []string) (map[solver.Cell]uint8, error) {
	cells := map[solver.Cell]uint8{}
	for _, word := range words {
		for correction := range strings.SplitSeq(word, ",") {
			name, value, _ := strings.Cut(correction, "=")
			cell, err := solver.ParseCell(strings.TrimSpace(name))
			if err != nil {
				return nil, fmt.Errorf("--set %s: %w", correction, err)
			}
			if value = strings.TrimSpace(value); value == "." {
				value = "0"
			}
			if len(value) != 1 || value[0] < '0' || value[0] > '9' {
				return nil, fmt.Errorf("--set %s: give a digit, as in %s=7, or 0 for a blank", correction, cell)
			}
			digit := value[0] - '0'
			if earlier, again := cells[cell]; again && earlier != digit {
				return nil, fmt.Errorf("--set gives %s both %d and %d", cell, earlier, digit)
			}
			cells[cell] = digit
		}
	}
	return cells, nil
}

// ParseCorners reads "x,y,x,y,x,y,x,y". It returns nil for an empty text.
func ParseCorners(text string) (*[4][2]float64, error) {
	if text == "" {
		return nil, nil
	}
	// Brackets are passed over, so that a result line's corners can be pasted.
	words := strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune(", ;[]()", r) })
	if len(words) != 8 {
		return nil, fmt.Errorf("--corners takes 8 numbers, x,y for each corner in turn around the grid, not %d", len(words))
	}
	var corners [4][2]float64
	for i, word := range words {
		value, err := strconv.ParseFloat(word, 64)
		if err != nil || math.IsNaN(value) || math.IsInf(value, 0) {
			return nil, fmt.Errorf("--corners: %q is not a number", word)
		}
		corners[i/2][i%2] = value
	}
	return &corners, nil
}
