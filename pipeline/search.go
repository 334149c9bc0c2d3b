package pipeline

import (
	"context"
	"fmt"
	"slices"

	"github.com/sudokulens/sudokulens/vision"
)

// pageSearch reads the candidates that vision offers in one picture.
type pageSearch struct {
	ctx       context.Context
	reader    *Reader
	picture   *vision.Picture
	read      map[vision.Mesh]readGrid
	objection string  // to the largest candidate that was turned down
	objected  float64 // that one's cell size
	err       error
}

type readGrid struct {
	observation *Observation
	result      Outcome
}

func (p *pageSearch) judge(grid vision.Grid) (rating float64, sure bool) {
	if p.err != nil {
		return 0, false
	}
	var o *Observation
	if o, p.err = p.reader.observe(p.picture, grid); p.err != nil {
		return 0, false
	}
	result := o.Outcome(p.ctx)
	if size := grid.Mesh.CellSize(); result.Status == NoGrid && !grid.Guessed && size > p.objected {
		p.objection, p.objected = result.Message, size
	}
	p.read[grid.Mesh] = readGrid{o, result}
	return o.rating(result, grid.Tidy)
}

func (r *Reader) search(ctx context.Context, picture *vision.Picture, hints Hints) (Contents, error) {
	p := &pageSearch{ctx: ctx, reader: r, picture: picture, read: map[vision.Mesh]readGrid{}}
	findings := vision.Find(picture, vision.Options{Judge: p.judge, Debug: hints.Debug})
	if p.err != nil {
		return Contents{}, p.err
	}
	var results []Outcome
	for _, grid := range findings.Grids {
		read := p.read[grid.Mesh]
		if p.isAnswerKey(grid, findings.Grids) {
			read.result = (&sighting{Observation: read.observation, answerKey: true}).outcome(ctx)
		}
		results = append(results, read.result)
		debugCells(hints, picture, read.observation, len(results))
	}
	if len(results) == 0 {
		return Contents{Outcomes: []Outcome{noGrid(p.whyNoGrid(findings.Others))}}, nil
	}
	return Contents{Outcomes: numbered(results)}, nil
}

// isAnswerKey reports whether a grid is a printed solution that does not pass
// for one by itself, since it sets its former givens in bold or is too small to
// read whole. It stands among others like it, or beside a larger puzzle.
func (p *pageSearch) isAnswerKey(grid vision.Grid, all []vision.Grid) bool {
	const mostSize = 0.8
	read := p.read[grid.Mesh]
	return read.result.Status != Filled && read.observation.evidence.NearlyFull() && slices.ContainsFunc(all, func(other vision.Grid) bool {
		return grid.Mesh.CellSize() < mostSize*other.Mesh.CellSize() ||
			other.Mesh != grid.Mesh && read.observation.evidence.FullOfPrint() && p.read[other.Mesh].observation.evidence.FullOfPrint()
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
func (r *Reader) readAt(ctx context.Context, picture *vision.Picture, hints Hints) (Contents, error) {
	flat, err := meshAt(picture, hints.Corners)
	if err != nil {
		return Contents{}, err
	}
	grids := []vision.Grid{{Mesh: flat}}
	if fitted, ok := vision.Refit(picture, flat); ok {
		grids = []vision.Grid{{Mesh: fitted.Mesh, Irregular: fitted.Irregular}, {Mesh: flat, Irregular: fitted.Irregular}}
	}
	var best readGrid
	rating := -1.0
	for _, grid := range grids {
		o, err := r.observe(picture, grid)
		if err != nil {
			return Contents{}, err
		}
		result := o.Outcome(ctx)
		fit, sure := o.rating(result, true)
		if fit > rating {
			best, rating = readGrid{o, result}, fit
		}
		if sure {
			break
		}
	}
	if best.result.Status == NoGrid {
		best.result.Message = "no Sudoku could be read between those corners, which must be the outer ones of the whole grid; " + best.result.Message
	} else {
		best.result.Index = 1
	}
	debugCells(hints, picture, best.observation, 1)
	return Contents{Outcomes: []Outcome{best.result}}, nil
}
