package ocr

import (
	"math"

	"github.com/sudokulens/sudokulens/internal/patch"
	"github.com/sudokulens/sudokulens/vision"
)

// keypad is a layout of pencil marks in which each value has its own place, as
// in most apps. There the place names a mark that is too small to be read.
type keypad struct {
	symbols      alphabet
	columns      int
	first, pitch vision.Point // in cells; a numeric keypad's rows run upwards
}

// keyReach is how far a mark may lie from its place, as a share of the pitch.
const keyReach = 0.4

// key is a mark that was read for sure.
type key struct {
	vision.Point
	value int
}

// fitKeypad returns the layout of a board's marks, and whether nearly all keep to it.
func fitKeypad(cells [][]spot, symbols alphabet) (keypad, bool) {
	const (
		sure              = 0.9
		fewest, leastKept = 6, 0.8
		leastPitch        = 0.14 // cells
	)
	var keys []key
	for _, spots := range cells {
		for i, symbol := range symbols {
			output, best := patch.MarkOutput(symbol), spot{}
			for _, s := range spots {
				if s.outputs[output] > best.outputs[output] {
					best = s
				}
			}
			if output != patch.OtherMark && best.outputs[output] > sure {
				keys = append(keys, key{best.Point, i + 1})
			}
		}
	}
	pad := keypad{symbols: symbols, columns: int(math.Ceil(math.Sqrt(float64(len(symbols)))))}
	pad.fit(keys)
	pad.fit(pad.kept(keys)) // again, without the misread ones
	wide := pad.pitch.X > leastPitch && math.Abs(pad.pitch.Y) > leastPitch
	return pad, wide && len(keys) >= fewest && float64(len(pad.kept(keys))) >= leastKept*float64(len(keys))
}

// fit lays the keypad over some keys, by least squares. Its pitch is NaN if they
// do not settle it.
func (k *keypad) fit(keys []key) {
	var across, down regression
	for _, key := range keys {
		across.add(float64((key.value-1)%k.columns), key.X)
		down.add(float64((key.value-1)/k.columns), key.Y)
	}
	k.first.X, k.pitch.X = across.line()
	k.first.Y, k.pitch.Y = down.line()
}

func (k *keypad) kept(keys []key) (kept []key) {
	for _, key := range keys {
		if k.valueAt(key.Point) == key.value {
			kept = append(kept, key)
		}
	}
	return kept
}

// valueAt returns the value whose place a point is at, or 0.
func (k *keypad) valueAt(p vision.Point) int {
	x, y := (p.X-k.first.X)/k.pitch.X, (p.Y-k.first.Y)/k.pitch.Y
	column, row := math.Round(x), math.Round(y)
	value := row*float64(k.columns) + column + 1
	if near := math.Abs(x-column) < keyReach && math.Abs(y-row) < keyReach; near && column >= 0 && int(column) < k.columns && value >= 1 && int(value) <= len(k.symbols) {
		return int(value)
	}
	return 0
}

// presence returns the probability that a spot is the mark of the value whose
// place it is at. What lies between the places is no mark.
func (k *keypad) presence(s spot, value int) float64 {
	// One that looks like another symbol may also be a line that was drawn over.
	const misshapen = 0.8
	if value == 0 {
		return 0
	}
	own := s.outputs[patch.MarkOutput(k.symbols[value-1])]
	return own + misshapen*(1-own-s.outputs[patch.NoMark]-s.outputs[patch.StruckMark])
}

type regression struct{ n, x, y, xx, xy float64 }

func (r *regression) add(x, y float64) {
	r.n, r.x, r.y, r.xx, r.xy = r.n+1, r.x+x, r.y+y, r.xx+x*x, r.xy+x*y
}

func (r *regression) line() (intercept, slope float64) {
	spread := r.n*r.xx - r.x*r.x
	if spread == 0 {
		return math.NaN(), math.NaN()
	}
	slope = (r.n*r.xy - r.x*r.y) / spread
	return (r.y - slope*r.x) / r.n, slope
}
