package interpret

import (
	"math"
	"slices"
)

// Pool joins the evidence of several frames of one grid, each with a positive weight.
func Pool(frames []*Evidence, weights []float64) *Evidence {
	heaviest, total := slices.Max(weights), 0.0
	for _, weight := range weights {
		total += weight
	}
	pooled := *frames[slices.Index(weights, heaviest)]
	const (
		// Frames of one scene share most of their faults, so any number of them
		// counts for little more than the best.
		mostFrames = 1.3
		// floor keeps one frame, with a thumb in it, from vetoing the rest.
		floor = 1e-6
	)
	worth := min(total/heaviest, mostFrames)
	for i := range pooled.Cells {
		cell := &pooled.Cells[i]
		var evidence [10]float64
		var handwritten, inked float64
		cell.Damaged = 0
		for j, frame := range frames {
			seen, share := &frame.Cells[i], weights[j]/total
			for digit, p := range seen.Digits {
				evidence[digit] += share * worth * math.Log(p+floor)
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
