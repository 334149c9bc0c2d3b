package cascade

import (
	"cmp"
	"math"
	"slices"

	"github.com/sudokulens/sudokulens/ocr"
)

// The readers see one cell at a time. But a grid's print has one typeface, one
// size and one ink, so each cell is also held against the rest.

// typeface is what a grid's print looks like.
type typeface struct {
	samples []int    // cells that are surely printed and clearly read
	usual   ocr.Look // their median
	// likeness is the usual likeness of two prints of one digit.
	likeness float64
	// tall marks the digits that have a sample of the usual height.
	tall [10]bool
	// printedNotes is set if an app has plainly drawn pencil marks in some cells.
	printedNotes bool
}

// compareLooks corrects each cell by the rest of the grid.
func (s *cellGrid) compareLooks() {
	face, ok := s.findTypeface()
	if !ok {
		return
	}
	cells, pen := s.cells, s.penContrast()
	const plainly = 0.98
	face.printedNotes = pen == 0 && slices.ContainsFunc(cells[:], func(c ocr.Cell) bool { return c.Notes > plainly })
	for i := range cells {
		cell := &cells[i]
		face.discountFaint(cell, pen)
		discountUnwritten(cell, pen)
		if cell.Look.Height == 0 {
			discountHollow(cell)
			continue
		}
		likeness := s.likenessTo(face, i)
		face.discountSmall(cell, likeness[cell.Likeliest()])
		cell.Handwritten = face.handwritten(cell, likeness[cell.Likeliest()], pen)
		if cell.Handwritten < 0.5 {
			face.weighShapes(cell, &likeness)
		}
	}
	s.cells = cells
}

func (s *cellGrid) findTypeface() (*typeface, bool) {
	const clear, fewestSamples = 0.9, 10
	var candidates []int
	var twin, printness [81]float64
	for _, i := range s.inked {
		if cell := &s.cells[i]; cell.Look.Height > 0 && cell.Digits[cell.Likeliest()] > clear && cell.Damaged < 0.5 {
			candidates = append(candidates, i)
		}
	}
	if len(candidates) < fewestSamples {
		return nil, false
	}
	// No hand repeats a digit as exactly as type does, even type like a hand's.
	const handLikeness, likenessUnit = 0.9, 0.015
	for _, i := range candidates {
		digit := s.cells[i].Likeliest()
		twins := slices.DeleteFunc(slices.Clone(candidates), func(j int) bool { return s.cells[j].Likeliest() != digit })
		twin[i] = s.likenessTo(&typeface{samples: twins}, i)[digit]
		printness[i] = -logit(s.cells[i].Handwritten)
		if twin[i] > 0 {
			printness[i] += max((twin[i]-handLikeness)/likenessUnit, -2)
		}
	}
	slices.SortStableFunc(candidates, func(a, b int) int { return cmp.Compare(printness[b], printness[a]) })
	core := candidates[:min(len(candidates), fewestAlike+3)]
	median := func(value func(cell int) float64) float64 {
		values := make([]float64, len(core))
		for i, cell := range core {
			values[i] = value(cell)
		}
		slices.Sort(values)
		return values[len(values)/2]
	}
	look := func(i int) *ocr.Look { return &s.cells[i].Look }
	face := &typeface{usual: ocr.Look{
		Height:   median(func(i int) float64 { return look(i).Height }),
		Weight:   median(func(i int) float64 { return look(i).Weight }),
		Contrast: median(func(i int) float64 { return look(i).Contrast }),
		X:        median(func(i int) float64 { return look(i).X }),
		Y:        median(func(i int) float64 { return look(i).Y }),
	}}
	for channel := range face.usual.Ink {
		face.usual.Ink[channel] = median(func(i int) float64 { return look(i).Ink[channel] })
		face.usual.Paper[channel] = median(func(i int) float64 { return look(i).Paper[channel] })
	}
	for n, i := range candidates {
		const printed = 3 // log odds
		if (n < len(core) || printness[i] > printed) && face.departure(look(i)) < 0 {
			face.samples = append(face.samples, i)
			const nearly = 0.9
			digit := s.cells[i].Likeliest()
			face.tall[digit] = face.tall[digit] || look(i).Height > nearly*face.usual.Height
		}
	}
	core = slices.DeleteFunc(slices.Clone(face.samples), func(i int) bool { return twin[i] == 0 })
	if len(core) == 0 {
		return nil, false
	}
	face.likeness = median(func(i int) float64 { return twin[i] })
	return face, true
}

