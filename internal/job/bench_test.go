package job

import (
	"strings"
	"testing"
)

// BenchmarkLongText is for profiling what a typed puzzle costs beside its solving.
func BenchmarkLongText(b *testing.B) {
	text := strings.Repeat(typedPuzzle+"\n", 10_000)
	b.ReportAllocs()
	for b.Loop() {
		for _, err := range (&Input{Text: strings.NewReader(text)}).Pages(b.Context(), Request{}) {
			if err != nil {
				b.Fatal(err)
			}
		}
	}
}
