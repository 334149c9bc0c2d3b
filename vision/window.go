package vision

import (
	"cmp"
	"math"
	"slices"
)

// windows returns the likeliest places for a puzzle in a lattice that has run
// on into a keypad, a frame or a neighbour.
func (l *lineGrid) windows() []*lineGrid {
	if l.rows() == 9 && l.columns() == 9 {
		return []*lineGrid{l}
	}
	type place struct {
		top, left int
		score     float64
	}
	found := l.snap()
	var places []place
	for top := range l.rows() - 8 {
		for left := range l.columns() - 8 {
			places = append(places, place{top, left, l.linesScore(found[0], top, left) + l.linesScore(found[1], left, top)})
		}
	}
	slices.SortStableFunc(places, func(a, b place) int { return cmp.Compare(b.score, a.score) })
	const mostWindows = 3
	var windows []*lineGrid
	for _, p := range places[:min(len(places), mostWindows)] {
		windows = append(windows, l.window(p.top, p.left))
	}
	return windows
}

// linesScore is high if ten lines are all there, with every third the bolder.
func (l *lineGrid) linesScore(lines [][]float64, first, from int) float64 {
	const boldnessWeight = 0.5
	score := 0.0
	for i, line := range lines[first : first+10] {
		edges := line[from : from+9]
		for _, strength := range edges {
			score += l.support(strength) / 9
		}
		boldness := boldnessWeight * math.Log(quantile(edges, 0.5)+l.usual+faintestLine)
		if i%3 == 0 {
			score += boldness / 4
		} else {
			score -= boldness / 6
		}
	}
	return score
}

// offBeat reports whether the bold lines lie a cell away from where the boxes'
// should, as they do in a window that is off by one.
func (s *strengths) offBeat() bool {
	const bolder = 1.3
	for _, lines := range s {
		var weakest, strongest [3]float64
		for phase := range 3 {
			first := []int{3, 4, 2}[phase] // lines 1 and 8 may be the true border
			a, b := quantile(lines[first], 0.5), quantile(lines[first+3], 0.5)
			weakest[phase], strongest[phase] = min(a, b), max(a, b)
		}
		if weakest[1] > bolder*max(strongest[0], strongest[2])+faintestLine || weakest[2] > bolder*max(strongest[0], strongest[1])+faintestLine {
			return true
		}
	}
	return false
}
