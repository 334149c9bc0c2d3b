package vision

import "math"

// levelled returns the mesh with its lines made level and plumb, if most of it
// nearly is. A screenshot's are, and then any wobble is the fit's own.
func (m *Mesh) levelled() Mesh {
	const (
		most, nearly = 0.7, 0.045 // share of the crossings, and cells
		noTilt       = 0.02       // cells, over half of the grid
	)
	var xs, ys [10]float64
	var tilts []float64
	for line := range 10 {
		var x, y [10]float64
		for i := range 10 {
			x[i], y[i] = m[i][line].X, m[line][i].Y
			if i >= 5 {
				tilts = append(tilts, y[i]-y[i-5], x[i-5]-x[i])
			}
		}
		xs[line], ys[line] = quantile(x[:], 0.5), quantile(y[:], 0.5)
	}
	var level Mesh
	var strays []float64
	for row := range m {
		for column, p := range m[row] {
			level[row][column] = Point{xs[column], ys[row]}
			strays = append(strays, p.minus(level[row][column]).length())
		}
	}
	if size := m.CellSize(); quantile(strays, most) > nearly*size || math.Abs(quantile(tilts, 0.5)) > noTilt*size {
		return *m
	}
	return level
}
