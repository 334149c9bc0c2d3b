package picture

import (
	"bytes"
	"encoding/binary"

	"github.com/sudokulens/sudokulens/vision"
)

// orientation is the EXIF and TIFF tag that says how stored rows are shown,
// from 1 to 8. Any other value means "as stored".
type orientation int

const exifPrefix = "Exif\x00\x00"

// exifOrientation reads the tag from an EXIF block. A broken block has none.
func exifOrientation(exif []byte) orientation {
	const tag, entrySize = 0x0112, 12
	exif = bytes.TrimPrefix(exif, []byte(exifPrefix))
	if len(exif) < 8 {
		return 0
	}
	var order binary.ByteOrder = binary.BigEndian
	if exif[0] == 'I' {
		order = binary.LittleEndian
	}
	directory := int64(order.Uint32(exif[4:]))
	if directory+2 > int64(len(exif)) {
		return 0
	}
	entries := exif[directory+2:]
	for n := order.Uint16(exif[directory:]); n > 0 && len(entries) >= entrySize; n, entries = n-1, entries[entrySize:] {
		if order.Uint16(entries) == tag {
			return orientation(order.Uint16(entries[8:]))
		}
	}
	return 0
}

// canvas takes a picture's rows as they are stored, and puts each pixel where
// it is shown. A decoder that gives bands of rows thus needs no second copy.
type canvas struct {
	*vision.Picture
	storedWidth          int
	origin, across, down int // in bytes: of the first stored pixel, and to the next in its row and column
}

func (o orientation) turns() bool { return o >= 2 && o <= 8 }

func (o orientation) newCanvas(width, height int) canvas {
	c := canvas{storedWidth: width}
	transposed := o >= 5 && o <= 8
	if transposed {
		width, height = height, width
	}
	c.Picture = vision.NewPicture(width, height)
	right, below := 3, 3*width
	if o == 2 || o == 3 || o == 6 || o == 7 {
		c.origin, right = c.origin+right*(width-1), -right
	}
	if o == 3 || o == 4 || o == 7 || o == 8 {
		c.origin, below = c.origin+below*(height-1), -below
	}
	c.across, c.down = right, below
	if transposed {
		c.across, c.down = below, right
	}
	return c
}

// bandRows is a number of rows whose columns, once turned, fill a few cache
// lines each.
const bandRows = 64

// put places up to bandRows stored rows, of which the first is row y.
func (c canvas) put(y int, band []byte) {
	stride := 3 * c.storedWidth
	outer, inner := len(band)/stride, c.storedWidth
	fromOuter, fromInner, toOuter, toInner := stride, 3, c.down, c.across
	if c.down == 3 || c.down == -3 { // go by columns, so that writes stay in order
		outer, inner = inner, outer
		fromOuter, fromInner, toOuter, toInner = fromInner, fromOuter, toInner, toOuter
	}
	pix := c.Pix
	for i := range outer {
		from, to := i*fromOuter, c.origin+y*c.down+i*toOuter
		for range inner {
			*(*[3]byte)(pix[to:]) = [3]byte(band[from:])
			from, to = from+fromInner, to+toInner
		}
	}
}

// apply returns a stored picture as it is shown.
func (o orientation) apply(stored *vision.Picture) *vision.Picture {
	if !o.turns() {
		return stored
	}
	c, stride := o.newCanvas(stored.Width, stored.Height), 3*stored.Width
	for y := 0; y < stored.Height; y += bandRows {
		c.put(y, stored.Pix[y*stride:min(y+bandRows, stored.Height)*stride])
	}
	return c.Picture
}
