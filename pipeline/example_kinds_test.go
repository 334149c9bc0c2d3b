package pipeline_test

import (
	"context"
	"fmt"
	"log"
	"strings"

	"github.com/sudokulens/sudokulens/pipeline"
	"github.com/sudokulens/sudokulens/solver"
)

// Read every puzzle, of any kind, on every page of a file.
func ExampleEachPage() {
	ctx, path := context.Background(), "../testdata/photo.jpg"
	reader, _ := pipeline.NewReader(pipeline.Options{OCR: pipeline.Net})
	defer reader.Close()
	document, err := reader.Open(ctx, path)
	if err != nil {
		log.Print(err)
		return
	}
	defer document.Close()

	read := func(number int) (pipeline.Contents, error) { return document.Read(ctx, number, pipeline.Hints{}) }
	for page := range pipeline.EachPage(ctx, path, 1, document.Pages(), read) {
		for _, o := range page.Outcomes {
			if o.HasPuzzle() {
				fmt.Println(o.Page, o.Puzzle.Shape.Kind(), o.Status)
			} else {
				fmt.Println(o.Page, o.Message)
			}
		}
	}
	// Output: 1 classic solved
}

// Solve the puzzles of a text, whatever their kind and form.
func ExampleReadText() {
	text := `{"givens": "1..4.4..2..3..2.", "cages": [{"sum": 5, "cells": ["r1c2", "r1c3"]}]}`
	for typed, err := range pipeline.ReadText(strings.NewReader(text)) {
		if err != nil {
			log.Print(err)
			continue
		}
		o := pipeline.Answer(context.Background(), typed.Puzzle)
		fmt.Println(o.Puzzle.Shape.Kind(), o.Status, o.Solution)
	}
	// Output: 4×4 killer solved 1234341221434321
}

// Correct a misread given.
func ExampleOutcome_Corrected() {
	ctx := context.Background()
	givens, _ := solver.ParseDigits(".5..5734.5...4..6....3..5.......6.7.2.......1.1.5.......7..4....4..3...9.5687..2.")
	misread := pipeline.Answer(ctx, solver.Puzzle{Shape: solver.Classic(), Givens: givens})
	corrected, _ := misread.Corrected(ctx, pipeline.Corrections{Givens: map[solver.Coord]uint8{{Row: 0, Column: 1}: 8}})
	fmt.Println(misread.Status, corrected.Status)
	// Output: no_solution solved
}
