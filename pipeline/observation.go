package pipeline

import (
	"image"
	"math"
	"slices"

	"github.com/sudokulens/sudokulens/ocr"
	"github.com/sudokulens/sudokulens/vision"
)

// Observation is the evidence for each cell of one grid, before the rules have
// had their say. Video pools several before it asks for a result.
type Observation struct {
	// Mesh is where the grid lies, upright.
	Mesh vision.Mesh

	cells   [81]ocr.Cell
	upright float64
}

// Observe reads the cells of the grid at mesh, whichever way it is turned.
func (r *Reader) Observe(img image.Image, mesh vision.Mesh) (*Observation, error) {
	r.turn.Lock()
	defer r.turn.Unlock()
	return r.observe(vision.FromImage(img), mesh)
}

func (r *Reader) observe(picture *vision.Picture, mesh vision.Mesh) (*Observation, error) {
	reading, err := r.cells.Glance(picture, mesh)
	if err != nil {
		return nil, err
	}
	o := &Observation{Mesh: reading.Mesh, cells: reading.Cells, upright: reading.Upright}
	if o.objection() != "" {
		return o, nil // not worth Tesseract's time
	}
	err = r.cells.Study(picture, reading)
	o.cells = reading.Cells
	return o, err
}

// Pool joins observations of one grid, each with a positive weight. It returns
// nil if there are none, or if the two lists differ in length.
func Pool(observations []*Observation, weights []float64) *Observation {
	if len(observations) == 0 || len(weights) != len(observations) {
		return nil
	}
	heaviest, total := slices.Max(weights), 0.0
	for _, weight := range weights {
		total += weight
	}
	pooled := *observations[slices.Index(weights, heaviest)]
	const (
		// Frames of one scene share most of their faults, so any number of them
		// counts for little more than the best.
		mostFrames = 1.3
		// floor keeps one frame, with a thumb in it, from vetoing the rest.
		floor = 1e-6
	)
	frames := min(total/heaviest, mostFrames)
	for i := range pooled.cells {
		cell := &pooled.cells[i]
		var evidence [10]float64
		var handwritten, inked float64
		cell.Damaged = 0
		for j, o := range observations {
			seen, share := &o.cells[i], weights[j]/total
			for digit, p := range seen.Digits {
				evidence[digit] += share * frames * math.Log(p+floor)
			}
			cell.Damaged += share * seen.Damaged
			handwritten, inked = handwritten+share*(1-seen.Digits[0])*seen.Handwritten, inked+share*(1-seen.Digits[0])
		}
		sum := 0.0
		for _, e := range evidence {
			sum += math.Exp(e)
		}
		for digit, e := range evidence {
			cell.Digits[digit] = math.Exp(e) / sum
		}
		cell.Handwritten = handwritten / max(inked, floor)
	}
	return &pooled
}

// Result returns what the rules make of the observation. Its status is NoGrid
// if the cells do not hold a Sudoku.
func (o *Observation) Result() Result {
	if objection := o.objection(); objection != "" {
		return Result{Status: NoGrid, Message: objection}
	}
	return o.place(newSheet(o.cells).result())
}

// place adds where the grid lies to a result.
func (o *Observation) place(result Result) Result {
	result.Mesh, result.Corners = new(o.Mesh), new([4][2]float64)
	for i, corner := range o.Mesh.Corners() {
		const places = 10 // a tenth of a pixel
		result.Corners[i] = [2]float64{math.Round(corner.X*places) / places, math.Round(corner.Y*places) / places}
	}
	return result
}
