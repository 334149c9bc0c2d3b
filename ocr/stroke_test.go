package ocr

import (
	"math/rand/v2"
	"testing"
)

func TestStrokesMatchAPlainFloodFill(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 200 {
		var inked mask
		density := 0.2 + 0.5*random.Float64()
		for i := range side * side {
			if random.Float64() < density {
				inked[i/side] |= 1 << (i % side)
			}
		}
		strokes := (&glyph{grey: new([side * side]byte)}).findStrokes(inked)
		var fill func(x, y int, into *mask)
		fill = func(x, y int, into *mask) {
			if x >= 0 && y >= 0 && y < side && inked[y]>>x&1 == 1 {
				inked[y], into[y] = inked[y]&^(1<<x), into[y]|1<<x
				for i := range 9 {
					fill(x+i%3-1, y+i/3-1, into)
				}
			}
		}
		for i := range side * side {
			var want mask
			if fill(i%side, i/side, &want); want == (mask{}) {
				continue
			}
			if len(strokes) == 0 || strokes[0].pixels != want {
				t.Fatalf("the stroke from pixel %d is missing or different", i)
			}
			strokes = strokes[1:]
		}
		if len(strokes) > 0 {
			t.Fatalf("%d strokes too many", len(strokes))
		}
	}
}
