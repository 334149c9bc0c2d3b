package picture

/*
#cgo pkg-config: libpng
#include <stdio.h>
#include <string.h>
#include <png.h>

typedef struct { const unsigned char *next; size_t left; } png_input;
typedef struct { char text[200]; } png_message;

static void png_supply(png_structp png, png_bytep out, size_t n) {
	png_input *in = png_get_io_ptr(png);
	if (n > in->left) png_error(png, "its chunks run past its end");
	memcpy(out, in->next, n);
	in->next += n;
	in->left -= n;
}

static void png_fail(png_structp png, png_const_charp text) {
	png_message *message = png_get_error_ptr(png);
	snprintf(message->text, sizeof message->text, "%s", text);
	png_longjmp(png, 1);
}

static void png_hush(png_structp png, png_const_charp text) {}

// png_pixels fills out, which has room for BGR or BGRA rows of the size given.
static int png_pixels(unsigned char *data, size_t size, unsigned char *out, size_t width, size_t height, int channels, png_message *message) {
	png_input in = {data, size};
	png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, message, png_fail, png_hush);
	png_infop info = png_create_info_struct(png);
	if (!info || setjmp(png_jmpbuf(png))) {
		png_destroy_read_struct(&png, &info, NULL);
		return 0;
	}
	png_set_read_fn(png, &in, png_supply);
	png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, NULL, -1); // text and profiles can unpack to gigabytes
	png_read_info(png, info);
	png_set_expand(png);
	png_set_strip_16(png);
	png_set_gray_to_rgb(png);
	png_set_bgr(png);
	if (channels == 4) png_set_add_alpha(png, 0xff, PNG_FILLER_AFTER);
	int passes = png_set_interlace_handling(png);
	png_read_update_info(png, info);
	if (png_get_rowbytes(png, info) != width * channels || png_get_image_height(png, info) != height)
		png_error(png, "its header contradicts itself");
	for (int pass = 0; pass < passes; pass++)
		for (size_t y = 0; y < height; y++) png_read_row(png, out + y * width * channels, NULL);
	png_destroy_read_struct(&png, &info, NULL);
	return 1;
}
*/
import "C"

import (
	"encoding/binary"

	"github.com/sudokulens/sudokulens/internal/refusal"
	"github.com/sudokulens/sudokulens/vision"
)

// pngHeader is what a PNG's chunks say without being unpacked.
type pngHeader struct {
	width, height int
	alpha, whole  bool
	turn          orientation
}

func readPNGHeader(data []byte) (header pngHeader) {
	const signatureSize, framing, hasAlpha = 8, 12, 4
	for rest := data[min(signatureSize, len(data)):]; len(rest) >= framing && !header.whole; {
		size := int64(binary.BigEndian.Uint32(rest))
		if size > int64(len(rest)-framing) {
			break
		}
		switch body := rest[8 : 8+size]; string(rest[4:8]) {
		case "IHDR":
			if size == 13 {
				header.width, header.height = int(binary.BigEndian.Uint32(body)), int(binary.BigEndian.Uint32(body[4:]))
				header.alpha = body[9]&hasAlpha != 0
			}
		case "tRNS":
			header.alpha = true
		case "eXIf":
			header.turn = exifOrientation(body)
		case "IEND":
			header.whole = true
		}
		rest = rest[framing+size:]
	}
	return header
}

// decodePNG calls libpng directly, for the reasons of decodeJPEG.
func decodePNG(data []byte, limits refusal.Limits) (*vision.Picture, error) {
	header := readPNGHeader(data)
	if err := refusal.OfSize(limits, header.width, header.height); err != nil && (header.width > 0 || header.whole) {
		return nil, err
	}
	if !header.whole {
		return nil, refusal.Truncated(PNG)
	}
	channels := 3
	if header.alpha {
		channels = 4
	}
	pix := make([]byte, channels*header.width*header.height)
	var message C.png_message
	if C.png_pixels(bytesForC(data), C.size_t(len(data)), bytesForC(pix),
		C.size_t(header.width), C.size_t(header.height), C.int(channels), &message) == 0 {
		return nil, refusal.Damaged(PNG, C.GoString(&message.text[0]))
	}
	picture := &vision.Picture{Pix: pix, Width: header.width, Height: header.height}
	if header.alpha {
		picture = flatten(pix, header.width, header.height, layout{})
	}
	return header.turn.apply(picture), nil
}
