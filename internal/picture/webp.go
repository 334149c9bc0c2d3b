package picture

import (
	"bytes"
	"encoding/binary"
	"slices"

	"golang.org/x/image/webp"

	"github.com/sudokulens/sudokulens/internal/refusal"
	"github.com/sudokulens/sudokulens/vision"
)

const riffHeaderSize, chunkHeaderSize = 12, 8

func decodeWebP(data []byte, limits refusal.Limits) (*vision.Picture, error) {
	size := chunkHeaderSize + int64(binary.LittleEndian.Uint32(data[4:]))
	if size > int64(len(data)) {
		return nil, refusal.Truncated(WebP)
	}
	turn := exifOrientation(webpChunk(data, "EXIF"))
	if frame := webpChunk(data, "ANMF"); frame != nil {
		data = stillOf(frame)
	}
	header, err := webp.DecodeConfig(bytes.NewReader(data))
	if err != nil {
		return nil, refusal.Damaged(WebP, err)
	}
	if err := refusal.OfSize(limits, header.Width, header.Height); err != nil {
		return nil, err
	}
	picture, err := decodeWithOpenCV(WebP, data, true)
	if err != nil {
		return nil, err
	}
	return turn.apply(picture), nil
}

// webpChunk returns the body of the first chunk of a kind, or nil.
func webpChunk(data []byte, kind string) []byte {
	for rest := data[riffHeaderSize:]; len(rest) >= chunkHeaderSize; {
		end := chunkHeaderSize + int64(binary.LittleEndian.Uint32(rest[4:]))
		if end > int64(len(rest)) {
			break
		}
		if string(rest[:4]) == kind {
			return rest[chunkHeaderSize:end]
		}
		rest = rest[min(end+end%2, int64(len(rest))):]
	}
	return nil
}

// stillOf wraps a frame of an animation, which OpenCV 4.6 does not read, as a
// file of its own.
func stillOf(frame []byte) []byte {
	const frameHeaderSize, hasAlpha = 16, "\x10"
	if len(frame) < frameHeaderSize {
		return nil
	}
	body := slices.Concat([]byte("WEBPVP8X\x0a\x00\x00\x00"+hasAlpha+"\x00\x00\x00"), frame[6:12], frame[frameHeaderSize:])
	return append(binary.LittleEndian.AppendUint32([]byte("RIFF"), uint32(len(body))), body...)
}
