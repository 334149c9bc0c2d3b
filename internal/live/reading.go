package live

import (
	"image"
	"slices"

	"github.com/sudokulens/sudokulens/pipeline"
	"github.com/sudokulens/sudokulens/solver"
	"github.com/sudokulens/sudokulens/vision"
)

// Observer reads the cells of a grid. A *pipeline.Reader is one.
type Observer interface {
	Observe(img image.Image, mesh vision.Mesh) (*pipeline.Observation, error)
}

// reading is one frame's evidence, and the result of pooling it with the
// readings before it.
type reading struct {
	picture     *vision.Picture
	observation *pipeline.Observation
	turn        int // takes the tracked mesh to the upright one
	sharpness   float64
	support     float64 // the share of the grid's lines that could be seen
	result      pipeline.Result
	// steady counts the readings in a row, up to this, that gave its result.
	steady int
}

// evidence is the latest readings of one grid, oldest first.
type evidence []reading

const (
	// mostPooled lets a reading with a thumb in it drop out again.
	mostPooled = 8
	// An answer is shown after fewestReadings, if the last two pools agree on it.
	fewestReadings = 3
	// steadyFailures equal results in a row are needed to say that a puzzle has
	// no answer, since a better frame is the likelier cure.
	steadyFailures = 12
)

// with returns the evidence after reading one more frame. It changes nothing,
// so it can run in the background.
func (e evidence) with(observer Observer, picture *vision.Picture, match vision.Match) (evidence, error) {
	grid, _ := vision.Refit(picture, match.Mesh) // which keeps the mesh if it fails
	mesh := grid.Mesh
	observation, err := observer.Observe(picture, mesh)
	if err != nil {
		return nil, err
	}
	latest := reading{picture: picture, observation: observation, turn: turnBetween(&mesh, &observation.Mesh), sharpness: match.Sharpness, support: grid.Support, steady: 1}
	next := append(slices.Clone(e[max(len(e)+1-mostPooled, 0):]), latest)
	var observations []*pipeline.Observation
	var weights []float64
	for _, r := range next.aligned() {
		const least = 1e-6 // Pool takes no weight of 0
		observations, weights = append(observations, r.observation), append(weights, max(r.sharpness*r.sharpness, least))
	}
	latest.result = pipeline.Pool(observations, weights).Result()
	if len(e) > 0 && sameReading(e.latest().result, latest.result) {
		latest.steady += e.latest().steady
	}
	next[len(next)-1] = latest
	return next, nil
}

func (e evidence) latest() *reading { return &e[len(e)-1] }

// aligned returns the readings that agree with the latest on which way is up.
func (e evidence) aligned() evidence {
	return slices.DeleteFunc(slices.Clone(e), func(r reading) bool { return r.turn != e.latest().turn })
}

// sharpest returns the best of the readings that were pooled.
func (e evidence) sharpest() reading {
	best := *e.latest()
	for _, r := range e.aligned() {
		if r.sharpness*r.support > best.sharpness*best.support {
			best = r
		}
	}
	return best
}

// settled reports whether the latest result can be announced.
func (e evidence) settled() bool {
	switch latest := e.latest(); {
	case isSure(latest.result):
		return len(e) >= fewestReadings && latest.steady >= 2
	case latest.result.Status == pipeline.Uncertain, latest.result.Status == pipeline.NoGrid:
		return false
	default:
		return latest.steady >= steadyFailures
	}
}

// isSure reports whether a result has a solution that can be trusted.
func isSure(result pipeline.Result) bool {
	return result.Solution != nil && (result.Status == pipeline.Solved || result.Status == pipeline.Filled)
}

func sameReading(a, b pipeline.Result) bool {
	return a.Status == b.Status && sameGrid(a.Givens, b.Givens) && sameGrid(a.Entries, b.Entries)
}

func sameGrid(a, b *solver.Grid) bool { return a == b || a != nil && b != nil && *a == *b }

// within reports whether every digit of a is also in b.
func within(a, b *solver.Grid) bool {
	for cell, digit := range a {
		if digit != 0 && digit != b[cell] {
			return false
		}
	}
	return true
}

// repeats reports whether a result is of the same puzzle as an earlier one,
// allowing for givens that were covered in either, and is no news.
func repeats(result, earlier pipeline.Result) bool {
	if result.Solution != nil && !sameGrid(result.Solution, earlier.Solution) {
		return false
	}
	return within(result.Givens, earlier.Givens) || result.Solution != nil && within(earlier.Givens, result.Givens)
}

// turned numbers the eight ways that a mesh can lie.
func turned(mesh *vision.Mesh, turn int) vision.Mesh { return mesh.Turned(turn, turn >= 4) }

// turnBetween returns the turn that brings one mesh closest to another.
func turnBetween(from, to *vision.Mesh) (best int) {
	distance := func(turn int) float64 { return to.Distance(new(turned(from, turn))) }
	for turn := range 8 {
		if distance(turn) < distance(best) {
			best = turn
		}
	}
	return best
}
