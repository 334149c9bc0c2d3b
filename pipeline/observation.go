package pipeline

import (
	"context"
	"image"
	"math"
	"slices"

	"github.com/sudokulens/sudokulens/internal/interpret"
	"github.com/sudokulens/sudokulens/vision"
)

// Observation is the evidence for each cell of one grid, before the rules have
// had their say. Video pools several before it asks for an outcome.
type Observation struct {
	// Mesh is where the grid lies, upright.
	Mesh vision.Mesh

	evidence *interpret.Evidence
	lines    vision.Grid // what the grid's lines say of it
	strict   bool
}

// Observe reads the cells of the grid at mesh, whichever way it is turned.
func (r *Reader) Observe(img image.Image, mesh vision.Mesh) (*Observation, error) {
	r.turn.Lock()
	defer r.turn.Unlock()
	picture := vision.FromImage(img)
	fitted, _ := vision.Refit(picture, mesh)
	return r.observe(picture, vision.Grid{Mesh: mesh, Irregular: fitted.Irregular})
}

func (r *Reader) observe(picture *vision.Picture, grid vision.Grid) (*Observation, error) {
	reading, err := r.cells.Glance(picture, grid.Mesh)
	if err != nil {
		return nil, err
	}
	evidence := &interpret.Evidence{Cells: reading.Cells, Upright: reading.Upright}
	if evidence.Objection() == "" { // else not worth Tesseract's time
		err = r.cells.Study(picture, reading)
		evidence.Cells = reading.Cells
	}
	return &Observation{Mesh: reading.Mesh, evidence: evidence, lines: grid, strict: r.options.Strict}, err
}

// Pool joins observations of one grid, each with a positive weight. It returns
// nil if there are none, or if the two lists differ in length.
func Pool(observations []*Observation, weights []float64) *Observation {
	if len(observations) == 0 || len(weights) != len(observations) {
		return nil
	}
	pooled := *observations[slices.Index(weights, slices.Max(weights))]
	pooled.evidence = interpret.Pool(mapped(observations, func(o *Observation) *interpret.Evidence { return o.evidence }), weights)
	return &pooled
}

// Outcome returns what the rules make of the observation. Its status is NoGrid
// if the cells do not hold a Sudoku.
func (o *Observation) Outcome(ctx context.Context) Outcome {
	return (&sighting{Observation: o}).outcome(ctx)
}

// sighting is all that is known of a grid in a picture.
type sighting struct {
	*Observation
	answerKey bool // the rest of the page shows it to be a printed solution
	said      testimony
}

func (s sighting) corrected(said testimony) *sighting {
	s.said = s.said.then(said)
	return &s
}

// outcome is the way of every grid from evidence to a status, whether it was
// found, pointed at, filmed or corrected.
func (s *sighting) outcome(ctx context.Context) Outcome {
	if s.evidence == nil {
		return noGrid("no grid was observed")
	}
	if objection := s.evidence.Objection(); objection != "" {
		return noGrid(objection)
	}
	// Among enough wrong places, repairs will give one a solution.
	guessed := s.lines.Guessed && s.said.stated == nil
	reading := s.evidence.Read(interpret.Options{Stated: s.said.stated, AnswerKey: s.answerKey, Strict: s.strict || guessed && !s.answerKey})
	o := conclude(ctx, s.said.appliedTo(reading))
	if objection, refused := vet(o, s.lines.Irregular, guessed); refused {
		return noGrid(objection)
	}
	o.seen = s
	return o.At(s.Mesh.Lattice())
}

// At returns the outcome as it lies at another place, as in a later frame.
func (o Outcome) At(lattice vision.Lattice) Outcome {
	if !o.HasPuzzle() {
		return o
	}
	o.Lattice, o.Corners = lattice, nil
	for grid := range o.Grids() {
		origin := partOf(o.Puzzle.Shape, grid).origin
		o.Corners = append(o.Corners, cornersOf(lattice.Part(origin.Row, origin.Column, o.Puzzle.Shape.Size())))
	}
	return o
}

func cornersOf(lattice vision.Lattice) (corners [4][2]float64) {
	const places = 10 // a tenth of a pixel
	for i, corner := range lattice.Corners() {
		corners[i] = [2]float64{math.Round(corner.X*places) / places, math.Round(corner.Y*places) / places}
	}
	return corners
}
