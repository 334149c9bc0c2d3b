package main

import (
	"bufio"
	"bytes"
	"math/rand/v2"
	"testing"

	"github.com/sudokulens/sudokulens/internal/dev/corpus"
	"github.com/sudokulens/sudokulens/internal/dev/synth"
	"github.com/sudokulens/sudokulens/internal/patch"
	"github.com/sudokulens/sudokulens/solver"
	"github.com/sudokulens/sudokulens/vision"
)

const shipped = "../../cells.onnx"

func shippedNetwork(t *testing.T) *network {
	t.Helper()
	net, err := loadNetwork(shipped)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = net.Close() })
	return net
}

// The Go fonts, in which these pictures are set, are not trained on.
func TestShippedWeightsKeepTheirContract(t *testing.T) {
	const turnedOutput, damagedOutput = 12, 13
	net := shippedNetwork(t)
	shares := map[string]corpus.Share{}
	count := func(what string, right bool) {
		shares[what] = corpus.Share{Part: shares[what].Part + int(flagByte(right)), Whole: shares[what].Whole + 1}
	}
	for seed := range uint64(18) {
		kind := []synth.Kind{synth.Photo, synth.Screenshot, synth.Handwritten}[seed%3]
		scene := synth.Generate(kind, seed, synth.Options{Level: synth.Ordinary, Damage: 4})
		g := scene.Grids[0]
		patches := patch.Cut(scene.Picture, g.Mesh.Lattice(), 1).Patches
		upright := net.read(patches)
		for cell := range patches {
			patches[cell] = patches[cell].Turned(1, false)
		}
		turned := net.read(patches)
		for cell, logits := range upright {
			if g.Damaged[cell] {
				count("damaged", logits[damagedOutput] > 0)
				continue
			}
			digit := int(g.Givens[cell] + g.Entries[cell])
			count("whole", logits[damagedOutput] < 0)
			count("digit", upright.class(cell)%notesOnly == digit)
			if digit != 0 {
				count("pen", (logits[penOutput] > 0) == (g.Pen && g.Entries[cell] != 0))
				count("turn", logits[turnedOutput] < 0 && turned[cell][turnedOutput] > 0 && turned.class(cell)%notesOnly != 0)
			}
		}
	}
	for what, floor := range map[string]float64{"digit": 98, "whole": 98, "pen": 95, "turn": 93, "damaged": 70} {
		if shares[what].Under(floor) {
			t.Errorf("%s: %s right, want %g%%", what, shares[what], floor)
		}
	}
}

func TestLocateTurnsAGridUprightAndDoubtsAWrongLabel(t *testing.T) {
	net, scene := shippedNetwork(t), synth.Generate(synth.Photo, 1, synth.Options{})
	g := scene.Grids[0]
	found := []vision.Grid{{Mesh: g.Mesh.Turned(3, true)}}
	if s, agreement := locate(net, scene.Picture, found, corpus.Puzzle{Record: solver.Record{Givens: g.Givens[:]}}); agreement < leastAgreement || s.mesh != g.Mesh {
		t.Errorf("agreement %.2f at corners %v, want %v", agreement, s.mesh.Corners(), g.Mesh.Corners())
	}
	if _, agreement := locate(net, scene.Picture, found, corpus.Puzzle{Record: solver.Record{Givens: g.Solution[:]}}); agreement >= leastAgreement {
		t.Errorf("agreement %.2f with another grid's label", agreement)
	}
}

func TestSplitByModel(t *testing.T) {
	g := synth.Generate(synth.Flat, 1, synth.Options{}).Grids[0]
	photo := func(printed, written float32) sample {
		s := sample{puzzle: corpus.Puzzle{Record: solver.Record{Givens: g.Solution[:]}, Solution: g.Solution[:]}, reading: &reading{}}
		for cell, given := range g.Givens {
			if s.reading[cell][penOutput] = written; given != 0 {
				s.reading[cell][penOutput] = printed
			}
		}
		return s
	}
	allPen := photo(1, 1)
	alone, outvoted := splitByModel(g.Solution, []sample{allPen}), splitByModel(g.Solution, []sample{allPen, photo(-9, 9)})
	for cell, given := range g.Givens {
		if alone[cell] != unknown || outvoted[cell] != flagByte(given == 0) {
			t.Fatalf("cell %d, given %d: %d with no print left, and %d when outvoted", cell, given, alone[cell], outvoted[cell])
		}
	}
}

func TestEachPuzzleFallsOnOneSide(t *testing.T) {
	const dir, record = "../../../testdata", patch.Side*patch.Side + 4
	labels, err := corpus.Load(dir, nil)
	if err != nil {
		t.Fatal(err)
	}
	for _, heldOut := range []bool{false, true} {
		var file bytes.Buffer
		out := &writer{Writer: bufio.NewWriter(&file), Rand: rand.New(rand.NewPCG(1, 0)), exact: true}
		if err := cutCorpus(out, dir, nil, shipped, heldOut, 1); err != nil || out.Flush() != nil {
			t.Fatal(err)
		}
		var want, got []byte
		for _, label := range labels {
			for _, puzzle := range label.Puzzles {
				if digits := puzzle.Digits(); label.HeldOut() == heldOut {
					want = append(want, digits...)
				}
			}
		}
		for file.Len() > 0 {
			got = append(got, file.Next(record)[record-4]%noDigit)
		}
		if !bytes.Equal(got, want) {
			t.Errorf("held out %t: the labels of %d cells differ from the %d wanted", heldOut, len(got), len(want))
		}
	}
}
