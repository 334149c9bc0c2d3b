package pipeline

import (
	"fmt"
	"slices"

	"github.com/sudokulens/sudokulens/vision"
)

// pageSearch reads the candidates that vision offers in one picture.
type pageSearch struct {
	reader    *Reader
	picture   *vision.Picture
	read      map[vision.Mesh]readGrid
	objection string  // to the largest candidate that was turned down
	objected  float64 // that one's cell size
	err       error
}

type readGrid struct {
	observation *Observation
	result      Result
}

func (p *pageSearch) judge(grid vision.Grid) (rating float64, sure bool) {
	if p.err != nil {
		return 0, false
	}
	var o *Observation
	if o, p.err = p.reader.observe(p.picture, grid.Mesh); p.err != nil {
		return 0, false
	}
	result := vet(o.Result(), grid)
	if size := grid.Mesh.CellSize(); result.Status == NoGrid && !grid.Guessed && size > p.objected {
		p.objection, p.objected = result.Message, size
	}
	p.read[grid.Mesh] = readGrid{o, result}
	return o.rating(result, grid.Tidy)
}

func (r *Reader) readPage(picture *vision.Picture, hints Hints) ([]Result, error) {
	p := &pageSearch{reader: r, picture: picture, read: map[vision.Mesh]readGrid{}}
	findings := vision.Find(picture, vision.Options{Judge: p.judge, Debug: hints.Debug})
	if p.err != nil {
		return nil, p.err
	}
	var results []Result
	for _, grid := range findings.Grids {
		read := p.read[grid.Mesh]
		if p.isAnswerKey(grid, findings.Grids) {
			read.result = read.observation.place(newSheet(read.observation.cells).filled())
		}
		read.result.Index = len(results) + 1
		results = append(results, read.result)
		debugCells(hints, picture, read.observation, len(results))
	}
	if len(results) == 0 {
		return []Result{{Status: NoGrid, Message: p.whyNoGrid(findings.Others)}}, nil
	}
	return results, nil
}

// isAnswerKey reports whether a grid is a printed solution that does not pass
// for one by itself, since it sets its former givens in bold or is too small to
// read whole. It stands among others like it, or beside a larger puzzle.
func (p *pageSearch) isAnswerKey(grid vision.Grid, all []vision.Grid) bool {
	const mostSize = 0.8
	read := p.read[grid.Mesh]
	return read.result.Status != Filled && read.observation.nearlyFull() && slices.ContainsFunc(all, func(other vision.Grid) bool {
		return grid.Mesh.CellSize() < mostSize*other.Mesh.CellSize() ||
			other.Mesh != grid.Mesh && read.observation.fullOfPrint() && p.read[other.Mesh].observation.fullOfPrint()
	})
}

// whyNoGrid names the likeliest cause.
func (p *pageSearch) whyNoGrid(others []vision.Sighting) string {
	const (
		fewestPixels = 9 * 12 // on a side, for cells that can be read
		leastSharp   = 0.25   // on the scale of vision.Sharpness
	)
	// Any nine by nine that was seen in a far larger lattice is an illusion.
	const farLarger = 12 * 12 // cells
	if p.objection != "" && (len(others) == 0 || others[0].Rows*others[0].Columns < farLarger || others[0].CellSize < p.objected/2) {
		return p.objection
	}
	if min(p.picture.Width, p.picture.Height) < fewestPixels {
		return fmt.Sprintf("no grid found: the picture is too small, at %d×%d pixels; a grid needs about 150×150", p.picture.Width, p.picture.Height)
	}
	if len(others) > 0 {
		switch seen := others[0]; {
		case seen.CutOff:
			return "found a grid that is cut off by the edge of the picture: take in all nine rows and columns"
		case seen.Rows == 9 && seen.Columns == 9:
			return "found a grid that is too small to read: move closer, or scan at a higher resolution"
		default:
			return fmt.Sprintf("found a grid of %d×%d cells, which is not a classic 9×9 Sudoku; if it is one, point at it with --corners", seen.Rows, seen.Columns)
		}
	}
	if vision.Sharpness(p.picture) < leastSharp {
		return "no grid found: the picture looks blurred or blank; hold still, focus, and add light"
	}
	return "no grid found: take in the whole grid from straight above, or point at it with --corners"
}

// readAt reads the grid at the user's corners.
func (r *Reader) readAt(picture *vision.Picture, hints Hints) ([]Result, error) {
	flat, err := meshAt(picture, hints.Corners)
	if err != nil {
		return nil, err
	}
	meshes := []vision.Mesh{flat}
	if fitted, ok := vision.Refit(picture, flat); ok {
		meshes = []vision.Mesh{fitted.Mesh, flat}
	}
	var best readGrid
	rating := -1.0
	for _, mesh := range meshes {
		o, err := r.observe(picture, mesh)
		if err != nil {
			return nil, err
		}
		result := o.Result()
		fit, sure := o.rating(result, true)
		if fit > rating {
			best, rating = readGrid{o, result}, fit
		}
		if sure {
			break
		}
	}
	if best.result.Status == NoGrid {
		best.result.Message = "no Sudoku could be read between those corners: give the outer corners of the whole grid"
	} else {
		best.result.Index = 1
	}
	debugCells(hints, picture, best.observation, 1)
	return []Result{best.result}, nil
}
