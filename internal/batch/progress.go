package batch

import (
	"fmt"
	"io"
	"strings"
	"sync"
	"time"

	"github.com/sudokulens/sudokulens/internal/plural"
	"github.com/sudokulens/sudokulens/internal/report"
	"github.com/sudokulens/sudokulens/internal/terminal"
	"github.com/sudokulens/sudokulens/pipeline"
)

const (
	redrawEvery = 200 * time.Millisecond
	barWidth    = 20 // in columns, which keeps the whole line within 80
	clearLine   = "\r\x1b[K"
)

// progress shows a bar in a terminal, and a line for each file in a log.
type progress struct {
	log io.Writer
	bar bool

	mutex            sync.Mutex
	started          time.Time
	files, filesDone int
	pagesDone        int
	// Work is weighed in bytes, since pages are not counted until a file is open.
	weight, weightDone float64
	credited           map[string]float64 // of the files under way, by name
}

func newProgress(log io.Writer) *progress {
	return &progress{log: log, bar: terminal.CanRedraw(log), credited: map[string]float64{}}
}

// weightOf counts a small file as more than its bytes, as it costs more.
func weightOf(in input) float64 { return float64(in.size) + 200e3 }

// start begins to show the work, until stop is called.
func (p *progress) start(pending []input, unchanged, workers int) (stop func()) {
	p.started, p.files = time.Now(), len(pending)
	for _, in := range pending {
		p.weight += weightOf(in)
	}
	p.say(fmt.Sprintf("Reading %s with %s; %d done before.", plural.Count(p.files, "file"), plural.Count(workers, "worker"), unchanged))
	if !p.bar {
		return func() {}
	}
	ticker, stopping := time.NewTicker(redrawEvery), make(chan struct{})
	var drawing sync.WaitGroup
	drawing.Go(func() {
		for {
			p.mutex.Lock()
			fmt.Fprint(p.log, clearLine+p.line(time.Since(p.started)))
			p.mutex.Unlock()
			select {
			case <-ticker.C:
			case <-stopping:
				fmt.Fprint(p.log, clearLine)
				return
			}
		}
	})
	return func() {
		ticker.Stop()
		close(stopping)
		drawing.Wait()
	}
}

func (p *progress) line(elapsed time.Duration) string {
	share := min(1, p.weightDone/p.weight)
	filled := int(share * barWidth)
	line := fmt.Sprintf("[%s%s] %3d%%  %d/%d files", strings.Repeat("#", filled), strings.Repeat("-", barWidth-filled), int(100*share), p.filesDone, p.files)
	if share == 0 {
		return line
	}
	left := time.Duration(float64(elapsed) * (1 - share) / share).Round(time.Second)
	return fmt.Sprintf("%s  %.1f pages/s  %v left", line, float64(p.pagesDone)/elapsed.Seconds(), left)
}

func (p *progress) say(line string) {
	if p.bar {
		fmt.Fprint(p.log, clearLine)
	}
	fmt.Fprintln(p.log, terminal.Safe(line))
}

func (p *progress) skipped(source, why string) { p.say("skipped " + source + ": " + why) }

func (p *progress) pageDone(in input, pages int) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	share := weightOf(in) / float64(pages)
	p.pagesDone++
	p.weightDone += share
	p.credited[in.name] += share
}

func (p *progress) fileDone(in input, rec *record) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	p.filesDone++
	p.weightDone += weightOf(in) - p.credited[in.name]
	delete(p.credited, in.name)
	if !p.bar {
		var totals Totals
		totals.add(rec)
		p.say(fmt.Sprintf("[%d/%d] %s: %s", p.filesDone, p.files, in.source, totals.outcomes()))
	}
	for _, result := range rec.Results {
		if result.Status == pipeline.Error {
			result.Source = in.source
			p.say("sudokulens: " + report.Place(result.Outcome()) + ": " + result.Message)
		}
	}
}
