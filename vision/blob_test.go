package vision

import (
	"image"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestBlobsMatchFloodFill(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for range 50 {
		mask := newPlane(1+random.IntN(30), 1+random.IntN(30), 1)
		for i := range mask.pix {
			mask.pix[i] = byte(255 * random.IntN(2))
		}
		got := len(slices.Collect(new(blobs).find(mask, 0, mostRuns)))
		var fill func(x, y int) bool
		fill = func(x, y int) bool {
			if x < 0 || y < 0 || x >= mask.width || y >= mask.height || mask.pix[y*mask.width+x] != 0 {
				return false
			}
			mask.pix[y*mask.width+x] = 255
			_, _, _, _ = fill(x-1, y), fill(x+1, y), fill(x, y-1), fill(x, y+1)
			return true
		}
		want := 0
		for i := range mask.pix {
			if fill(i%mask.width, i/mask.width) {
				want++
			}
		}
		if got != want {
			t.Fatalf("%d blobs, want %d", got, want)
		}
	}
}

func TestBandsGiveEachBlobOnceInBoundedMemory(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	mask := newPlane(100, 2000, 1)
	for i := range mask.pix {
		mask.pix[i] = byte(255 * min(random.IntN(3), 1)) // too sparse for a tall blob
	}
	boxes := func(b *blobs, budget int) map[image.Rectangle]int {
		seen := map[image.Rectangle]int{}
		for found := range b.find(mask, 0, budget) {
			seen[found.box]++
		}
		return seen
	}
	var whole, banded blobs
	if got, want := boxes(&banded, 4000), boxes(&whole, mostRuns); !maps.Equal(got, want) {
		t.Errorf("%d boxes in bands, and %d at once", len(got), len(want))
	}
	if cap(banded.runs) > len(whole.runs)/5 {
		t.Errorf("bands took room for %d of %d runs", cap(banded.runs), len(whole.runs))
	}
}
