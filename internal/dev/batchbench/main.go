// Command batchbench measures the rate and the memory of "sudokulens batch",
// on Linux.
package main

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"time"
)

var (
	binary = flag.String("binary", "bin/sudokulens", "the program to measure")
	page   = flag.String("page", "", "a scanned page, as a JPEG")
	tiff   = flag.String("tiff", "", "a TIFF of scanned pages (optional)")
	pdf    = flag.String("pdf", "", "a PDF whose first page is a scan (optional)")
	small  = flag.String("small", "testdata/photo.jpg", "a small picture, for the runs of many files")
	scale  = flag.Float64("scale", 1, "multiplies the number of files and pages")
)

// trial is a batch over copies of a file, or of the first page of a PDF.
type trial struct {
	file            string
	copies, workers int
}

func main() {
	flag.Parse()
	if err := run(); err != nil {
		fmt.Fprintln(os.Stderr, "batchbench:", err)
		os.Exit(1)
	}
}

func run() error {
	if *page == "" {
		return errors.New("name a scanned page: make bench-batch PAGE=FILE")
	}
	fmt.Printf("%-18s %6s %8s %8s %11s %11s %10s\n", "input", "pages", "workers", "pages/s", "CPU s/page", "largest MB", "parent MB")
	// The two runs that are compared take turns, since a machine's speed drifts.
	one, two := trial{*page, 100, 1}, trial{*page, 100, 2}
	rates := map[trial]float64{}
	for _, t := range []trial{one, two, two, one, {*tiff, 10, 1}, {*pdf, 10, 2}, {*pdf, 100, 2}, {*small, 200, 2}, {*small, 2000, 2}} {
		if t.file == "" {
			continue
		}
		scaled := t
		scaled.copies = max(1, int(float64(t.copies)**scale))
		rate, err := scaled.measure()
		if err != nil {
			return fmt.Errorf("%s: %w", t.file, err)
		}
		rates[t] += rate
	}
	fmt.Printf("two workers give %.2f times the rate of one\n", rates[two]/rates[one])
	return nil
}

// measure prints a line of the table, and returns the pages a second.
func (t trial) measure() (float64, error) {
	folder, err := os.MkdirTemp("", "batchbench")
	if err != nil {
		return 0, err
	}
	defer os.RemoveAll(folder)
	if err := t.prepare(folder); err != nil {
		return 0, err
	}
	var log strings.Builder
	command := exec.Command(*binary, "batch", folder, "--out", filepath.Join(folder, "out"), "--workers", strconv.Itoa(t.workers))
	command.Stderr = &log
	started := time.Now()
	if err := command.Start(); err != nil {
		return 0, err
	}
	parent := make(chan int)
	go func() { parent <- peakOf(command.Process.Pid) }()
	err = command.Wait()
	wall, state := time.Since(started), command.ProcessState
	pages := pagesIn(log.String())
	if state.ExitCode() > 1 || pages == 0 {
		return 0, fmt.Errorf("%w: %s", err, log.String())
	}
	// The usage covers the workers and their own children too.
	largest := state.SysUsage().(*syscall.Rusage).Maxrss
	fmt.Printf("%-18s %6.0f %8d %8.2f %11.3f %11d %10d\n", filepath.Base(t.file), pages, t.workers, pages/wall.Seconds(),
		(state.UserTime()+state.SystemTime()).Seconds()/pages, largest*1024/1e6, <-parent*1024/1e6)
	return pages / wall.Seconds(), nil
}

func (t trial) prepare(folder string) error {
	data, err := os.ReadFile(t.file)
	if err != nil {
		return err
	}
	join := []string{"--empty", "--pages"}
	for i := range t.copies {
		path := filepath.Join(folder, fmt.Sprintf("%04d%s", i, filepath.Ext(t.file)))
		if err := os.WriteFile(path, data, 0o666); err != nil {
			return err
		}
		if t.file == *pdf { // from separate files, so that the pages share no picture
			join = append(join, path, "1")
			defer os.Remove(path)
		}
	}
	if t.file != *pdf {
		return nil
	}
	return exec.Command("qpdf", append(join, "--", filepath.Join(folder, "joined.pdf"))...).Run()
}

// pagesIn finds the count in the summary's "40 files, 40 pages".
func pagesIn(log string) (pages float64) {
	for line := range strings.Lines(log) {
		var files int
		var word string
		_, _ = fmt.Sscanf(line, "%d %s %f page", &files, &word, &pages) // other lines do not match
	}
	return pages
}

// peakOf watches a process until it ends, and returns its peak memory in KiB.
func peakOf(pid int) (peak int) {
	for ; ; time.Sleep(20 * time.Millisecond) {
		status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", pid))
		_, rest, alive := strings.Cut(string(status), "VmHWM:")
		if !alive {
			return peak
		}
		_, _ = fmt.Sscan(rest, &peak)
	}
}
