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

// Mesh holds the 10×10 crossings of a grid's lines, by row and then column.
// It follows bent paper, which four corners cannot.
type Mesh [10][10]Point

// FlatMesh returns the mesh of a flat grid seen in perspective, from its
// corners in the order of Corners.
func FlatMesh(corners [4]Point) Mesh {
	toPicture := squareToQuad(corners)
	var mesh Mesh
	for row := range mesh {
		for column := range mesh[row] {
			mesh[row][column] = toPicture.apply(Point{float64(column) / 9, float64(row) / 9})
		}
	}
	return mesh
}

// Corners returns the grid's own top left, top right, bottom right and bottom
// left corners.
func (m *Mesh) Corners() [4]Point { return [4]Point{m[0][0], m[0][9], m[9][9], m[9][0]} }

// At returns the place x cells right of the grid's top left corner and y cells
// below it. Beyond the border it continues the outer cells.
func (m *Mesh) At(x, y float64) Point {
	column, row := min(max(int(x), 0), 8), min(max(int(y), 0), 8)
	x, y = x-float64(column), y-float64(row)
	top := m[row][column].to(m[row][column+1], x)
	bottom := m[row+1][column].to(m[row+1][column+1], x)
	return top.to(bottom, y)
}

// CellSize returns the side of an average cell, in pixels.
func (m *Mesh) CellSize() float64 {
	c := m.Corners()
	return math.Sqrt(math.Abs(c[2].minus(c[0]).cross(c[3].minus(c[1])))/2) / 9
}

// Turned returns the mesh of the same grid read from another side: after the
// given number of quarter turns, the first of which makes the top right corner
// the top left one, and then mirrored left to right if asked.
func (m *Mesh) Turned(quarters int, mirrored bool) Mesh {
	var turned Mesh
	for row := range turned {
		for column := range turned[row] {
			r, c := row, column
			if mirrored {
				c = 9 - c
			}
			for range quarters & 3 {
				r, c = c, 9-r
			}
			turned[row][column] = m[r][c]
		}
	}
	return turned
}

// sane reports whether the mesh has an area and lies in or near the picture.
func (m *Mesh) sane(picture *Picture) bool {
	limit := 2 * float64(picture.Width+picture.Height)
	for row := range m {
		for _, p := range m[row] {
			if !(math.Abs(p.X) < limit && math.Abs(p.Y) < limit) { // also catches NaN
				return false
			}
		}
	}
	return m.CellSize() >= 1
}
