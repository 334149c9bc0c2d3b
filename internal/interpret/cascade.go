package interpret

import (
	"github.com/sudokulens/sudokulens/internal/interpret/cascade"
	"github.com/sudokulens/sudokulens/ocr"
	"github.com/sudokulens/sudokulens/solver"
)

// byCascade reads a board that is surely classic.
func (e *Evidence) byCascade(shapes Shapes, options Options) (Reading, bool) {
	if c := shapes.Candidates[0]; len(shapes.Candidates) > 1 || !c.Shape.IsClassic() || c.Unsure || shapes.Advice != "" {
		return Reading{}, false
	}
	var cells [81]ocr.Cell
	for i, c := range e.Cells {
		cells[i] = ocr.Cell{Digits: [10]float64(c.Digits[:]), Notes: c.Notes, Handwritten: c.Handwritten, Damaged: c.Damaged, Look: c.Look}
	}
	rules := cascade.Options{AnswerKey: options.AnswerKey, Strict: options.Strict || options.Wary, Stated: map[solver.Coord]cascade.Statement{}}
	for at, stated := range options.Stated {
		rules.Stated[at] = cascade.Statement(stated)
	}
	read := cascade.Read(cells, rules)
	reading := Reading{Puzzle: read.Puzzle, Doubtful: read.Doubtful, Unsure: read.Unsure, Printed: read.Printed, Remark: read.Remark}
	for _, repair := range read.Repairs {
		reading.Repairs = append(reading.Repairs, Repair(repair))
	}
	return reading, true
}
