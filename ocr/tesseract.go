package ocr

import (
	"errors"
	"fmt"
	"os"
	"runtime"
	"slices"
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
	// Digits need no dictionary, which only a file can say before the start.
	// Without a temporary folder, Tesseract is merely slower.
	if file, err := os.CreateTemp("", "sudokulens-tesseract"); err == nil {
		defer func() { _ = os.Remove(file.Name()) }()
		if _, err := file.WriteString("lstm_use_matrix 0\n"); errors.Join(err, file.Close()) == nil {
			t.client.ConfigFilePath = file.Name()
		}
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
func (t *tesseract) read(glyphs []*glyph, symbols alphabet, settings []typesetting, settled func(glyph int, v verdict) bool) ([]verdict, error) {
	verdicts := make([]verdict, len(glyphs))
	open := make([]int, len(glyphs))
	for i := range open {
		glyphs[i].softness = glyphs[i].measureSoftness()
		glyphs[i].pair = symbols.hasPairs() && glyphs[i].looksLikePair()
		open[i], verdicts[i] = i, verdict{symbols: symbols, softness: glyphs[i].softness}
	}
	for _, setting := range settings {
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
		characters, err := t.recognise(l)
		if err != nil {
			return nil, fmt.Errorf("reading digits with Tesseract: %w", err)
		}
		matched := l.match(characters)
		for _, index := range set {
			n := glyphs[index].characters()
			if slices.Contains(open, index) {
				verdicts[index].add(matched[:n]...)
			}
			matched = matched[n:]
		}
		open = slices.DeleteFunc(open, func(i int) bool { return settled(i, verdicts[i]) })
		slices.Reverse(open) // new neighbours make new mistakes
	}
	return verdicts, nil
}
