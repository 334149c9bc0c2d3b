package output

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/sudokulens/sudokulens/internal/input"
	"github.com/sudokulens/sudokulens/internal/terminal"
	"github.com/sudokulens/sudokulens/pipeline"
	"github.com/sudokulens/sudokulens/solver"
)

// maxSuggested cells are few enough to compare with the picture at a glance.
const maxSuggested = 6

// explain returns the lines that go with a board: what its marks mean, and
// what to try.
func (p *Printer) explain(result pipeline.Result) (notes []string) {
	if result.Message != "" {
		notes = append(notes, result.Message)
	}
	add := func(mark terminal.Mark, what string, items []string) {
		if len(items) > 0 {
			notes = append(notes, fmt.Sprintf("%c %s: %s", mark, what, strings.Join(items, ", ")))
		}
	}
	var repairs, mistakes []string
	for _, repair := range result.Repairs {
		repairs = append(repairs, fmt.Sprintf("%s from %s to %s", repair.Cell, digitWord(repair.Read), digitWord(repair.Used)))
	}
	for _, cell := range result.Mistakes {
		if result.Entries != nil && result.Solution != nil {
			mistakes = append(mistakes, fmt.Sprintf("%s is %d, not %d", cell, result.Solution[cell], result.Entries[cell]))
		}
	}
	add(terminal.Repaired, "repaired by the rules", repairs)
	add(terminal.Doubtful, "doubtful", CellNames(result.Doubtful))
	add(terminal.Wrong, "clashing", CellNames(result.Conflicts))
	add(terminal.Wrong, "wrong entries", mistakes)
	if result.Example != nil {
		notes = append(notes, "One of the solutions: "+result.Example.String())
	}
	if advice, command := p.Correction(result, p.Several); command != "" {
		notes = append(notes, advice+":", "  "+command)
	}
	return notes
}

func digitWord(digit uint8) string {
	if digit == 0 {
		return "blank"
	}
	return fmt.Sprint(digit)
}

// CellNames returns names such as "r1c2".
func CellNames(cells []solver.Cell) []string {
	names := make([]string, len(cells))
	for i, cell := range cells {
		names[i] = cell.String()
	}
	return names
}

// Correction is the function of that name, with the flags of this run.
func (p *Printer) Correction(result pipeline.Result, several bool) (advice, line string) {
	command := p.Command
	if path := p.correctedOutput(result, several); path != "" {
		command += " -o " + terminal.Quote(path)
	}
	return Correction(command, result, several, p.Set)
}

// correctedOutput returns the -o of a correction. That draws one puzzle, so it
// must not replace a file that holds the answers to others.
func (p *Printer) correctedOutput(result pipeline.Result, several bool) string {
	first := len(p.Set) == 0 // a run with --set has drawn only one itself
	sharesPicture := first && several && result.Page > 0
	beside := func(path string, shared bool) string {
		if extension := filepath.Ext(path); shared {
			return strings.TrimSuffix(path, extension) + "-corrected" + extension
		}
		return path
	}
	switch destination := p.Destination.(type) {
	case *pictureFile:
		return beside(destination.path, sharesPicture)
	case *book:
		return beside(destination.path, first && (several || p.Headings))
	case *folder:
		if sharesPicture || destination.namesake {
			return filepath.Join(destination.path, "corrected")
		}
		return destination.path
	}
	return ""
}

// Correction returns a sentence and a command line that would settle a grid
// without a sure answer, or nothing. The line starts with command, and picks
// the grid out if it is one of several. It repeats the earlier corrections.
func Correction(command string, result pipeline.Result, several bool, earlier map[solver.Cell]uint8) (advice, line string) {
	if result.Givens == nil || CodeFor(result.Status) == 0 || result.Frame != nil { // video takes no --set
		return "", ""
	}
	source := result.Source
	if strings.HasPrefix(source, "-") && source != "-" {
		source = "./" + source
	}
	line = command + " " + terminal.Quote(source)
	if result.Page > 1 || several && result.Page > 0 {
		line += fmt.Sprintf(" --page %d", result.Page)
	}
	if result.Index > 1 || several {
		line += fmt.Sprintf(" --grid %d", result.Index)
	}
	advice, cells, digits := suggest(result)
	if source == input.Stdin {
		advice += " (with the same input on stdin)"
	}
	cells = cells[:min(len(cells), maxSuggested)]
	for cell := range solver.Cell(81) {
		digit, wanted := earlier[cell]
		if slices.Contains(cells, cell) {
			digit, wanted = digits[cell], true
		}
		if wanted {
			line += fmt.Sprintf(" --set %s=%d", cell, digit)
		}
	}
	return advice, line
}

// suggest returns the cells to set, with a digit for each.
func suggest(result pipeline.Result) (advice string, cells []solver.Cell, digits solver.Grid) {
	givens := *result.Givens
	switch result.Status {
	case pipeline.NoSolution:
		if cell, digit, ok := singleFix(givens, slices.Concat(result.Conflicts, result.Doubtful)); ok {
			givens[cell] = digit
			return fmt.Sprintf("If %s is really %s, there is one solution", cell, digitWord(digit)), []solver.Cell{cell}, givens
		}
	case pipeline.ManySolutions:
		if cell := slices.Index(givens[:], 0); len(result.Doubtful) == 0 && result.Example != nil && cell >= 0 {
			return "Add each given that is missing, in this form", []solver.Cell{solver.Cell(cell)}, *result.Example
		}
	}
	if cells = slices.Concat(result.Conflicts, result.Doubtful); len(cells) == 0 {
		first := slices.IndexFunc(givens[:], func(digit uint8) bool { return digit != 0 })
		return "Correct each given that differs from the puzzle, in this form (0 is blank)", []solver.Cell{solver.Cell(max(first, 0))}, givens
	}
	slices.Sort(cells)
	return "Compare these cells with the puzzle, change the digits that differ (0 is blank), and run", slices.Compact(cells), givens
}

// singleFix returns the change of one given that leaves one solution, if there
// is only one such change. It looks among the suspects, if there are any.
// The digit is 0 where a blank leaves that same solution.
func singleFix(givens solver.Grid, suspects []solver.Cell) (cell solver.Cell, digit uint8, ok bool) {
	fixes := 0
	for candidate := range solver.Cell(81) {
		if givens[candidate] == 0 || len(suspects) > 0 && !slices.Contains(suspects, candidate) {
			continue
		}
		trial := givens
		for trial[candidate] = 1; trial[candidate] <= 9; trial[candidate]++ {
			if _, count := solver.Solve(trial, 2); count == 1 {
				cell, digit, fixes = candidate, trial[candidate], fixes+1
			}
		}
	}
	if fixes != 1 {
		return 0, 0, false
	}
	givens[cell] = 0
	if _, count := solver.Solve(givens, 2); count == 1 {
		digit = 0
	}
	return cell, digit, true
}
