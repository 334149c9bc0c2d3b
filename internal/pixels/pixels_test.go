package pixels

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func noise(random *rand.Rand, channels int) *Image {
	m := &Image{Width: 2 + random.IntN(90), Height: 2 + random.IntN(90)}
	m.Pix = make([]byte, channels*m.Width*m.Height)
	for i := range m.Pix {
		m.Pix[i] = byte(random.Uint32())
	}
	return m
}

// anyPath is mostly inside the image, often across its edge, and now and then absurd.
func anyPath(random *rand.Rand, m *Image) Path {
	absurd := []float64{math.NaN(), math.Inf(1), -1e30, 1e5, -40000, 16383, 511.9}
	pick := func(usual float64) float64 {
		if random.IntN(50) == 0 {
			return absurd[random.IntN(len(absurd))]
		}
		return usual
	}
	place := func(side int) float64 { return pick(random.Float64()*float64(side+4) - 2) }
	return Along(place(m.Width), place(m.Height), pick(random.NormFloat64()/2), pick(random.NormFloat64()/2))
}

func TestKernelsGiveThePortableBits(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 300 {
		grey, colour := noise(random, 1), noise(random, 3)
		for range 20 {
			var got, want Profile
			length, n := random.IntN(45), 1+random.IntN(16)
			sums, plainSums := make([]Sum, length), make([]Sum, length)
			for range n {
				path := anyPath(random, grey)
				grey.AddGrey(&got, path)
				grey.addGreyPortable(&want, path)
				path = anyPath(random, colour)
				colour.AddColour(sums, path)
				colour.addColourPortable(plainSums, path)
			}
			if got != want || !slices.Equal(sums, plainSums) {
				t.Fatalf("sums differ:\n%v\n%v\n%x\n%x", got, want, sums, plainSums)
			}
			row, plainRow := make([]byte, 3*length+4), make([]byte, 3*length+4)
			Average(row, sums, n)
			averagePortable(plainRow, sums, Sum((one+n/2)/n))
			if !slices.Equal(row, plainRow) {
				t.Fatalf("averages of %d differ:\n%v\n%v", n, row, plainRow)
			}
		}
	}
}

func TestGreyRunsEvenlyBetweenPixelsAndStopsAtTheEdge(t *testing.T) {
	m := &Image{Pix: []byte{0, 100, 100, 200}, Width: 2, Height: 2}
	var sums Profile
	m.AddGrey(&sums, Along(0, 0, 1.0/16, 1.0/16))
	for i, sum := range sums {
		want := 200 * min(max(float64(i)/16-0.5, 0), 1)
		if got := float64(sum) / 256; math.Abs(got-want) > 1 {
			t.Errorf("sample %d is %.1f, want %.1f", i, got, want)
		}
	}
}

func TestToGreyGivesThePortableBits(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for range 50 {
		m := noise(random, 3)
		got, want := make([]byte, m.Width*m.Height), make([]byte, m.Width*m.Height)
		ToGrey(got, m.Pix)
		toGreyPortable(want, m.Pix)
		if !slices.Equal(got, want) {
			t.Fatalf("%d pixels differ:\n%v\n%v", len(got), got, want)
		}
	}
}
