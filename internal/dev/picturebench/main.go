// Command picturebench measures how fast pictures are read, against one plain
// pass of the tesseract program over the same photos.
package main

import (
	"errors"
	"flag"
	"fmt"
	"image"
	_ "image/jpeg"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"time"
)

var (
	binary = flag.String("binary", "bin/sudokulens", "the program to measure")
	small  = flag.String("small", "", "a folder of JPEG photos, of which those of 640×480 are used")
	large  = flag.String("large", "", "a folder of full-size JPEG photos (optional)")
	rounds = flag.Int("rounds", 5, "how often to measure; the median is reported")
)

func main() {
	flag.Parse()
	if err := run(); err != nil {
		fmt.Fprintln(os.Stderr, "picturebench:", err)
		os.Exit(1)
	}
}

func run() error {
	photos := photosIn(*small, func(c image.Config) bool { return c.Width*c.Height == 640*480 })
	if len(photos) < 2 {
		return errors.New("name a folder with several photos of 640×480: make bench-pictures PHOTOS=DIR")
	}
	scratch, err := os.MkdirTemp("", "picturebench")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	list := filepath.Join(scratch, "list.txt")
	if err := os.WriteFile(list, []byte(strings.Join(photos, "\n")), 0o600); err != nil {
		return err
	}

	var yardstick, both, net, cold []float64
	var m meter
	for range *rounds {
		yardstick = append(yardstick, m.run("env", "OMP_THREAD_LIMIT=1", "tesseract", list, "-", "--psm", "6").cpu/float64(len(photos)))
		// A pass of a second or two varies by a fifth on a shared machine.
		net, both = append(net, m.warm(slices.Repeat(photos, 6), "net")), append(both, m.warm(slices.Repeat(photos, 2), "both"))
		for _, photo := range photos[:min(len(photos), 15)] {
			cold = append(cold, m.run(*binary, "solve", photo, "-o", filepath.Join(scratch, "solved.jpg")).wall)
		}
	}
	if m.err != nil {
		return m.err
	}
	unit := median(yardstick)
	fmt.Printf("yardstick: %.0f ms of CPU a photo, over %d photos\n", unit, len(photos))
	fmt.Printf("default reader, warm:  %5.1f ms  %.3f yardsticks\n", median(both), median(both)/unit)
	fmt.Printf("--ocr net, warm:       %5.1f ms  %.3f yardsticks\n", median(net), median(net)/unit)
	fmt.Printf("cold start to overlay: %5.0f ms  %.2f yardsticks of wall time\n", median(cold), median(cold)/unit)
	if err := printStages(photos); err != nil {
		return err
	}
	return measureLarge(photosIn(*large, func(image.Config) bool { return true }))
}

func measureLarge(photos []string) error {
	if len(photos) == 0 {
		return nil
	}
	var m meter
	var decoding, reading []float64
	peak := 0.0
	for range *rounds {
		decoding, reading = append(decoding, plainDecoding(photos)), append(reading, m.warm(slices.Repeat(photos, 4), "both"))
	}
	for _, photo := range photos {
		peak = max(peak, m.run(*binary, "solve", photo).megabytes)
	}
	fmt.Printf("\nfull-size photo, warm: %5.0f ms  %.1f times its decoding (%.0f ms), %.0f MB at most\n",
		median(reading), median(reading)/median(decoding), median(decoding), peak)
	return errors.Join(m.err, printStages(photos))
}

func photosIn(folder string, wanted func(image.Config) bool) []string {
	if folder == "" {
		return nil
	}
	paths, _ := filepath.Glob(filepath.Join(folder, "*.jpg")) // fails only for a bad pattern, which finds none
	return slices.DeleteFunc(paths, func(path string) bool {
		file, err := os.Open(path)
		if err != nil {
			return true
		}
		defer file.Close()
		config, _, err := image.DecodeConfig(file)
		return err != nil || !wanted(config)
	})
}

// cost is what a process took, with times in milliseconds.
type cost struct{ cpu, wall, megabytes float64 }

// meter runs programs, and keeps the first error.
type meter struct{ err error }

func (m *meter) run(program string, args ...string) cost {
	command, start := exec.Command(program, args...), time.Now()
	// Status 1 only says that a puzzle was not solved.
	if err := command.Run(); err != nil && (program != *binary || command.ProcessState.ExitCode() != 1) {
		m.err = errors.Join(m.err, fmt.Errorf("%s %s: %w", program, args[0], err))
		return cost{}
	}
	c := cost{wall: milliseconds(time.Since(start)), cpu: milliseconds(command.ProcessState.UserTime() + command.ProcessState.SystemTime())}
	if usage, ok := command.ProcessState.SysUsage().(*syscall.Rusage); ok {
		c.megabytes = float64(usage.Maxrss) / 1024
	}
	return c
}

// warm returns the CPU time for a photo. A run on the first alone takes the
// start-up out.
func (m *meter) warm(photos []string, reader string) float64 {
	solve := []string{"solve", "--json", "--ocr", reader, photos[0]}
	return (m.run(*binary, append(solve, photos...)...).cpu - m.run(*binary, solve...).cpu) / float64(len(photos))
}

func milliseconds(d time.Duration) float64 { return d.Seconds() * 1000 }

func median(values []float64) float64 { return slices.Sorted(slices.Values(values))[len(values)/2] }
