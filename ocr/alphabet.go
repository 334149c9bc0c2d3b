package ocr

import (
	"math"
	"slices"
	"strings"

	"github.com/sudokulens/sudokulens/internal/patch"
)

// alphabet lists a grid's symbols, from the lowest value.
type alphabet []string

// alphabets lists the ways in which values are printed. A grid takes the first
// few of one. The first is the usual, and wins a tie.
var alphabets = []alphabet{
	strings.Fields("1 2 3 4 5 6 7 8 9 A B C D E F G"),
	strings.Fields("1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16"),
	strings.Fields("0 1 2 3 4 5 6 7 8 9 A B C D E F"),
	strings.Fields("0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15"),
	strings.Fields("A B C D E F G H I J K L M N O P"),
}

// alphabet returns the symbols of the grid's values.
func (e *Evidence) alphabet() alphabet {
	if e.Symbols != nil {
		return e.Symbols
	}
	return alphabets[0][:patch.Values(e.Lattice)]
}

// hasPairs reports whether some symbols are numbers of two digits.
func (a alphabet) hasPairs() bool { return len(a[len(a)-1]) == 2 }

func (a alphabet) hasLetters() bool { return a[len(a)-1] >= "A" }

// twins are symbols that many typefaces draw alike. No alphabet has both of a
// pair, so the one that it has takes the other's probability.
var twins = map[string]string{"0": "O", "O": "0", "1": "I", "I": "1"}

// outputs returns, for each value from 1, the network's outputs that stand for it.
func (a alphabet) outputs() [][]int {
	outputs := make([][]int, len(a))
	for i, symbol := range a {
		outputs[i] = []int{slices.Index(patch.Outputs, symbol)}
		if twin, ok := twins[symbol]; ok {
			outputs[i] = append(outputs[i], slices.Index(patch.Outputs, twin))
		}
	}
	return outputs
}

// chooseSymbols returns Evidence.Symbols for the alphabet that best explains all
// the cells that were read.
func chooseSymbols(size int, cells []logits) []string {
	// A stray mark, or a misreading, must not veto an alphabet.
	const stray = 0.01 // probability
	// Nor must one choose it, as it would in a killer without givens.
	scores := make([]float64, len(alphabets))
	scores[0] = -1.5 * math.Log(stray)
	var read [][]float64
	for _, l := range cells {
		if l != nil {
			read = append(read, l.probabilities())
		}
	}
	for i, a := range alphabets {
		outputs := slices.Concat(a[:size].outputs()...)
		for _, p := range read {
			explained := stray + p[patch.BlankOutput] + p[patch.NotesOutput]
			for _, output := range outputs {
				explained += p[output]
			}
			scores[i] += math.Log(explained)
		}
	}
	best := alphabets[slices.Index(scores, slices.Max(scores))][:size]
	if slices.Equal(best, alphabets[0][:size]) {
		return nil
	}
	return slices.Clone(best)
}
