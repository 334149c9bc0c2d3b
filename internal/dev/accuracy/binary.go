package main

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/sudokulens/sudokulens/internal/dev/corpus"
)

const (
	filesPerRun = 200 // keeps the command line short
	timePerFile = time.Minute
)

// orderlyExits are the statuses of a run that came to its end: all solved, some
// not, and some unreadable.
var orderlyExits = []int{0, 1, 65}

var clipExtensions = []string{".mp4", ".mov", ".webm", ".mkv", ".avi"}

// readAll returns the binary's result lines for each labelled file, by path.
func readAll(binary, ocr, dir string, labels []corpus.Label) (map[string][]corpus.Reading, error) {
	if _, err := exec.LookPath(binary); err != nil {
		return nil, err
	}
	command := func(words ...string) []string {
		if ocr == "" {
			return words
		}
		return slices.Insert(words, 1, "--ocr", ocr)
	}
	lines := map[string][]corpus.Reading{}
	var stills []string
	for _, label := range labels {
		path := filepath.Join(dir, label.File)
		if _, err := os.Stat(path); err != nil {
			return nil, err
		}
		if slices.Contains(clipExtensions, strings.ToLower(filepath.Ext(path))) {
			lines[path] = call(binary, command("webcam", "--json", "--no-window", "--source"), path)
		} else {
			stills = append(stills, path)
		}
	}
	solve := command("solve", "--json", "--")
	for paths := range slices.Chunk(stills, filesPerRun) {
		for _, line := range call(binary, solve, paths...) {
			lines[line.Source] = append(lines[line.Source], line)
		}
		for _, path := range paths {
			if lines[path] == nil { // one by one, so that a crash costs one file
				lines[path] = call(binary, solve, path)
			}
		}
	}
	return lines, nil
}

// call returns the lines of one run, or none if it crashed or hung.
func call(binary string, args []string, paths ...string) (lines []corpus.Reading) {
	ctx, cancel := context.WithTimeout(context.Background(), timePerFile*time.Duration(len(paths)))
	defer cancel()
	output, err := exec.CommandContext(ctx, binary, slices.Concat(args, paths)...).Output()
	if exit := (*exec.ExitError)(nil); errors.As(err, &exit) && !slices.Contains(orderlyExits, exit.ExitCode()) {
		if len(paths) == 1 {
			_, _ = os.Stderr.Write(exit.Stderr) // the reason is a courtesy
		}
		return nil
	}
	for decoder := json.NewDecoder(bytes.NewReader(output)); decoder.More(); {
		var line corpus.Reading
		if decoder.Decode(&line) != nil {
			return nil
		}
		lines = append(lines, line)
	}
	return lines
}
