package textformat

import "strings"

// LooksTyped reports whether an argument that names no file was meant as a
// puzzle: a link, or mostly cells. A miscounted one then gets a better message
// than "no such file".
func LooksTyped(argument string) bool {
	const fewestCells = 40
	cells, others := 0, 0
	for _, r := range argument {
		switch {
		case isCell(r):
			cells++
		case !strings.ContainsRune(" \t\r\n|+,;", r):
			others++
		}
	}
	return cells >= fewestCells && (others < 3 || cells >= 81) || strings.Contains(argument, "://") && strings.Contains(argument, "=")
}
