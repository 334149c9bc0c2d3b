package cascade

import (
	"cmp"
	"math"
	"slices"

	"github.com/sudokulens/sudokulens/ocr"
)

// trait is something by which apps set givens apart.
type trait struct {
	// distance is 1 for a difference that chance seldom makes.
	distance func(a, b *ocr.Look) float64
	// givenness is higher for the look that givens usually have.
	givenness func(*ocr.Look) float64
	merit     float64
}

var traits = []trait{
	{
		merit:    2,
		distance: func(a, b *ocr.Look) float64 { return inkDistance(a, b) / 14 },
		givenness: func(l *ocr.Look) float64 {
			return math.Abs(brightness(l.Ink)-brightness(l.Paper)) - 2*saturation(l.Ink)
		},
	},
	{
		merit:     1,
		distance:  func(a, b *ocr.Look) float64 { return math.Abs(math.Log(a.Weight/b.Weight)) / 0.06 },
		givenness: func(l *ocr.Look) float64 { return l.Weight },
	},
}

// groups returns the sets of digits that a trait tells from the rest.
func (s *cellGrid) groups(cells []int, t trait) [][81]bool {
	// The halves of an even spread, as uneven light makes, lie four times as far
	// apart as their members do from their centres.
	const separation, apart = 5.5, 1.5
	distances := s.distances(cells, t)
	groups := tightGroups(cells, distances)
	for _, group := range twoCamps(cells, distances, separation, apart) {
		if !slices.Contains(groups, group) {
			groups = append(groups, group)
		}
	}
	return groups
}

func (s *cellGrid) distances(cells []int, t trait) *[81][81]float64 {
	distances := new([81][81]float64)
	for _, i := range cells {
		for _, j := range cells {
			distances[i][j] = t.distance(&s.cells[i].Look, &s.cells[j].Look)
		}
	}
	return distances
}

// tightGroups returns the sets of alike digits with a clear gap to all others.
func tightGroups(cells []int, distances *[81][81]float64) [][81]bool {
	// A gap is this many times the group's own spread, plus one unit, and more
	// where it sets apart so few digits that a stain could be the cause.
	const gapRatio, stained = 1.6, 2
	var groups [][81]bool
	order := slices.Clone(cells)
	for _, centre := range cells {
		distance := &distances[centre]
		slices.SortFunc(order, func(a, b int) int { return cmp.Compare(distance[a], distance[b]) })
		var group [81]bool
		for n, i := range order {
			if n >= fewestAlike && distance[i] > gapRatio*distance[order[n-1]]+1+stained/float64(len(order)-n) && !slices.Contains(groups, group) {
				groups = append(groups, group)
			}
			group[i] = true
		}
	}
	return groups
}

// twoCamps returns the two halves into which the digits fall, if they do. It
// finds looks that blur or compression has left without a clear gap. Their
// centres must be leastApart, and leastSeparation times their own spread.
func twoCamps(cells []int, distances *[81][81]float64, leastSeparation, leastApart float64) [][81]bool {
	const fewestInCamp = 4
	var a, b int
	spread := math.Inf(1)
	for n, i := range cells {
		for _, j := range cells[:n] {
			sum := 0.0
			for _, k := range cells {
				if sum += min(distances[i][k], distances[j][k]); sum >= spread {
					break
				}
			}
			if sum < spread {
				a, b, spread = i, j, sum
			}
		}
	}
	if distances[a][b] < max(leastSeparation*spread/float64(len(cells)), leastApart) {
		return nil
	}
	var camps [][81]bool
	for _, centres := range [2][2]int{{a, b}, {b, a}} {
		var camp [81]bool
		n := 0
		for _, i := range cells {
			// A third look, such as a highlight's, belongs to neither.
			if own := distances[centres[0]][i]; own < distances[centres[1]][i] && own < distances[a][b] {
				camp[i] = true
				n++
			}
		}
		if n >= fewestAlike && n <= len(cells)-fewestInCamp {
			camps = append(camps, camp)
		}
	}
	return camps
}

func (s *cellGrid) meanOf(cells []int, group *[81]bool, member bool, value func(*ocr.Look) float64) float64 {
	var sum, n float64
	for _, i := range cells {
		if group[i] == member {
			sum, n = sum+value(&s.cells[i].Look), n+1
		}
	}
	return sum / n
}