// likenessTo returns a cell's best likeness to the other samples of each digit,
// or 0 for a digit without any.
func (s *cellGrid) likenessTo(face *typeface, cell int) (likeness [10]float64) {
	const unlike = 0.01
	for _, i := range face.samples {
		if digit := s.cells[i].Likeliest(); i != cell {
			likeness[digit] = max(likeness[digit], s.cells[cell].Look.Likeness(&s.cells[i].Look), unlike)
		}
	}
	return likeness
}

// departure is the evidence, as log odds, that a look is not the typeface's.
func (f *typeface) departure(l *ocr.Look) float64 {
	// Each pair is the spread of print, and of handwriting, around the usual.
	return evidence(l.Height-f.usual.Height, 0.03, 0.14) +
		evidence(l.Y-f.usual.Y, 0.035, 0.07) +
		evidence(l.X-f.usual.X, 0.04, 0.07) +
		evidence(math.Log(l.Weight/f.usual.Weight), 0.11, 0.4) +
		evidence(inkDistance(l, &f.usual), 11, 35)
}

// evidence returns the log odds that a difference comes from the wide of two
// normal distributions, given that the narrow one has its outliers too.
func evidence(difference, narrow, wide float64) float64 {
	const outliers = 0.06
	density := func(spread float64) float64 { return math.Exp(-difference*difference/(2*spread*spread)) / spread }
	return -math.Log((1-outliers)*density(narrow)/max(density(wide), 1e-100) + outliers)
}

// evenStrangeness is as common in clean print as in anything else.
const evenStrangeness = 2.5

// strangeness says how far a likeness falls short of the usual, in units of the
// usual shortfall.
func (f *typeface) strangeness(likeness float64) float64 {
	const leastUnit = 0.02
	return max(f.likeness-likeness, 0) / max(1-f.likeness, leastUnit)
}

// handwritten joins the network's opinion with the cell's fit to the typeface.
func (f *typeface) handwritten(cell *ocr.Cell, likeness, pen float64) float64 {
	// A smudge or a line can spoil a look, so it must not outvote a sure network.
	const netShare, lookShare, mostShape, mostLook = 0.8, 0.8, 3, 7
	look := lookShare * f.departure(&cell.Look)
	if likeness > 0 {
		look += min(f.strangeness(likeness)-evenStrangeness, mostShape)
	}
	look = min(look, mostLook)
	if pen == 0 {
		const untouched = 3 // log odds against a first entry
		look -= untouched
	}
	return logistic(netShare*logit(cell.Handwritten) + look)
}

// weighShapes favours the digits whose samples a printed cell resembles. One
// that resembles none may be damaged, as when half an 8 is lost in glare.
func (f *typeface) weighShapes(cell *ocr.Cell, likeness *[10]float64) {
	const unsampled, mostEvidence = 1.0, 4.0
	var before, after float64
	for digit := 1; digit <= 9; digit++ {
		against := unsampled
		if likeness[digit] > 0 {
			against = min(f.strangeness(likeness[digit]), mostEvidence)
		}
		before += cell.Digits[digit]
		cell.Digits[digit] *= math.Exp(-against)
		after += cell.Digits[digit]
	}
	for digit := 1; digit <= 9 && after > 0; digit++ {
		cell.Digits[digit] *= before / after
	}
	if l := likeness[cell.Likeliest()]; l > 0 {
		cell.Damaged = logistic(logit(cell.Damaged) + min(f.strangeness(l)-evenStrangeness, mostEvidence))
	}
}

func logistic(odds float64) float64 { return 1 / (1 + math.Exp(-odds)) }

// logit returns the log odds of a probability, within what a network can know.
func logit(p float64) float64 {
	const most = 8
	return min(max(math.Log(p/(1-p)), -most), most)
}
