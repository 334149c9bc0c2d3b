package solver

import (
	"fmt"
	"unicode/utf8"
)

// Grid holds 81 digits row by row, with 0 for a blank.
type Grid [81]uint8

// ParseGrid reads 81 characters: 1 to 9 for a digit, '.' or '0' for a blank.
func ParseGrid(text string) (Grid, error) {
	var grid Grid
	if n := utf8.RuneCountInString(text); n != len(grid) {
		return Grid{}, fmt.Errorf("a grid has 81 characters, not %d", n)
	}
	for i, r := range text {
		switch {
		case r >= '0' && r <= '9':
			grid[i] = uint8(r - '0')
		case r != '.':
			return Grid{}, fmt.Errorf("%s is %q: use 1 to 9, or '.' for a blank", Cell(i), r)
		}
	}
	return grid, nil
}

// String returns the 81 characters of the grid, with '.' for a blank.
func (g Grid) String() string {
	var text [81]byte
	for i, digit := range g {
		text[i] = '.'
		if digit != 0 {
			text[i] = '0' + digit
		}
	}
	return string(text[:])
}

// MarshalText returns the form that String does.
func (g Grid) MarshalText() ([]byte, error) { return []byte(g.String()), nil }

// UnmarshalText reads the form that ParseGrid does.
func (g *Grid) UnmarshalText(text []byte) (err error) {
	*g, err = ParseGrid(string(text))
	return err
}

// Filled returns the number of cells that hold a digit.
func (g Grid) Filled() int {
	n := 0
	for _, digit := range g {
		if digit != 0 {
			n++
		}
	}
	return n
}

// Conflicts returns, in order, the cells that share their digit with a peer.
func (g Grid) Conflicts() []Cell {
	var clashing []Cell
	for cell, digit := range g {
		if digit == 0 {
			continue
		}
		for _, peer := range peers[cell] {
			if g[peer] == digit {
				clashing = append(clashing, Cell(cell))
				break
			}
		}
	}
	return clashing
}
