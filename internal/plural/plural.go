// Package plural counts things in English.
package plural

import "fmt"

// irregular has the product's nouns that take more than an s.
var irregular = map[string]string{"entry": "entries", "box": "boxes"}

// Count returns "1 cell" or "8 cells".
func Count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	if many, ok := irregular[noun]; ok {
		return fmt.Sprint(n, " ", many)
	}
	return fmt.Sprint(n, " ", noun, "s")
}
