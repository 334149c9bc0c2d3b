package picture

/*
#cgo pkg-config: libtiff-4
#include <stdlib.h>
#include "libtiff.h"
*/
import "C"

import (
	"cmp"
	"context"
	"math"
	"runtime/cgo"
	"unsafe"

	"github.com/sudokulens/sudokulens/internal/refusal"
)

// tiffFile reads through libtiff, since OpenCV gives only the first page.
type tiffFile struct {
	in          *C.tiff_input
	limits      refusal.Limits
	directories []C.tiff_directory
	lost        error // why the page after the last directory cannot be read, if there is one
}

//export readForTIFF
func readForTIFF(handle C.uintptr_t, out unsafe.Pointer, n C.tmsize_t, offset C.uint64_t) C.tmsize_t {
	// libtiff learns of an error from the short count.
	read, _ := cgo.Handle(handle).Value().(content).ReadAt(unsafe.Slice((*byte)(out), n), int64(offset))
	return C.tmsize_t(read)
}

func openTIFF(in content, limits refusal.Limits) (*tiffFile, error) {
	t := &tiffFile{in: (*C.tiff_input)(C.calloc(1, C.sizeof_tiff_input)), limits: limits}
	t.in.handle, t.in.size = C.uintptr_t(cgo.NewHandle(in)), C.uint64_t(in.Size())
	if err := t.listPages(); err != nil {
		t.close()
		return nil, err
	}
	return t, nil
}

func (t *tiffFile) listPages() error {
	if C.tiff_open(t.in) == 0 {
		return t.failure()
	}
	for thumbnails := 0; ; {
		var directory C.tiff_directory
		more := C.tiff_describe(t.in, &directory) != 0
		if directory.thumbnail == 0 {
			t.directories = append(t.directories, directory)
		} else {
			thumbnails++
		}
		const thumbnailsPerPage = 16 // the levels of a pyramid, at most
		if err := refusal.OfPages(t.limits, max(len(t.directories), thumbnails/thumbnailsPerPage)); err != nil {
			return err
		}
		if !more {
			break
		}
		if C.tiff_next(t.in) == 0 {
			t.lost = t.failure()
			break
		}
	}
	if t.count() == 0 {
		return refusal.New(refusal.ErrUnsupported, "it is a camera raw file, or a TIFF of thumbnails only: %s", remedy)
	}
	return nil
}

func (t *tiffFile) failure() error {
	if t.in.ran_out != 0 {
		return refusal.Truncated(TIFF)
	}
	return refusal.Damaged(TIFF, cmp.Or(C.GoString(&t.in.message[0]), "its pages cannot be followed"))
}

func (t *tiffFile) count() int {
	if t.lost != nil {
		return len(t.directories) + 1
	}
	return len(t.directories)
}

func (t *tiffFile) page(_ context.Context, number int) (Page, error) {
	if number > len(t.directories) {
		return Page{}, t.lost
	}
	directory := &t.directories[number-1]
	width, height := int(directory.width), int(directory.height)
	across, down := squarePixels(float64(directory.x_resolution), float64(directory.y_resolution))
	if err := refusal.OfSize(t.limits, width*across, height*down); err != nil {
		return Page{}, err
	}
	if err := refusal.OfSize(t.limits, max(1, int(directory.tile_width)), max(1, int(directory.tile_height))); err != nil {
		return Page{}, err
	}
	pix := make([]byte, 4*width*height)
	switch C.tiff_pixels(t.in, directory, bytesForC(pix)) {
	case 0:
		return Page{}, t.failure()
	case -1:
		return Page{}, refusal.New(refusal.ErrUnsupported, "this kind of TIFF is not read (%s): save it as a PNG", C.GoString(&t.in.message[0]))
	}
	picture := flatten(pix, width, height, layout{redFirst: true, premultiplied: true})
	return Page{Picture: orientation(directory.orientation).apply(stretch(picture, across, down)), Scale: 1}, nil
}

// squarePixels returns how often a pixel must be repeated to be about square.
// A fax has half as many rows to the inch as columns.
func squarePixels(xResolution, yResolution float64) (across, down int) {
	const most = 4 // any more is a wrong tag
	if ratio := math.Round(xResolution / yResolution); ratio > 1 && ratio <= most {
		return 1, int(ratio)
	}
	if ratio := math.Round(yResolution / xResolution); ratio > 1 && ratio <= most {
		return int(ratio), 1
	}
	return 1, 1
}

func (t *tiffFile) close() {
	if t.in == nil {
		return
	}
	if t.in.tiff != nil {
		C.TIFFClose(t.in.tiff)
	}
	cgo.Handle(t.in.handle).Delete()
	C.free(unsafe.Pointer(t.in))
	t.in = nil
}
