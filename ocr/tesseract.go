package ocr

import (
	"fmt"
	"runtime"
	"slices"
	"strings"
	"sync"

	"github.com/otiai10/gosseract/v2"
)

type tesseract struct{ client *gosseract.Client }

// startUp makes clients start one at a time. Each points stderr elsewhere for a
// moment, and two at once would leave it there.
var startUp sync.Mutex

func startTesseract(tessdata string) (*tesseract, error) {
	startUp.Lock()
	defer startUp.Unlock()
	t := &tesseract{gosseract.NewClient()}
	t.client.TessdataPrefix = tessdata
	t.client.Variables = map[gosseract.SettableVariable]string{
		"tessedit_pageseg_mode": "13", // a raw line: no search for a layout
		"tessedit_do_invert":    "0",  // the ink is always dark
		"debug_file":            "/dev/null",
	}
	// The client starts on its first recognition.
	if _, err := t.recognise(setLine(nil, typesettings[0])); err != nil {
		_ = t.client.Close()
		where := ""
		if tessdata != "" {
			where = fmt.Sprintf(" in %q", tessdata)
		}
		return nil, fmt.Errorf("eng.traineddata, Tesseract's English data, is %w%s: install tesseract-ocr-eng, name its folder in the tessdata setting, or use --ocr net", ErrUnavailable, where)
	}
	return t, nil
}

func (t *tesseract) recognise(l *line) ([]gosseract.BoundingBox, error) {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	disableOpenMP()
	if err := t.client.SetImageFromBytes(l.pgm()); err != nil {
		return nil, err
	}
	return t.client.GetBoundingBoxes(gosseract.RIL_SYMBOL)
}

// read returns a verdict for each glyph. Those that are not yet settled are
// read again, set another way.
func (t *tesseract) read(glyphs []*glyph, settled func(glyph int, v verdict) bool) ([]verdict, error) {
	verdicts := make([]verdict, len(glyphs))
	open := make([]int, len(glyphs))
	for i := range open {
		open[i] = i
	}
	for _, setting := range typesettings {
		if len(open) == 0 {
			break
		}
		// A lone digit reads badly, and a few of its fellows show Tesseract
		// that the line is a number.
		const fewest = 4
		set := slices.Clone(open)
		for i := 0; i < len(glyphs) && len(set) < fewest; i++ {
			if !slices.Contains(open, i) {
				set = slices.Insert(set, len(set)*(i%2), i)
			}
		}
		chosen := make([]*glyph, len(set))
		for i, index := range set {
			chosen[i] = glyphs[index]
		}
		l := setLine(chosen, setting)
		symbols, err := t.recognise(l)
		if err != nil {
			return nil, fmt.Errorf("reading digits with Tesseract: %w", err)
		}
		for slot, symbol := range l.match(symbols) {
			if symbol != nil && slices.Contains(open, set[slot]) {
				verdicts[set[slot]].add(symbol)
			}
		}
		open = slices.DeleteFunc(open, func(i int) bool { return settled(i, verdicts[i]) })
		slices.Reverse(open) // new neighbours make new mistakes
	}
	return verdicts, nil
}

// verdict holds Tesseract's evidence for each digit, as a natural logarithm of
// how much likelier it has made that digit.
type verdict [10]float64

// lookalikes lists the characters that Tesseract gives for each digit. A
// whitelist would not do: it erases such answers instead of mending them.
var lookalikes = [10]string{1: "lI|i!]{}[jJ", 2: "Zz", 3: "", 4: "A", 5: "Ss§$", 6: "bGé", 7: "T?/", 8: "B&", 9: "gq"}

const (
	// Tesseract's confidence in a symbol says little until it is in the high
	// nineties. These bound the evidence that one reading gives.
	lowConfidence, highConfidence   = 90, 99.3
	leastEvidence, mostEvidence     = 1.5, 7.0
	lookalikeEvidence, sureEvidence = 1.0, 6.0
)

func (v *verdict) add(symbol *gosseract.BoundingBox) {
	for digit := 1; digit <= 9; digit++ {
		if symbol.Word == string(rune('0'+digit)) {
			sureness := min(max((symbol.Confidence-lowConfidence)/(highConfidence-lowConfidence), 0), 1)
			v[digit] += leastEvidence + (mostEvidence-leastEvidence)*sureness*sureness
		} else if strings.Contains(lookalikes[digit], symbol.Word) {
			v[digit] += lookalikeEvidence
		}
	}
}

// best returns the favoured digit and its lead over the next.
func (v *verdict) best() (digit uint8, lead float64) {
	sorted := slices.Sorted(slices.Values(v[:]))
	return uint8(slices.Index(v[:], sorted[9])), sorted[9] - sorted[8]
}

func (v *verdict) sure() bool {
	_, lead := v.best()
	return lead >= sureEvidence
}
