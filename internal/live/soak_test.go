//go:build matprofile

package live

import (
	"context"
	"flag"
	"fmt"
	"os"
	"runtime/debug"
	"slices"
	"testing"
	"time"

	"gocv.io/x/gocv"

	"github.com/sudokulens/sudokulens/internal/dev/clip"
)

var soakFrames = flag.Int("frames", 30_000, "the length of the soak")

// residentMegabytes counts native memory too, which Go's statistics miss.
func residentMegabytes(t *testing.T) float64 {
	debug.FreeOSMemory()
	var size, resident int
	statm, err := os.ReadFile("/proc/self/statm")
	if err == nil {
		_, err = fmt.Sscan(string(statm), &size, &resident)
	}
	if err != nil {
		t.Error(err)
	}
	return float64(resident*os.Getpagesize()) / 1e6
}

// TestSoak plays a clip over and over as one recorded run. The clip has more
// puzzles than are remembered, so each is found and read anew every time.
func TestSoak(t *testing.T) {
	const mostGrowth = 10 // megabytes; a leak of 500 bytes a frame comes to that
	const puzzles = 34
	c := film()
	c.Light = true
	for seed := range uint64(puzzles) {
		c.Shots = append(c.Shots, clip.Shot{Frames: 40, Page: clip.Page(seed, nil), Thumb: seed%2 == 0}, clip.Shot{Frames: int(seed % 4 * 6)})
	}
	path, recorder := saved(t, c, "soak.mp4", "mp4v"), mustRecord(t, "out.mp4")

	looped := &Source{Rate: clip.Rate, frames: make(chan Frame)}
	var samples []float64
	go func() {
		defer close(looped.frames)
		for number := 0; number < *soakFrames; {
			source, err := Open(context.Background(), path, quietOptions())
			if looped.err = err; err != nil {
				return
			}
			for frame := range source.frames {
				if number%500 == 0 {
					samples = append(samples, residentMegabytes(t))
				}
				looped.frames <- Frame{Picture: frame.Picture, Number: number, Time: time.Now()}
				if number++; number == *soakFrames {
					break
				}
			}
			source.Close()
		}
	}()
	r := play(t, looped, Options{Recorder: recorder, Show: Hint})
	if closing := recorder.Close(); closing != nil || sharedReader().Close() != nil || len(r.lines(t)) < min(puzzles, *soakFrames/100) {
		t.Fatal(r, closing)
	}

	// The first sixth is left for the caches to fill.
	sixth := len(samples) / 6
	median := func(values []float64) float64 { return slices.Sorted(slices.Values(values))[len(values)/2] }
	early, late := median(samples[sixth:2*sixth]), median(samples[len(samples)-sixth:])
	open := gocv.MatProfile.Count()
	t.Logf("%d frames, %d results: %.1f MB resident early, %.1f MB late, %d Mats open", *soakFrames, len(r.lines(t)), early, late, open)
	if late-early > mostGrowth {
		t.Errorf("memory grew: %.0f", samples)
	}
	if open > 0 {
		_ = gocv.MatProfile.WriteTo(t.Output(), 1)
		t.Fail()
	}
}
