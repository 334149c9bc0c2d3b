package vision

import "math"

// Point is a place in a picture, in pixels. The centre of the top left pixel
// is (0.5, 0.5).
type Point struct{ X, Y float64 }

func (p Point) plus(q Point) Point          { return Point{p.X + q.X, p.Y + q.Y} }
func (p Point) minus(q Point) Point         { return Point{p.X - q.X, p.Y - q.Y} }
func (p Point) times(k float64) Point       { return Point{p.X * k, p.Y * k} }
func (p Point) dot(q Point) float64         { return p.X*q.X + p.Y*q.Y }
func (p Point) cross(q Point) float64       { return p.X*q.Y - p.Y*q.X }
func (p Point) length() float64             { return math.Sqrt(p.dot(p)) }
func (p Point) to(q Point, t float64) Point { return p.plus(q.minus(p).times(t)) }
