package main

import (
	"encoding/binary"

	"github.com/sudokulens/sudokulens/internal/interpret"
	"github.com/sudokulens/sudokulens/internal/roles"
	"github.com/sudokulens/sudokulens/solver"
)

// roles writes the features of a board as the shipped cell network reads it: the
// number of marks, the source, the features, and for each mark whether it is a
// stray, is misread and is an entry.
func (c *cutter) roles(v view) error {
	// The time grows with the square of the marks, and what is learnt does not.
	const mostMarks = 100
	if v.Motley || v.shape.Has(solver.Samurai) {
		return nil
	}
	seen, err := c.reader.SkimUpright(v.Picture, v.lattice)
	if err == nil {
		err = c.reader.Examine(v.Picture, seen, v.shape)
	}
	if err != nil {
		return err
	}
	cells := interpret.Gather(seen, interpret.Only(v.shape)).Cells
	features := roles.Board{Cells: cells, Shape: v.shape, Symbols: seen.Symbols}.Features()
	if n := len(features.Cells); n == 0 || n > mostMarks {
		return nil
	}
	var truths []byte
	for _, cell := range features.Cells {
		t := v.Cells[cell]
		digit, _ := cells[cell].Best()
		stray, misread, entry := flagByte(t.Digit == 0), flagByte(digit != t.Digit), flagByte(t.Entry)
		if t.Digit == 0 {
			misread = unknown
		}
		if t.Digit == 0 || t.RoleUnknown || t.Hidden > 0.5 {
			entry = unknown
		}
		truths = append(truths, stray, misread, entry)
	}
	record, err := binary.Append([]byte{byte(len(features.Cells)), byte(v.Source)}, binary.LittleEndian, features.Marks)
	for _, pair := range features.Pairs {
		record = append(record, pair[:]...)
	}
	c.write(record, truths...)
	return err
}
