package solver_test

import (
	"context"
	"encoding/json"
	"fmt"
	"log"

	"github.com/sudokulens/sudokulens/solver"
)

// A 4×4 jigsaw: each letter is a region.
func ExampleShape_Solve() {
	shape, err := solver.NewShape(solver.Layout{Size: 4, Regions: "aaab" + "cabb" + "ccdb" + "cddd"})
	if err != nil {
		log.Fatal(err)
	}
	givens, _ := solver.ParseDigits("12.." + "2..." + "3..." + "....")
	solution, count, err := shape.Solve(context.Background(), givens, 2)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(shape.Kind(), count, solution)
	// Output: 4×4 jigsaw 1 1234241331424321
}

func ExampleNewShape() {
	shape, _ := solver.NewShape(solver.Layout{Rules: []solver.Rule{solver.Samurai, solver.Diagonals}})
	fmt.Println(shape.Kind(), shape.Side(), shape.Cells())

	_, err := solver.NewShape(solver.Layout{Cages: []solver.Cage{
		{Sum: 18, Cells: []solver.Coord{{Row: 0, Column: 0}, {Row: 0, Column: 1}}},
	}})
	fmt.Println(err)
	// Output:
	// samurai X 21 369
	// the cage of 18 at r1c1 has a sum that no digits make: 2 cells can hold 3 to 17
}

func ExampleShape_Conflicts() {
	shape, _ := solver.NewShape(solver.Layout{Size: 4, Rules: []solver.Rule{solver.Diagonals}})
	digits, _ := solver.ParseDigits("1..." + "...." + "...." + "...1")
	for _, cell := range shape.Conflicts(digits) {
		fmt.Println(shape.Coord(cell))
	}
	// Output:
	// r1c1
	// r4c4
}

// A result line of the command is a record, and so a puzzle.
func ExampleFromRecords() {
	line := `{"size": 4, "givens": ".........1..2...", "cages": [
		{"sum": 3, "cells": ["r1c1", "r1c2"]}, {"sum": 4, "cells": ["r1c3", "r2c3"]}]}`
	var record solver.Record
	if err := json.Unmarshal([]byte(line), &record); err != nil {
		log.Fatal(err)
	}
	puzzle, err := solver.FromRecords(record)
	if err != nil {
		log.Fatal(err)
	}
	solution, count, _ := puzzle.Shape.Solve(context.Background(), puzzle.Givens, 2)
	fmt.Println(puzzle.Shape.Kind(), count, solution)
	// Output: 4×4 killer 1 1234341241232341
}
