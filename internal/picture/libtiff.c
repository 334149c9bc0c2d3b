#include <stdio.h>
#include <string.h>

#include "_cgo_export.h"

// The handlers of libtiff before 4.5 are global, so they find their file here.
static _Thread_local tiff_input *current;

static void note_error(const char *module, const char *format, va_list args) {
	if (current && !current->message[0]) vsnprintf(current->message, sizeof current->message, format, args);
}

// The fax and JPEG codecs make up the rows that they lack, and only warn.
static void note_warning(const char *module, const char *format, va_list args) {
	if (strstr(format, "Premature EOF")) note_error(module, format, args);
}

// enter takes the handlers each time, since OpenCV and Leptonica set them too.
static void enter(tiff_input *in) {
	current = in;
	in->message[0] = 0;
	in->ran_out = 0;
	TIFFSetErrorHandler(note_error);
	TIFFSetWarningHandler(note_warning);
}

static int leave(int ok) {
	current = NULL;
	return ok;
}

static tmsize_t input_read(thandle_t handle, void *out, tmsize_t n) {
	tiff_input *in = handle;
	tmsize_t got = in->offset < in->size ? readForTIFF(in->handle, out, n, in->offset) : 0;
	in->offset += got;
	in->ran_out |= got < n;
	return got;
}

static toff_t input_seek(thandle_t handle, toff_t offset, int whence) {
	tiff_input *in = handle;
	return in->offset = offset + (whence == SEEK_CUR ? in->offset : whence == SEEK_END ? in->size : 0);
}

static tmsize_t input_write(thandle_t handle, void *data, tmsize_t n) { return 0; }
static int input_close(thandle_t handle) { return 0; }
static toff_t input_size(thandle_t handle) { return ((tiff_input *)handle)->size; }

int tiff_open(tiff_input *in) {
	enter(in);
	in->tiff = TIFFClientOpen("TIFF", "rm", in, input_read, input_write, input_seek, input_close, input_size, NULL, NULL);
	return leave(in->tiff && !in->ran_out);
}

// tiff_describe returns whether another directory follows the current one.
int tiff_describe(tiff_input *in, tiff_directory *directory) {
	enter(in);
	uint32_t kind = 0;
	directory->offset = TIFFCurrentDirOffset(in->tiff);
	TIFFGetField(in->tiff, TIFFTAG_IMAGEWIDTH, &directory->width);
	TIFFGetField(in->tiff, TIFFTAG_IMAGELENGTH, &directory->height);
	TIFFGetField(in->tiff, TIFFTAG_TILEWIDTH, &directory->tile_width);
	TIFFGetField(in->tiff, TIFFTAG_TILELENGTH, &directory->tile_height);
	TIFFGetField(in->tiff, TIFFTAG_ORIENTATION, &directory->orientation);
	TIFFGetField(in->tiff, TIFFTAG_XRESOLUTION, &directory->x_resolution);
	TIFFGetField(in->tiff, TIFFTAG_YRESOLUTION, &directory->y_resolution);
	TIFFGetField(in->tiff, TIFFTAG_SUBFILETYPE, &kind);
	directory->thumbnail = (kind & (FILETYPE_REDUCEDIMAGE | FILETYPE_MASK)) != 0;
	return leave(!TIFFLastDirectory(in->tiff));
}

int tiff_next(tiff_input *in) {
	enter(in);
	return leave(TIFFReadDirectory(in->tiff) && !in->ran_out);
}

// tiff_pixels gives the rows as they are stored. It returns -1 for a kind of
// picture that libtiff cannot convert.
int tiff_pixels(tiff_input *in, const tiff_directory *directory, unsigned char *rgba) {
	enter(in);
	if (!TIFFSetSubDirectory(in->tiff, directory->offset)) return leave(0);
	enter(in); // complaints about tags do not matter
	TIFFRGBAImage image;
	char refusal[1024];
	if (!TIFFRGBAImageBegin(&image, in->tiff, 1, refusal)) {
		snprintf(in->message, sizeof in->message, "%.199s", refusal);
		return leave(-1);
	}
	image.req_orientation = image.orientation;
	int ok = TIFFRGBAImageGet(&image, (uint32_t *)rgba, directory->width, directory->height);
	TIFFRGBAImageEnd(&image);
	return leave(ok && !in->ran_out && !in->message[0]);
}
