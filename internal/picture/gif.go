package picture

import (
	"bytes"
	"image"
	"image/draw"
	"image/gif"
	"strings"

	"github.com/sudokulens/sudokulens/internal/refusal"
	"github.com/sudokulens/sudokulens/vision"
)

func decodeGIF(data []byte, limits refusal.Limits) (*vision.Picture, error) {
	const trailer = "\x00;"
	input := bytes.NewReader(data)
	explain := func(err error) error {
		if input.Len() == 0 && !bytes.HasSuffix(data, []byte(trailer)) {
			return refusal.Truncated(GIF)
		}
		return refusal.Damaged(GIF, strings.TrimPrefix(err.Error(), "gif: "))
	}
	header, err := gif.DecodeConfig(input)
	if err != nil {
		return nil, explain(err)
	}
	if err := refusal.OfSize(limits, header.Width, header.Height); err != nil {
		return nil, err
	}
	input.Reset(data)
	frame, err := gif.Decode(input)
	if err != nil {
		return nil, explain(err)
	}
	if input.Len() == 0 { // the decoder stops at the first frame, and more must follow
		return nil, refusal.Truncated(GIF)
	}
	screen := image.NewRGBA(image.Rect(0, 0, header.Width, header.Height))
	draw.Draw(screen, frame.Bounds(), frame, frame.Bounds().Min, draw.Src)
	return flatten(screen.Pix, header.Width, header.Height, layout{redFirst: true, premultiplied: true}), nil
}
