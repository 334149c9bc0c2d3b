package solver

// notes is a puzzle in progress as a person keeps it: digits, and pencil marks
// in the blanks.
type notes struct {
	grid  Grid
	marks [81]nineSet // empty in a filled cell
}

func newNotes(grid Grid) *notes {
	n := new(notes)
	for cell := range n.marks {
		n.marks[cell] = allDigits
	}
	for cell, digit := range grid {
		if digit != 0 {
			n.place(Candidate{Cell(cell), digit})
		}
	}
	return n
}

func (n *notes) place(c Candidate) {
	n.grid[c.Cell], n.marks[c.Cell] = c.Digit, 0
	for _, peer := range &peers[c.Cell] {
		n.marks[peer] &^= digitSet(c.Digit)
	}
}

func (n *notes) apply(step Step) {
	for _, c := range step.Removes {
		n.marks[c.Cell] &^= digitSet(c.Digit)
	}
	for _, c := range step.Places {
		n.place(c)
	}
}

// places returns the positions in a unit that are marked with a digit.
func (n *notes) places(u unit, digit uint8) (positions nineSet) {
	for i, cell := range unitCells[u] {
		positions |= n.marks[cell] >> (digit - 1) & 1 << i
	}
	return positions
}

// tally returns the digits that are marked in a unit at all, and just once.
func (n *notes) tally(u unit) (marked, once nineSet) {
	var twice nineSet
	for _, cell := range unitCells[u] {
		twice |= marked & n.marks[cell]
		marked |= n.marks[cell]
	}
	return marked, marked &^ twice
}

// marked returns the marks of some digits in the cells that pass a test.
func (n *notes) marked(digits nineSet, wanted func(Cell) bool) []Candidate {
	var found []Candidate
	for cell := range Cell(81) {
		if marks := n.marks[cell] & digits; marks != 0 && wanted(cell) {
			for _, digit := range marks.digits() {
				found = append(found, Candidate{cell, digit})
			}
		}
	}
	return found
}

// blocker returns a peer that holds the digit, if there is one.
func (n *notes) blocker(cell Cell, digit uint8) (Cell, bool) {
	for _, peer := range &peers[cell] {
		if n.grid[peer] == digit {
			return peer, true
		}
	}
	return 0, false
}
