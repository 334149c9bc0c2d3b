package main

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/sudokulens/sudokulens/internal/dev/corpus"
	"github.com/sudokulens/sudokulens/internal/patch"
	"github.com/sudokulens/sudokulens/internal/picture"
	"github.com/sudokulens/sudokulens/internal/refusal"
	"github.com/sudokulens/sudokulens/solver"
	"github.com/sudokulens/sudokulens/vision"
)

// leastAgreement is the share of a label's digits that the network must find in
// place before a grid is believed to be the labelled one, well cut and upright.
const leastAgreement = 0.7

// sample is a labelled puzzle that was found in its picture.
type sample struct {
	label   corpus.Label
	puzzle  corpus.Puzzle
	mesh    vision.Mesh
	reading *reading
}

// cutCorpus writes the cells of a labelled folder: of its held-out puzzles, or
// of the others.
func cutCorpus(out *writer, dir string, sets []string, networkPath string, heldOut bool, cuts int) error {
	labels, err := corpus.Load(dir, sets)
	if err != nil {
		return err
	}
	net, err := loadNetwork(networkPath)
	if err != nil {
		return err
	}
	defer net.Close()
	var samples []sample
	for _, label := range labels {
		if label.HeldOut() != heldOut {
			continue
		}
		picture, err := loadPicture(dir, label)
		if err != nil {
			return err
		}
		grids := vision.Find(picture, vision.Options{}).Grids
		for _, puzzle := range label.Puzzles {
			s, agreement := locate(net, picture, grids, puzzle)
			if s.label = label; agreement < leastAgreement {
				fmt.Fprintf(os.Stderr, "left out %s: %.0f%% of its digits found\n", label.File, 100*agreement)
				continue
			}
			samples = append(samples, s)
		}
	}
	for _, s := range samples {
		picture, err := loadPicture(dir, s.label) // again, as a corpus need not fit in memory
		if err != nil {
			return err
		}
		truths := s.truths(samples)
		for range cuts {
			out.grid(picture, s.mesh, truths)
		}
	}
	fmt.Fprintf(os.Stderr, "cut %d grids\n", len(samples))
	return nil
}

// loadPicture returns the first page of a labelled file.
func loadPicture(dir string, label corpus.Label) (*vision.Picture, error) {
	path := filepath.Join(dir, label.File)
	file, err := picture.Open(context.Background(), path, refusal.Limits{})
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	defer file.Close()
	page, err := file.Page(context.Background(), 1)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return page.Picture, nil
}

// locate returns the grid and the turn that agree best with a label.
func locate(net *network, picture *vision.Picture, grids []vision.Grid, puzzle corpus.Puzzle) (best sample, agreement float64) {
	digits := puzzle.Digits()
	for _, grid := range grids {
		for turn := range 8 {
			mesh := grid.Mesh.Turned(turn%4, turn >= 4)
			r, found := net.read(patch.Cut(picture, mesh.Lattice(), 1).Patches), 0
			for cell, digit := range digits {
				if digit != 0 && r.class(cell) == int(digit) {
					found++
				}
			}
			if share := float64(found) / float64(digits.Filled()); share > agreement {
				best, agreement = sample{puzzle: puzzle, mesh: mesh, reading: r}, share
			}
			if agreement >= leastAgreement {
				return best, agreement
			}
		}
	}
	return best, agreement
}

func (s sample) truths(all []sample) *[81]truth {
	var truths [81]truth
	var pen [81]byte
	source := byte(fromRealPrint)
	switch {
	case s.label.EntriesUnknown():
		source, pen = fromRealUnsplit, splitByModel(solver.Grid(s.puzzle.Solution), all)
	case s.puzzle.Entries.Filled() > 0:
		source = fromRealEntries
		for cell, entry := range s.puzzle.Entries {
			pen[cell] = flagByte(entry != 0)
		}
	}
	for cell, digit := range s.puzzle.Digits() {
		truths[cell] = truth{class: digit, pen: pen[cell], source: source}
		if digit == 0 && (source == fromRealUnsplit || slices.Contains(s.label.Tags, "pencilmarks")) {
			truths[cell].class = noDigit
		}
	}
	return &truths
}
