package picture

import "github.com/sudokulens/sudokulens/vision"

// layout describes pixels of four bytes, the last of which is alpha.
type layout struct {
	redFirst      bool
	premultiplied bool
}

// flatten lays pixels of four bytes over a backdrop, in place.
func flatten(pix []byte, width, height int, form layout) *vision.Picture {
	backdrop, opaque := chooseBackdrop(pix, form)
	n := width * height
	for i := range n {
		in := pix[4*i : 4*i+4 : 4*i+4]
		b, g, r, alpha := in[0], in[1], in[2], in[3]
		if form.redFirst {
			b, r = r, b
		}
		if alpha != 255 && !opaque {
			behind := scale(backdrop, 255-alpha)
			if !form.premultiplied {
				b, g, r = scale(b, alpha), scale(g, alpha), scale(r, alpha)
			}
			b, g, r = min(b, alpha)+behind, min(g, alpha)+behind, min(r, alpha)+behind
		}
		out := pix[3*i : 3*i+3 : 3*i+3]
		out[0], out[1], out[2] = b, g, r
	}
	return &vision.Picture{Pix: pix[:3*n], Width: width, Height: height}
}

func scale(value, alpha uint8) uint8 { return uint8((int(value)*int(alpha) + 127) / 255) }

// chooseBackdrop returns white, unless the picture is light strokes on nothing,
// which were made for a dark page and would vanish. An alpha that is zero
// throughout is padding, and the picture is opaque.
func chooseBackdrop(pix []byte, form layout) (backdrop uint8, opaque bool) {
	const (
		stride     = 4 * 7 // in bytes: a sample is enough, and an odd step does not keep to a column
		lightLevel = 170   // of 255: lighter ink is hard to read on white
	)
	var samples, inked, light int
	for i := 0; i+4 <= len(pix); i += stride {
		samples++
		alpha := int(pix[i+3])
		if alpha < 128 {
			continue
		}
		inked++
		level := (int(pix[i]) + int(pix[i+1]) + int(pix[i+2])) / 3
		if form.premultiplied {
			level = level * 255 / alpha
		}
		if level > lightLevel {
			light++
		}
	}
	if 2*inked < samples && 2*light > inked {
		return 0, false
	}
	for i := 3; i < len(pix); i += 4 {
		if pix[i] != 0 {
			return 255, false
		}
	}
	return 255, true
}

// stretch repeats each pixel across and down.
func stretch(in *vision.Picture, across, down int) *vision.Picture {
	if across == 1 && down == 1 {
		return in
	}
	out := vision.NewPicture(in.Width*across, in.Height*down)
	for y := range out.Height {
		from, to := in.Pix[3*in.Width*(y/down):], out.Pix[3*out.Width*y:]
		for x := range out.Width {
			copy(to[3*x:3*x+3], from[3*(x/across):])
		}
	}
	return out
}
