package correction

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/sudokulens/sudokulens/solver"
)

// Flags are the values of the flags that correct a puzzle.
type Flags struct {
	Set, Given, Entry, Cage, Rules []string
}

// Parse checks the flags as far as that is possible without the puzzle.
func (f Flags) Parse() (w Written, err error) {
	var problems [5]error
	w.Set, problems[0] = parseCells("--set", f.Set)
	w.Givens, problems[1] = parseCells("--given", f.Given)
	w.Entries, problems[2] = parseCells("--entry", f.Entry)
	w.Cages, problems[3] = parseCages(f.Cage)
	w.Rules, problems[4] = parseRules(f.Rules)
	for _, at := range inOrder(w.Set) {
		if w.Givens[at]+w.Entries[at] != "" {
			return w, fmt.Errorf("%s is named both by --set and by --given or --entry: keep one", at)
		}
	}
	return w, cmp.Or(problems[:]...)
}

// items splits words at their commas.
func items(words ...string) (all []string) {
	for _, word := range words {
		for item := range strings.SplitSeq(word, ",") {
			all = append(all, strings.TrimSpace(item))
		}
	}
	return all
}

var symbolForm = regexp.MustCompile(`^([\pL\pN]{1,2}|\.)$`)

func parseCells(flag string, words []string) (Cells, error) {
	cells := Cells{}
	for _, item := range items(words...) {
		name, symbol, _ := strings.Cut(item, "=")
		at, err := solver.ParseCoord(strings.TrimSpace(name))
		if err != nil {
			return nil, fmt.Errorf("%s %s: %w", flag, item, err)
		}
		if symbol = strings.TrimSpace(symbol); !symbolForm.MatchString(symbol) {
			return nil, fmt.Errorf("%s %s: give a digit, as in %s=7, or 0 for a blank", flag, item, at)
		}
		earlier, again := cells[at]
		bothBlank := strings.Trim(earlier+symbol, "0"+Blank) == ""
		if again && !strings.EqualFold(earlier, symbol) && !bothBlank {
			return nil, fmt.Errorf("%s gives %s both %s and %s", flag, at, earlier, symbol)
		}
		cells[at] = symbol
	}
	return cells, nil
}

func parseCages(words []string) (cages []solver.Cage, err error) {
	caged := map[solver.Coord]bool{}
	for _, word := range words {
		sum, names, _ := strings.Cut(word, ":")
		var cage solver.Cage
		if cage.Sum, err = strconv.Atoi(strings.TrimSpace(sum)); err != nil || cage.Sum < 0 || names == "" {
			return nil, fmt.Errorf("--cage %s: give the sum and the cells, as in 12:r1c1,r1c2", word)
		}
		for _, name := range items(names) {
			at, err := solver.ParseCoord(name)
			if err != nil {
				return nil, fmt.Errorf("--cage %s: %w", word, err)
			}
			if caged[at] && cage.Sum != 0 {
				return nil, fmt.Errorf("--cage names %s twice: a cell lies in one cage", at)
			}
			caged[at], cage.Cells = cage.Sum != 0, append(cage.Cells, at)
		}
		cages = append(cages, cage)
	}
	return cages, nil
}

// RuleWords lists what --rules takes.
var RuleWords = []solver.Rule{solver.Diagonals, solver.Windows, solver.Samurai, NoRules, ClassicRules}

func parseRules(words []string) (rules []solver.Rule, err error) {
	for _, item := range items(words...) {
		rule := solver.Rule(strings.ToLower(item))
		if !slices.Contains(RuleWords, rule) {
			return nil, fmt.Errorf("--rules: %q is not a rule: use diagonals, windows or both, none to drop them, or classic to drop cages and regions too", item)
		}
		if !slices.Contains(rules, rule) {
			rules = append(rules, rule)
		}
	}
	return rules, nil
}

// String returns the flags that Parse would read back, each after a space. None
// needs quoting.
func (w Written) String() string {
	var line strings.Builder
	for _, rule := range w.Rules {
		fmt.Fprintf(&line, " --rules %s", rule)
	}
	for _, cage := range w.Cages {
		fmt.Fprintf(&line, " --cage %d:%s", cage.Sum, strings.Join(Names(cage.Cells), ","))
	}
	for i, cells := range []Cells{w.Givens, w.Entries, w.Set} {
		for _, at := range inOrder(cells) {
			fmt.Fprintf(&line, " --%s %s=%s", []string{"given", "entry", "set"}[i], at, cells[at])
		}
	}
	return line.String()
}

// Names returns names such as "r1c2".
func Names(cells []solver.Coord) []string {
	names := make([]string, len(cells))
	for i, at := range cells {
		names[i] = at.String()
	}
	return names
}

func inOrder(cells Cells) []solver.Coord {
	return slices.SortedFunc(maps.Keys(cells), func(a, b solver.Coord) int { return cmp.Or(a.Row-b.Row, a.Column-b.Column) })
}
