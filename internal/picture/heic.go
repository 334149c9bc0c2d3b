package picture

/*
#cgo linux LDFLAGS: -ldl
#include <dlfcn.h>
#include <stddef.h>
#include <string.h>

// libheif is loaded on first use, so that it is needed neither to build nor to
// read other formats. These declarations follow its stable C interface.
typedef struct { int code, subcode; const char *message; } heif_error;
enum { HEIF_RGB = 1, HEIF_INTERLEAVED_RGBA = 11, HEIF_CHANNEL_INTERLEAVED = 10 };

static struct {
	void *(*context_alloc)(void);
	void (*context_free)(void *);
	heif_error (*context_read_from_memory_without_copy)(void *, const void *, size_t, const void *);
	heif_error (*context_get_primary_image_handle)(void *, void **);
	int (*image_handle_get_width)(void *);
	int (*image_handle_get_height)(void *);
	void (*image_handle_release)(void *);
	heif_error (*decode_image)(void *, void **, int, int, const void *);
	int (*image_get_width)(void *, int);
	int (*image_get_height)(void *, int);
	const unsigned char *(*image_get_plane_readonly)(void *, int, int *);
	void (*image_release)(void *);
} heif;

static int heif_load(void) {
	const char *names[] = {"libheif.so.1", "libheif.1.dylib", "/opt/homebrew/lib/libheif.1.dylib"};
	void *library = NULL;
	for (size_t i = 0; !library && i < sizeof names / sizeof *names; i++) library = dlopen(names[i], RTLD_LAZY);
#define FIND(name) (*(void **)&heif.name = dlsym(library, "heif_" #name))
	return library && FIND(context_alloc) && FIND(context_free) && FIND(context_read_from_memory_without_copy) &&
		FIND(context_get_primary_image_handle) && FIND(image_handle_get_width) && FIND(image_handle_get_height) &&
		FIND(image_handle_release) && FIND(decode_image) && FIND(image_get_width) && FIND(image_get_height) &&
		FIND(image_get_plane_readonly) && FIND(image_release);
}

typedef struct {
	void *context, *handle, *image;
	const unsigned char *plane;
	int width, height, stride;
} heif_job;

static heif_error heif_header(heif_job *job, unsigned char *data, size_t size) {
	job->context = heif.context_alloc();
	heif_error error = heif.context_read_from_memory_without_copy(job->context, data, size, NULL);
	if (!error.code) error = heif.context_get_primary_image_handle(job->context, &job->handle);
	if (error.code) return error;
	job->width = heif.image_handle_get_width(job->handle);
	job->height = heif.image_handle_get_height(job->handle);
	return error;
}

static heif_error heif_pixels(heif_job *job) {
	heif_error error = heif.decode_image(job->handle, &job->image, HEIF_RGB, HEIF_INTERLEAVED_RGBA, NULL);
	if (error.code) return error;
	job->width = heif.image_get_width(job->image, HEIF_CHANNEL_INTERLEAVED);
	job->height = heif.image_get_height(job->image, HEIF_CHANNEL_INTERLEAVED);
	job->plane = heif.image_get_plane_readonly(job->image, HEIF_CHANNEL_INTERLEAVED, &job->stride);
	return error;
}

static void heif_end(heif_job *job) {
	if (job->image) heif.image_release(job->image);
	if (job->handle) heif.image_handle_release(job->handle);
	if (job->context) heif.context_free(job->context);
}
*/
import "C"

import (
	"encoding/binary"
	"runtime"
	"strings"
	"sync"
	"unsafe"

	"github.com/sudokulens/sudokulens/internal/refusal"
	"github.com/sudokulens/sudokulens/vision"
)

var loadHEIF = sync.OnceValue(func() bool { return C.heif_load() != 0 })

// CheckHEIC reports whether the library that reads HEIC is installed.
func CheckHEIC() error {
	if !loadHEIF() {
		return refusal.New(refusal.ErrUnavailable, "reading HEIC needs libheif: install libheif1 (Homebrew: libheif)")
	}
	return nil
}

// decodeHEIC leaves turning to libheif: the container says how, and EXIF only
// repeats it.
func decodeHEIC(data []byte, limits refusal.Limits) (*vision.Picture, error) {
	if !boxesAreWhole(data) {
		return nil, refusal.Truncated(HEIC)
	}
	if err := CheckHEIC(); err != nil {
		return nil, err
	}
	var pinner runtime.Pinner
	pinner.Pin(&data[0])
	defer pinner.Unpin()
	var job C.heif_job
	defer C.heif_end(&job)
	if err := heifError(C.heif_header(&job, bytesForC(data), C.size_t(len(data)))); err != nil {
		return nil, err
	}
	if err := refusal.OfSize(limits, int(job.width), int(job.height)); err != nil {
		return nil, err
	}
	if err := heifError(C.heif_pixels(&job)); err != nil {
		return nil, err
	}
	width, height, stride := int(job.width), int(job.height), int(job.stride)
	if err := refusal.OfSize(limits, width, height); err != nil { // the stream may belie the header
		return nil, err
	}
	if job.plane == nil || stride < 4*width {
		return nil, refusal.Damaged(HEIC, "it has no pixels")
	}
	plane, pix := unsafe.Slice((*byte)(job.plane), stride*height), make([]byte, 4*width*height)
	for y := range height {
		copy(pix[4*width*y:4*width*(y+1)], plane[stride*y:])
	}
	return flatten(pix, width, height, layout{redFirst: true}), nil
}

func heifError(err C.heif_error) error {
	const unsupportedFeature, unsupportedCodec, pluginLoading = 4, 3000, 11
	switch {
	case err.code == 0:
		return nil
	case err.code == pluginLoading, err.code == unsupportedFeature && err.subcode == unsupportedCodec:
		return refusal.New(refusal.ErrUnavailable, "libheif has no decoder for this HEIC: install libheif-plugin-libde265")
	}
	return refusal.Damaged(HEIC, strings.TrimSpace(C.GoString(err.message)))
}

// boxesAreWhole reports whether the container holds all of its media data.
func boxesAreWhole(data []byte) bool {
	const headerSize, toTheEnd, longSize = 8, 0, 1
	seen := map[string]bool{}
	for len(data) >= headerSize && (!seen["meta"] || !seen["mdat"]) { // phones append data of their own
		size := uint64(binary.BigEndian.Uint32(data))
		switch {
		case size == toTheEnd:
			size = uint64(len(data))
		case size == longSize && len(data) >= 2*headerSize:
			size = binary.BigEndian.Uint64(data[headerSize:])
		}
		if size < headerSize || size > uint64(len(data)) {
			return false
		}
		seen[string(data[4:8])], data = true, data[size:]
	}
	return seen["meta"] && seen["mdat"]
}
