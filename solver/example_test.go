package solver_test

import (
	"fmt"

	"github.com/sudokulens/sudokulens/solver"
)

func ExampleSolve() {
	puzzle, _ := solver.ParseGrid(".8..5734.5...4..6....3..5.......6.7.2.......1.1.5.......7..4....4..3...9.5687..2.")
	solution, count := solver.Solve(puzzle, 2)
	fmt.Println(count, solution)
	// Output: 1 681957342573241968429368517938416275265783491714592836897124653142635789356879124
}
