package solver

import (
	"fmt"
	"slices"
	"strings"
)

// listOf writes items as in "1, 2 and 3".
func listOf[T any](items []T, conjunction string) string {
	words := make([]string, len(items))
	for i, item := range items {
		words[i] = fmt.Sprint(item)
	}
	last := len(words) - 1
	if last < 1 {
		return strings.Join(words, "")
	}
	return strings.Join(words[:last], ", ") + " " + conjunction + " " + words[last]
}

// ruledOut writes removals, grouped by the digits lost, as in "r1c1 and r1c2
// cannot be 3; r1c5 cannot be 3 or 4".
func ruledOut(removes []Candidate) string {
	var lost [81]nineSet
	for _, c := range removes {
		lost[c.Cell] |= digitSet(c.Digit)
	}
	var clauses []string
	for first, digits := range lost {
		if digits == 0 || slices.Contains(lost[:first], digits) {
			continue
		}
		var cells []Cell
		for cell := range Cell(81) {
			if lost[cell] == digits {
				cells = append(cells, cell)
			}
		}
		clauses = append(clauses, listOf(cells, "and")+" cannot be "+listOf(digits.digits(), "or"))
	}
	return strings.Join(clauses, "; ")
}

// counted writes "1 cell" or "2 cells".
func counted(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
