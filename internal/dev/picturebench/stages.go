package main

import (
	"context"
	"fmt"
	"time"

	"gocv.io/x/gocv"

	"github.com/sudokulens/sudokulens/internal/picture"
	"github.com/sudokulens/sudokulens/internal/refusal"
	"github.com/sudokulens/sudokulens/ocr"
	"github.com/sudokulens/sudokulens/pipeline"
	"github.com/sudokulens/sudokulens/vision"
)

// plainDecoding returns the milliseconds that OpenCV takes to decode a photo.
func plainDecoding(photos []string) float64 {
	start := time.Now()
	for _, photo := range photos {
		mat := gocv.IMRead(photo, gocv.IMReadColor)
		_ = mat.Close()
	}
	return milliseconds(time.Since(start)) / float64(len(photos))
}

// stopwatch adds up the time of each stage, and keeps the first error.
type stopwatch struct {
	total map[string]float64
	err   error
}

func (s *stopwatch) time(stage string, work func() error) {
	if s.err == nil {
		start := time.Now()
		s.err = work()
		s.total[stage] += milliseconds(time.Since(start))
	}
}

// printStages runs each stage by itself on the first grid of each photo.
func printStages(photos []string) error {
	net, both := ocr.NewReader(ocr.Options{NetOnly: true}), ocr.NewReader(ocr.Options{})
	defer net.Close()
	defer both.Close()
	reader, err := pipeline.NewReader(pipeline.Options{OCR: pipeline.Net})
	if err != nil {
		return err
	}
	defer reader.Close()
	s := stopwatch{total: map[string]float64{}}
	for _, warm := range []func() error{net.Warm, both.Warm, reader.Warm} {
		s.time("start-up", warm)
	}
	for _, photo := range photos {
		var img *vision.Picture
		var grids []vision.Grid
		var reading *ocr.Reading
		var observation *pipeline.Observation
		var result pipeline.Result
		s.time("decode", func() (err error) { img, err = firstPage(photo); return err })
		s.time("find", func() error { grids = vision.Find(img, vision.Options{}).Grids; return nil })
		if s.err != nil || len(grids) == 0 {
			continue
		}
		s.time("network", func() (err error) { reading, err = net.Glance(img, grids[0].Mesh); return err })
		s.time("looks", func() error { return net.Study(img, new(*reading)) })
		s.time("Tesseract", func() error { return both.Study(img, reading) })
		s.time("again", func() (err error) { observation, err = reader.Observe(img, grids[0].Mesh); return err })
		s.time("rules", func() error { result = observation.Result(); return nil })
		s.time("draw", func() error { img = pipeline.Draw(img, []pipeline.Result{result}); return nil })
		s.time("encode", func() (err error) { _, err = picture.Encode(img, picture.JPEG); return err })
	}
	s.total["Tesseract"] -= s.total["looks"] // Study does both
	fmt.Print("stages, in ms:")
	for _, stage := range []string{"decode", "find", "network", "looks", "Tesseract", "rules", "draw", "encode"} {
		fmt.Printf("  %s %.1f", stage, s.total[stage]/float64(len(photos)))
	}
	fmt.Println()
	return s.err
}

func firstPage(path string) (*vision.Picture, error) {
	file, err := picture.Open(context.Background(), path, refusal.Limits{})
	if err != nil {
		return nil, err
	}
	defer file.Close()
	page, err := file.Page(context.Background(), 1)
	return page.Picture, err
}
