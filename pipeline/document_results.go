package pipeline

import (
	"fmt"
	"slices"
)

// Gather turns the results of a document's pages into the document's own: a
// page without a grid gives none, unless no page gives any other.
func Gather(results []Result) []Result {
	found := slices.DeleteFunc(slices.Clone(results), func(r Result) bool { return r.Status == NoGrid })
	switch {
	case len(found) > 0:
		return found
	case len(results) <= 1:
		return results
	}
	first := results[0]
	return []Result{{
		Source: first.Source, Status: NoGrid,
		Message: fmt.Sprintf("none of its %d pages has a grid; page %d: %s", len(results), first.Page, first.Message),
	}}
}
