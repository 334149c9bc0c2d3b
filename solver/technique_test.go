package solver

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

// sketch returns a blank grid with every mark but those that its clauses take
// away: "r1c1=12" leaves a cell two marks, and "row 1:5@r1c1,r1c2" leaves a
// digit two places in a unit.
func sketch(t *testing.T, clauses string) *notes {
	t.Helper()
	n := newNotes(Grid{})
	setOf := func(digits string) (set nineSet) {
		for _, digit := range []byte(digits) {
			set |= digitSet(digit - '0')
		}
		return set
	}
	for clause := range strings.SplitSeq(clauses, "; ") {
		for cell := range Cell(81) {
			if digits, ok := strings.CutPrefix(clause, cell.String()+"="); ok {
				n.marks[cell] = setOf(digits)
			}
			for _, u := range cell.units() {
				rest, ok := strings.CutPrefix(clause, u.String()+":")
				if digits, places, _ := strings.Cut(rest, "@"); ok && !strings.Contains(places, cell.String()) {
					n.marks[cell] &^= setOf(digits)
				}
			}
		}
	}
	return n
}

// effect writes what a step does, as in "+r1c1=5" or "-r1c1=12 -r1c2=1".
func effect(step Step) string {
	var words []string
	for _, c := range step.Places {
		words = append(words, fmt.Sprintf("+%v=%d", c.Cell, c.Digit))
	}
	for i, c := range step.Removes {
		if i == 0 || step.Removes[i-1].Cell != c.Cell {
			words = append(words, fmt.Sprintf("-%v=", c.Cell))
		}
		words[len(words)-1] += fmt.Sprint(c.Digit)
	}
	return strings.Join(words, " ")
}

func TestEachTechnique(t *testing.T) {
	var shown []Technique
	for _, test := range []struct {
		technique             Technique
		sketch, where, effect string
	}{
		{"hidden_single", "box 5:7@r4c6", "box 5", "+r4c6=7"},
		{"hidden_single", "row 2:7@r2c9", "row 2", "+r2c9=7"},
		{"hidden_single", "column 3:7@r8c3", "column 3", "+r8c3=7"},
		{"naked_single", "r5c5=4", "r5c5", "+r5c5=4"},
		{"pointing", "box 1:3@r1c1,r1c3", "box 1 and row 1", "-r1c4=3 -r1c5=3 -r1c6=3 -r1c7=3 -r1c8=3 -r1c9=3"},
		{"claiming", "column 1:3@r1c1,r3c1", "column 1 and box 1", "-r1c2=3 -r1c3=3 -r2c2=3 -r2c3=3 -r3c2=3 -r3c3=3"},
		{"naked_pair", "r1c1=12; r1c9=12", "row 1", "-r1c2=12 -r1c3=12 -r1c4=12 -r1c5=12 -r1c6=12 -r1c7=12 -r1c8=12"},
		{"hidden_pair", "row 1:12@r1c1,r1c9", "row 1", "-r1c1=3456789 -r1c9=3456789"},
		{"naked_triple", "r1c1=12; r1c4=23; r1c7=13", "row 1", "-r1c2=123 -r1c3=123 -r1c5=123 -r1c6=123 -r1c8=123 -r1c9=123"},
		{"hidden_triple", "box 1:1@r1c1,r2c2; box 1:23@r1c1,r2c2,r3c3", "box 1", "-r1c1=456789 -r2c2=456789 -r3c3=456789"},
		{"naked_quad", "r1c1=12; r4c1=23; r7c1=34; r9c1=14", "column 1", "-r2c1=1234 -r3c1=1234 -r5c1=1234 -r6c1=1234 -r8c1=1234"},
		{"hidden_quad", "row 9:1234@r9c1,r9c4,r9c7,r9c9", "row 9", "-r9c1=56789 -r9c4=56789 -r9c7=56789 -r9c9=56789"},
		{
			"x_wing", "row 1:5@r1c1,r1c5; row 5:5@r5c1,r5c5; column 5:5@r1c5,r5c5,r9c5", "row 1 and row 5",
			"-r2c1=5 -r3c1=5 -r4c1=5 -r6c1=5 -r7c1=5 -r8c1=5 -r9c1=5 -r9c5=5",
		},
		{
			"swordfish", "column 1:5@r1c1,r4c1; column 4:5@r4c4,r7c4; column 7:5@r1c7,r7c7; row 4:5@r4c1,r4c4,r4c9; row 7:5@r7c2,r7c4,r7c7",
			"column 1, column 4 and column 7", "-r1c2=5 -r1c3=5 -r1c5=5 -r1c6=5 -r1c8=5 -r1c9=5 -r4c9=5 -r7c2=5",
		},
		{"xy_wing", "r1c1=12; r1c5=13; r5c1=23", "r1c1, r1c5 and r5c1", "-r5c5=3"},
		{"xyz_wing", "r1c1=123; r1c5=13; r2c2=23", "r1c1, r1c5 and r2c2", "-r1c2=3 -r1c3=3"},
	} {
		step, _ := sketch(t, test.sketch).deduce()
		if step.Technique != test.technique || step.Where != test.where || effect(step) != test.effect {
			t.Errorf("%s: got %s at %s: %s", test.technique, step.Technique, step.Where, effect(step))
		}
		shown = append(shown, test.technique)
	}
	for _, rung := range ladder {
		if !slices.Contains(shown, rung.technique) {
			t.Errorf("nothing shows %s", rung.technique)
		}
	}
}

func TestTheLastBlankOfALineIsEasy(t *testing.T) {
	step, rung := newNotes(Grid{1, 2, 3, 4, 0, 6, 7, 8, 9}).deduce()
	if effect(step) != "+r1c5=5" || ladder[rung].difficulty != Easy {
		t.Errorf("got %s, which is %s", effect(step), ladder[rung].difficulty)
	}
}

func TestTrialShowsItsChain(t *testing.T) {
	n := sketch(t, "r1c1=12; r1c5=13; r5c5=34; r5c9=45; r1c9=15")
	solution := Grid{0: 2, 4: 1, 40: 3, 44: 4, 8: 5}
	step := n.trial(solution)
	want := "No technique applies, so try a digit. r1c1=1 would force r1c5=3, r1c9=5 and r5c5=4, " +
		"which leaves no digit for r5c9, so r1c1 is 2, its only other candidate."
	if step.Text != want || effect(step) != "+r1c1=2" {
		t.Errorf("got %s: %s", effect(step), step.Text)
	}
}

func TestTrialFinishesWhatSinglesCannotRefute(t *testing.T) {
	puzzle := gridOf(t, "1.......2.9.4...5...6...7...5.9.3.......7.......85..4.7.....6...3...9.8...2.....1")
	checkSteps(t, puzzle)
	if !slices.ContainsFunc(Explain(puzzle), func(step Step) bool { return strings.Contains(step.Text, "further trials") }) {
		t.Error("no step fell back on the search")
	}
}
