package overlay

import "math"

// spot is a place on the board, in cells from its top left corner, or a step
// between two places.
type spot struct{ x, y float32 }

func (a spot) plus(b spot) spot          { return spot{a.x + b.x, a.y + b.y} }
func (a spot) minus(b spot) spot         { return spot{a.x - b.x, a.y - b.y} }
func (a spot) times(k float32) spot      { return spot{a.x * k, a.y * k} }
func (a spot) to(b spot, t float32) spot { return a.plus(b.minus(a).times(t)) }
func (a spot) dot(b spot) float32        { return a.x*b.x + a.y*b.y }
func (a spot) length() float32           { return float32(math.Sqrt(float64(a.dot(a)))) }

// turned returns a step turned clockwise by a right angle.
func (a spot) turned() spot { return spot{-a.y, a.x} }

func heading(angle float64) spot { return spot{float32(math.Cos(angle)), float32(math.Sin(angle))} }

var (
	corners = [4]spot{{-1, -1}, {1, -1}, {1, 1}, {-1, 1}}
	sides   = [4]spot{{0, -1}, {1, 0}, {0, 1}, {-1, 0}}
)

// squareAround returns a closed line.
func squareAround(centre spot, radius float32) (line []spot) {
	for i := range len(corners) + 1 {
		line = append(line, centre.plus(corners[i%len(corners)].times(radius)))
	}
	return line
}
