package pixels

import "encoding/binary"

// Sum holds a pixel's first, third and second channel in 16 bits each, so that
// one multiplication weighs all three. It has room for 256 samples.
type Sum uint64

// AddColour adds the samples along a path to sums, and repeats the image's edge
// outside it.
func (m *Image) AddColour(sums []Sum, path Path) {
	done := m.addColourVectors(sums, path)
	m.addColourPortable(sums[done:], path.Every(1, done))
}

// Average stores sums of n samples each as a row of pixels.
func Average(row []byte, sums []Sum, n int) {
	// For one sample, the most that 16 bits hold still rounds to the same level.
	share := uint16(min((one+n/2)/n, one-1))
	done := averageVectors(row[:3*len(sums)], sums, share)
	averagePortable(row[3*done:], sums[done:], Sum(share))
}

// interior returns the limits of the points whose pixels can be loaded eight
// bytes at once.
func (m *Image) interior() (x, y uint) {
	return uint(max(m.Width-2, 0) * one), uint((m.Height - 1) * one)
}

func (m *Image) addColourPortable(sums []Sum, path Path) {
	x, y := path.x, path.y
	pix, stride := m.Pix, 3*m.Width
	endX, endY := m.interior()
	for i := range sums {
		if uint(x) < endX && uint(y) < endY {
			at, fx := y>>16*stride+x>>16*3, Sum(x>>8&255)
			upper, lower := binary.LittleEndian.Uint64(pix[at:at+8]), binary.LittleEndian.Uint64(pix[at+stride:at+stride+8])
			sums[i] += blend(blend(spread(upper), spread(upper>>24), fx), blend(spread(lower), spread(lower>>24), fx), Sum(y>>8&255))
		} else {
			sums[i] += m.nearest((x+one/2)>>16, (y+one/2)>>16)
		}
		x, y = x+path.dx, y+path.dy
	}
}

// spread turns the low three bytes of a word into a Sum.
func spread(pixel uint64) Sum { return Sum(pixel&0xff00ff | pixel&0xff00<<24) }

// blend returns the colour that is share 256ths of the way from a to b.
func blend(a, b, share Sum) Sum {
	const half, low = 0x80_0080_0080, 0xff_00ff_00ff
	return (a*(256-share) + b*share + half) >> 8 & low
}

// nearest returns a pixel, or the closest one if it is outside the image.
func (m *Image) nearest(x, y int) Sum {
	pixel := m.Pix[3*(min(max(y, 0), m.Height-1)*m.Width+min(max(x, 0), m.Width-1)):]
	return spread(uint64(pixel[0]) | uint64(pixel[1])<<8 | uint64(pixel[2])<<16)
}

func averagePortable(row []byte, sums []Sum, share Sum) {
	for x, sum := range sums {
		const half = one / 2
		row[3*x], row[3*x+2], row[3*x+1] = byte((sum&0xffff*share+half)>>16), byte((sum>>16&0xffff*share+half)>>16), byte((sum>>32*share+half)>>16)
	}
}
