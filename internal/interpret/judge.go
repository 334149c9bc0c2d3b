package interpret

// judgement is what each cell seems to be, beside the rest of its board.
type judgement struct {
	digits [][]float64 // as ocr.CellEvidence.Digits
	splits []split     // the likeliest first
}

// split is one way to tell givens from a player's entries.
type split struct {
	cost float64 // more than the likeliest split's
	// entry is, for each cell, the probability that its digit is an entry. It is
	// nil if there are no entries.
	entry []float64
}

// Judge holds each cell against the rest now, so that no Read has to.
func (e *Evidence) Judge() { e.judged = e.judge() }

func (e *Evidence) judge() *judgement {
	j := &judgement{splits: []split{{}}}
	for i := range e.Cells {
		j.digits, j.splits[0].entry = append(j.digits, e.Cells[i].Digits[:e.Size+1]), append(j.splits[0].entry, e.Cells[i].Handwritten)
	}
	return j
}
