package track

import (
	"math"

	"github.com/sudokulens/sudokulens/vision"
)

// turns are the ways that a grid can lie: four, and their mirror images.
const turns = 8

func turned(lattice vision.Lattice, turn int) vision.Lattice {
	return lattice.Turned(turn, turn >= turns/2)
}

// turnBetween returns the turn that brings one lattice closest to another.
func turnBetween(from, to vision.Lattice) (best int) {
	least := math.Inf(1)
	for turn := range turns {
		if distance := to.Distance(turned(from, turn)); distance < least {
			best, least = turn, distance
		}
	}
	return best
}

// coincide reports whether two lattices mark the same cells, however turned.
func coincide(a, b vision.Lattice) bool {
	const halfACell = 0.5
	return a.Size() == b.Size() && overlap(a, b) && b.Distance(turned(a, turnBetween(a, b))) < halfACell
}

// overlap reports whether one lattice has its centre well within the other.
func overlap(a, b vision.Lattice) bool {
	const reach = 0.45 // of a side: as far as the centre of a samurai's corner grid
	p, q := a.Centre(), b.Centre()
	return math.Hypot(p.X-q.X, p.Y-q.Y) < reach*max(side(a), side(b))
}

func side(l vision.Lattice) float64 { return float64(l.Size()) * l.CellSize() }
