package live

import (
	"math"
	"syscall"
	"testing"
	"time"

	"github.com/sudokulens/sudokulens/internal/dev/clip"
	"github.com/sudokulens/sudokulens/internal/dev/synth"
	"github.com/sudokulens/sudokulens/vision"
)

func cpuTime() time.Duration {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage)
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

// BenchmarkFile plays ten seconds of 1280×720 H.264: decoding, searching,
// reading, following and drawing, without a window or a recording.
func BenchmarkFile(b *testing.B) {
	const frames = 10 * clip.Rate
	lookalike := synth.Generate(synth.Negative, 1, synth.Options{Cell: 48})
	// A clip places a page by its grid, so the whole page stands in for one.
	width, height := float64(lookalike.Picture.Width), float64(lookalike.Picture.Height)
	lookalike.Grids = []synth.Grid{{Mesh: vision.FlatMesh([4]vision.Point{{}, {X: width}, {X: width, Y: height}, {Y: height}})}}
	for _, test := range []struct {
		name string
		shot clip.Shot
	}{
		{"puzzle", clip.Shot{Frames: frames, Page: clip.Page(1, nil), Thumb: true}},
		{"nothing", clip.Shot{Frames: frames}},
		{"lookalike", clip.Shot{Frames: frames, Page: &lookalike}},
	} {
		b.Run(test.name, func(b *testing.B) {
			path := saved(b, &clip.Clip{Width: 1280, Height: 720, Pace: 1, Shots: []clip.Shot{test.shot}}, "clip.mp4", "avc1")
			if reader, err := sharedReader(); err != nil || reader.Warm() != nil {
				b.Fatal("the reader does not start")
			}
			began := cpuTime()
			for b.Loop() {
				if _, err := results(b, mustOpen(b, path, quietOptions()), nil); err != nil {
					b.Fatal(err)
				}
			}
			b.ReportMetric(float64(b.N*frames)/b.Elapsed().Seconds(), "frames/s")
			b.ReportMetric((cpuTime()-began).Seconds()*1000/float64(b.N*frames), "cpu-ms/frame")
		})
	}
}

// BenchmarkPresence reports no speed, but how well the overlay holds on clips of
// every kind. In each, one puzzle gives way to another between two frames.
func BenchmarkPresence(b *testing.B) {
	// The thresholds were set on clips with seeds below firstSeed.
	const clips, firstSeed = 24, 2000
	var all viewing
	for b.Loop() {
		for seed := range uint64(clips) {
			page := func(seed uint64) *synth.Scene {
				return new(synth.Generate(synth.Flat, firstSeed+seed, synth.Options{Cell: 52, Level: synth.Ordinary}))
			}
			v := watch(b, &clip.Clip{
				Width: 1280, Height: 720, Pace: float64(1 + seed%3), Turn: float64(seed/6) * math.Pi / 2,
				Light: seed%2 == 0, Defocus: seed%4 < 2, Mirrored: seed%5 == 0,
				Shots: []clip.Shot{{Frames: 4}, {Frames: 60, Page: page(seed), Thumb: true}, {Frames: 36, Page: page(seed + clips)}, {Frames: 2}},
			})
			if v.present < v.due || v.wrong+v.misplaced > 0 || len(v.news) != 2 {
				b.Logf("clip %d: %d results, present in %d of %d, %d wrong, %d misplaced, settled in %d", seed, len(v.news), v.present, v.due, v.wrong, v.misplaced, v.slowest)
			}
			all.due, all.present, all.wrong, all.misplaced = all.due+v.due, all.present+v.present, all.wrong+v.wrong, all.misplaced+v.misplaced
			all.worst, all.slowest = max(all.worst, v.worst), max(all.slowest, v.slowest)
		}
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(100*float64(all.present)/float64(all.due), "%present")
	b.ReportMetric(float64(all.wrong), "wrong-frames")
	b.ReportMetric(float64(all.misplaced), "misplaced-frames")
	b.ReportMetric(all.worst, "worst-cells-off")
	b.ReportMetric(float64(all.slowest), "most-frames-to-settle")
}
