package pixels

// Profile holds sums of grey levels, scaled by 256.
type Profile [32]int32

// AddGrey adds the samples along a path to sums, and repeats the image's edge
// outside it. The image must be at least two pixels each way.
func (m *Image) AddGrey(sums *Profile, path Path) {
	if !m.addGreyVectors(sums, path) {
		m.addGreyPortable(sums, path)
	}
}

// lastPoint returns the furthest point that has pixels to its right and below.
func (m *Image) lastPoint() (x, y int) { return (m.Width-1)*one - 1, (m.Height-1)*one - 1 }

func (m *Image) addGreyPortable(sums *Profile, path Path) {
	x, y := path.x, path.y
	lastX, lastY := m.lastPoint()
	pix, width := m.Pix, m.Width
	for i := range sums {
		cx, cy := x, y
		if uint(x) > uint(lastX) || uint(y) > uint(lastY) {
			cx, cy = min(max(x, 0), lastX), min(max(y, 0), lastY)
		}
		fx, fy := int32(cx>>8&255), int32(cy>>8&255)
		at := cy>>16*width + cx>>16
		topLeft, bottomLeft := int32(pix[at]), int32(pix[at+width])
		top := topLeft<<8 + (int32(pix[at+1])-topLeft)*fx
		bottom := bottomLeft<<8 + (int32(pix[at+width+1])-bottomLeft)*fx
		sums[i] += top + (bottom-top)*fy>>8
		x, y = x+path.dx, y+path.dy
	}
}

// ToGrey fills grey with the brightness of as many blue, green, red triples.
func ToGrey(grey, bgr []byte) {
	done := toGreyVectors(grey, bgr[:3*len(grey)])
	toGreyPortable(grey[done:], bgr[3*done:])
}

// The channels' shares of brightness, in 256ths.
const blueShare, greenShare, redShare = 29, 150, 77

func toGreyPortable(grey, bgr []byte) {
	for i := range grey {
		grey[i] = byte((blueShare*int(bgr[3*i]) + greenShare*int(bgr[3*i+1]) + redShare*int(bgr[3*i+2]) + 128) >> 8)
	}
}
