package live

import (
	"slices"

	"github.com/sudokulens/sudokulens/pipeline"
	"github.com/sudokulens/sudokulens/vision"
)

// locate follows the target, and searches the frame if that fails.
func (w *watcher) locate(picture *vision.Picture) {
	if w.target != nil {
		if w.target.follow(picture); w.target.missed > mostMissed {
			w.target = nil
		}
	}
	// A known puzzle may have come back too blurred or covered to be recognised.
	if t := w.target; t.inView() && t.puzzle == nil && (t.age < readEvery || t.age%searchEvery == 0) {
		w.recognise(picture, t.match.Mesh)
	}
	if w.wantsSearch() {
		w.search(picture)
	}
	if w.target.inView() {
		w.lastSeen = w.now
	} else if w.now-w.lastSeen > readEvery {
		w.fruitless = 0
	}
}

func (w *watcher) wantsSearch() bool {
	switch t := w.target; {
	case !t.inView():
		return t != nil || w.now >= w.nextSearch
	case t.puzzle == nil:
		// A grid that will not read may have been found a cell out of place.
		return w.fruitless >= eagerReadings && w.now == w.nextReading
	default:
		// Yesterday's solution is often printed beside the puzzle.
		return t.puzzle.result.Status == pipeline.Filled && t.age%readEvery == 0
	}
}

func (w *watcher) search(picture *vision.Picture) {
	w.findings, w.nextSearch = vision.Find(picture, vision.Options{Quick: true}), w.now+searchEvery
	grids := slices.DeleteFunc(slices.Clone(w.findings.Grids), func(grid vision.Grid) bool {
		return w.now < w.shunUntil && coincide(&grid.Mesh, &w.shun) || w.target.inView() && coincide(&grid.Mesh, &w.target.match.Mesh)
	})
	if len(grids) == 0 {
		return
	}
	mesh := slices.MaxFunc(grids, func(a, b vision.Grid) int { return int(a.Mesh.CellSize() - b.Mesh.CellSize()) }).Mesh
	if w.recognise(picture, mesh) {
		return
	}
	if sheet := vision.NewSheet(picture, mesh); sheet != nil {
		w.target = &target{sheet: sheet, match: vision.Match{Likeness: vision.Same, Mesh: mesh, Whole: true, Sharpness: 1}}
	}
}

// coincide reports whether two meshes mark the same grid, however turned.
func coincide(a, b *vision.Mesh) bool {
	const halfACell = 0.5
	return b.Distance(new(turned(a, turnBetween(a, b)))) < halfACell
}

// recognise makes the grid at mesh the target if it is a known puzzle.
func (w *watcher) recognise(picture *vision.Picture, mesh vision.Mesh) bool {
	sheets := make([]*vision.Sheet, len(w.known))
	for i, p := range w.known {
		sheets[i] = p.sheet
	}
	index, match := vision.Recognise(picture, mesh, sheets)
	if index < 0 {
		return false
	}
	w.target = targetOf(w.known[index], match)
	w.remember(w.target.puzzle)
	return true
}

func (w *watcher) remember(p *puzzle) {
	w.known = slices.DeleteFunc(w.known, func(old *puzzle) bool { return repeats(old.result, p.result) })
	if w.known = append(w.known, p); len(w.known) > mostKnown {
		w.known = slices.Delete(w.known, 0, 1)
	}
}

func (w *watcher) forget(p *puzzle) {
	w.known = slices.DeleteFunc(w.known, func(old *puzzle) bool { return old == p })
}
