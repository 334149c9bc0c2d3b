#include <stdint.h>
#include <tiffio.h>

// tiff_input is a file as libtiff sees it. Its bytes come from Go.
typedef struct {
	uintptr_t handle;
	uint64_t size, offset;
	int ran_out;       // a read went past the end
	char message[200]; // the first error since tiff_input was last cleared
	TIFF *tiff;
} tiff_input;

typedef struct {
	uint64_t offset;
	uint32_t width, height, tile_width, tile_height;
	uint16_t orientation;
	float x_resolution, y_resolution;
	int thumbnail;
} tiff_directory;

int tiff_open(tiff_input *in);
int tiff_describe(tiff_input *in, tiff_directory *directory);
int tiff_next(tiff_input *in);
int tiff_pixels(tiff_input *in, const tiff_directory *directory, unsigned char *rgba);
