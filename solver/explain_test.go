package solver

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

var difficulties = []Difficulty{Easy, Medium, Hard, Expert, Extreme}

// checkSteps holds an explanation against the solution, and reports whether it
// needed trial.
func checkSteps(t *testing.T, puzzle Grid) (trial bool) {
	t.Helper()
	solution, _ := Solve(puzzle, 1)
	if !completes(solution, puzzle) {
		t.Fatalf("%v has no solution", puzzle)
	}
	grid := puzzle
	for _, step := range Explain(puzzle) {
		if (len(step.Places) == 0) == (len(step.Removes) == 0) || step.Text == "" || step.Where == "" || len(step.Cells) == 0 {
			t.Fatalf("%v: incomplete step %+v", puzzle, step)
		}
		for _, c := range step.Places {
			if grid[c.Cell] != 0 || solution[c.Cell] != c.Digit {
				t.Fatalf("%v: wrong placement: %s", puzzle, step.Text)
			}
			grid[c.Cell] = c.Digit
		}
		for _, c := range step.Removes {
			if grid[c.Cell] != 0 || solution[c.Cell] == c.Digit {
				t.Fatalf("%v: wrong removal: %s", puzzle, step.Text)
			}
		}
		trial = trial || step.Technique == "trial"
	}
	if grid != solution {
		t.Fatalf("%v: the steps end at %v", puzzle, grid)
	}
	return trial
}

// randomPuzzle returns a puzzle with one solution and no given to spare.
func randomPuzzle(random *rand.Rand) Grid {
	puzzle := randomSolution(random)
	for _, cell := range random.Perm(81) {
		fewer := puzzle
		fewer[cell] = 0
		if _, count := Solve(fewer, 2); count == 1 {
			puzzle = fewer
		}
	}
	return puzzle
}

func TestStepsSolveRandomPuzzles(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 3))
	seen := map[Difficulty]int{}
	for range 300 {
		puzzle := randomPuzzle(random)
		difficulty := Rate(puzzle)
		if trial := checkSteps(t, puzzle); trial != (difficulty == Extreme) {
			t.Errorf("%v is %s, but trial is %v", puzzle, difficulty, trial)
		}
		seen[difficulty]++
	}
	if len(seen) != len(difficulties) {
		t.Errorf("difficulties seen: %v", seen)
	}
}

func TestOnlyProperPuzzlesAreExplained(t *testing.T) {
	for name, grid := range map[string]Grid{"empty": {}, "clashing": {1, 1}, "full": gridOf(t, exampleSolution)} {
		if steps, difficulty := Explain(grid), Rate(grid); steps != nil || difficulty != "" {
			t.Errorf("%s: %d steps, difficulty %q", name, len(steps), difficulty)
		}
	}
}

// Run with -v, this prints the figures of docs/hints.md.
func TestRatedPuzzles(t *testing.T) {
	const highestWithoutTrial = 3.8 // Sukaku Explainer's rating of a swordfish
	puzzles, ratings := puzzleSet(t, "rated")
	var levels []float64
	var modest, modestWithoutTrial float64
	byDifficulty := map[Difficulty][]float64{}
	for i, puzzle := range puzzles {
		trial, difficulty := checkSteps(t, puzzle), Rate(puzzle)
		levels = append(levels, float64(slices.Index(difficulties, difficulty)))
		byDifficulty[difficulty] = append(byDifficulty[difficulty], ratings[i])
		if ratings[i] <= highestWithoutTrial {
			modest++
			if !trial {
				modestWithoutTrial++
			}
		}
	}
	for _, difficulty := range difficulties {
		r := slices.Sorted(slices.Values(byDifficulty[difficulty]))
		t.Logf("%-7s %4d puzzles, rated %.1f to %.1f, median %.1f", difficulty, len(r), r[0], r[len(r)-1], r[len(r)/2])
	}
	correlation := rankCorrelation(levels, ratings)
	t.Logf("without trial: %v of %v; rank correlation: %.3f", modestWithoutTrial, modest, correlation)
	if modestWithoutTrial < 0.99*modest || correlation < 0.9 {
		t.Error("want 99% without trial and a correlation of 0.9")
	}
}

// rankCorrelation is Spearman's, with ties given their mean rank.
func rankCorrelation(a, b []float64) float64 {
	centredRank := func(values []float64, i int) (rank float64) {
		for _, v := range values {
			if v < values[i] {
				rank++
			} else if v > values[i] {
				rank--
			}
		}
		return rank
	}
	var ab, aa, bb float64
	for i := range a {
		x, y := centredRank(a, i), centredRank(b, i)
		ab, aa, bb = ab+x*y, aa+x*x, bb+y*y
	}
	return ab / math.Sqrt(aa*bb)
}

func BenchmarkRate(b *testing.B) {
	puzzles, _ := puzzleSet(b, "rated")
	for i := 0; b.Loop(); i++ {
		Rate(puzzles[i%len(puzzles)])
	}
}
