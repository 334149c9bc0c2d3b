package vision

import "math"

// An edge is the piece of line between two neighbouring crossings. It is
// measured by a profile of the grey levels across it.
const (
	// stepsPerCell is the resolution of a profile.
	stepsPerCell = 32
	// reach is how far, in steps, a line is sought on either side of where it
	// is expected. Digits begin at about a quarter of a cell.
	reach = 8
	// nearFlank and farFlank are the distances, in steps, at which the paper
	// beside a thin line and beside a thick or blurred one is sampled.
	nearFlank, farFlank = 2, 5
	// An edge is measured in parts, and the weakest decides: a line runs all
	// the way, and a digit's stroke does not.
	edgeParts, samplesPerPart = 3, 3

	profileLength = 2*(reach+farFlank) + 1
)

// response says, in grey levels, how clearly a line runs at each offset from
// -reach to reach steps.
type response [2*reach + 1]float32

// measureEdge looks for a line near the one from a to b. across is one cell in
// the direction of positive offsets. All are in the full picture's pixels.
func (p *plane) measureEdge(a, b, across Point, r ruling) response {
	var parts [edgeParts]response
	var grain float32
	for part := range parts {
		var profile [profileLength]int32
		p.addPart(&profile, a, b, across, part)
		parts[part] = r.linesIn(&profile)
		grain += grainOf(&profile) / edgeParts
	}
	var whole response
	for i := range whole {
		before, after := max(i-1, 0), min(i+1, 2*reach)
		// The line may slant by a step either way.
		ends := max(min(parts[0][i], parts[2][i]), min(parts[0][before], parts[2][after]), min(parts[0][after], parts[2][before]))
		whole[i] = max(min(parts[1][i], ends)-grainWeight*grain, 0)
	}
	return whole
}

// grainWeight times the grain is what chance makes of a line in wood, cloth or
// small print.
const grainWeight = 2

// grainOf returns how rough the smoothest stretch of a profile is, in grey
// levels. Beside a real line there is some clean paper.
func grainOf(profile *[profileLength]int32) float32 {
	const stretch = 5 // steps
	least := int32(math.MaxInt32)
	for start := nearFlank; start+stretch+nearFlank <= profileLength; start += stretch + 1 {
		var sum int32
		for i := start; i < start+stretch; i++ {
			bend := profile[i-nearFlank] - 2*profile[i] + profile[i+nearFlank]
			sum += max(bend, -bend)
		}
		least = min(least, sum)
	}
	return float32(least) / (2 * stretch * 256 * samplesPerPart)
}

// addPart adds the profiles across one part of an edge.
func (p *plane) addPart(profile *[profileLength]int32, a, b, across Point, part int) {
	step := across.times(1 / (stepsPerCell * p.scale))
	for sample := range samplesPerPart {
		along := (float64(part*samplesPerPart+sample) + 1) / (edgeParts*samplesPerPart + 1)
		p.addProfile(profile, a.to(b, along).times(1/p.scale).minus(step.times(reach+farFlank)), step)
	}
}

// addProfile adds bilinear samples, scaled by 256, along a straight path.
func (p *plane) addProfile(profile *[profileLength]int32, start, step Point) {
	const one = 1 << 16
	x, y := int((start.X-0.5)*one), int((start.Y-0.5)*one)
	dx, dy := int(step.X*one), int(step.Y*one)
	lastX, lastY := (p.width-1)*one-1, (p.height-1)*one-1
	pix, width := p.pix, p.width
	for i := range profile {
		cx, cy := x, y
		if uint(x) > uint(lastX) || uint(y) > uint(lastY) {
			cx, cy = min(max(x, 0), lastX), min(max(y, 0), lastY)
		}
		fx, fy := int32(cx>>8&255), int32(cy>>8&255)
		at := cy>>16*width + cx>>16
		topLeft, bottomLeft := int32(pix[at]), int32(pix[at+width])
		top := topLeft<<8 + (int32(pix[at+1])-topLeft)*fx
		bottom := bottomLeft<<8 + (int32(pix[at+width+1])-bottomLeft)*fx
		profile[i] += top + (bottom-top)*fy>>8
		x, y = x+dx, y+dy
	}
}

// linesIn scores each offset of a profile by how far it stands out from both
// of its flanks, so that the border of a shadow counts for nothing.
func (r ruling) linesIn(profile *[profileLength]int32) (lines response) {
	for i := range lines {
		around := profile[i : i+2*farFlank+1]
		middle := around[farFlank]
		nearA, nearB, farA, farB := around[farFlank-nearFlank], around[farFlank+nearFlank], around[0], around[2*farFlank]
		dark := min(max(nearA, farA), max(nearB, farB)) - middle
		light := middle - max(min(nearA, farA), min(nearB, farB))
		strength := dark
		switch r {
		case lightLines:
			strength = light
		case anyEdge:
			rise := around[farFlank+1] - around[farFlank-1]
			strength = max(dark, light, rise/3, -rise/3)
		case darkLines:
		}
		lines[i] = float32(max(strength, 0)) / (256 * samplesPerPart)
	}
	return lines
}

// peakNear returns the offset in cells and the strength of the strongest line
// within slack steps of index centre.
func (r *response) peakNear(centre, slack int) (offset, strength float64) {
	best := centre
	for i := max(centre-slack, 0); i <= min(centre+slack, 2*reach); i++ {
		if r[i] > r[best] {
			best = i
		}
	}
	// The centre of mass of the peak's top finds the middle of a thick line.
	const top, widest = 0.7, 3
	floor := top * r[best]
	var mass, moment float32
	for direction := -1; direction <= 1; direction += 2 {
		for i := best + max(direction, 0); i >= max(best-widest, 0) && i <= min(best+widest, 2*reach) && r[i] > floor; i += direction {
			mass, moment = mass+r[i]-floor, moment+(r[i]-floor)*float32(i)
		}
	}
	if mass == 0 {
		return float64(centre-reach) / stepsPerCell, 0
	}
	return float64(moment/mass-reach) / stepsPerCell, float64(r[best])
}
