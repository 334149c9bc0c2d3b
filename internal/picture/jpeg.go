package picture

/*
#cgo pkg-config: libjpeg
#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>
#include <jpeglib.h>
#include <jerror.h>

// Ordinary progressive files have about ten scans. Each is a pass over the
// whole picture, so thousands in a small file would take minutes.
enum { MAX_SCANS = 100 };

typedef struct {
	struct jpeg_decompress_struct info; // first, so that callbacks can cast it
	struct jpeg_error_mgr errors;
	struct jpeg_progress_mgr progress;
	jmp_buf escape;
	int code;
	char message[JMSG_LENGTH_MAX];
} jpeg_job;

static void jpeg_fail(j_common_ptr info) {
	jpeg_job *job = (jpeg_job *)info;
	job->code = info->err->msg_code;
	info->err->format_message(info, job->message);
	longjmp(job->escape, 1);
}

// libjpeg makes up the pixels that it lacks, and only warns.
static void jpeg_warn(j_common_ptr info, int level) {
	int code = info->err->msg_code;
	if (level < 0 && (code == JWRN_JPEG_EOF || code == JWRN_HIT_MARKER || code == JWRN_HUFF_BAD_CODE || code == JWRN_MUST_RESYNC))
		jpeg_fail(info);
}

static void jpeg_watch(j_common_ptr info) {
	jpeg_job *job = (jpeg_job *)info;
	if (job->info.input_scan_number > MAX_SCANS) {
		snprintf(job->message, sizeof job->message, "more than %d scans", MAX_SCANS);
		longjmp(job->escape, 1);
	}
}

static int jpeg_header(jpeg_job *job, unsigned char *data, size_t size) {
	job->info.err = jpeg_std_error(&job->errors);
	job->errors.error_exit = jpeg_fail;
	job->errors.emit_message = jpeg_warn;
	if (setjmp(job->escape)) return 0;
	jpeg_create_decompress(&job->info);
	job->progress.progress_monitor = jpeg_watch;
	job->info.progress = &job->progress;
	jpeg_mem_src(&job->info, data, size);
	jpeg_save_markers(&job->info, JPEG_APP0 + 1, 0xffff);
	jpeg_read_header(&job->info, TRUE);
	job->info.out_color_space = job->info.num_components == 4 ? JCS_CMYK : JCS_EXT_BGR;
	return 1;
}

static int jpeg_rows(jpeg_job *job, unsigned char *out, int rows) {
	struct jpeg_decompress_struct *info = &job->info;
	if (setjmp(job->escape)) return 0;
	if (info->output_scanline == 0) jpeg_start_decompress(info);
	for (int y = 0; y < rows; y++) {
		JSAMPROW row = out + (size_t)y * info->output_width * info->output_components;
		jpeg_read_scanlines(info, &row, 1);
	}
	if (info->output_scanline == info->output_height) jpeg_finish_decompress(info);
	return 1;
}
*/
import "C"

import (
	"bytes"
	"runtime"
	"unsafe"

	"github.com/sudokulens/sudokulens/internal/refusal"
	"github.com/sudokulens/sudokulens/vision"
)

// decodeJPEG calls the libjpeg that OpenCV is built on. Going through OpenCV
// would cost a copy, print warnings, and pass a truncated file as whole.
func decodeJPEG(data []byte, limits refusal.Limits) (*vision.Picture, error) {
	var pinner runtime.Pinner
	pinner.Pin(&data[0])
	defer pinner.Unpin()
	job := (*C.jpeg_job)(C.calloc(1, C.sizeof_jpeg_job))
	defer C.free(unsafe.Pointer(job))
	defer C.jpeg_destroy_decompress(&job.info)

	if C.jpeg_header(job, bytesForC(data), C.size_t(len(data))) == 0 {
		return nil, jpegError(job)
	}
	width, height := int(job.info.image_width), int(job.info.image_height)
	if err := refusal.OfSize(limits, width, height); err != nil {
		return nil, err
	}
	turn, inks := jpegOrientation(job), job.info.out_color_space == C.JCS_CMYK
	out := turn.newCanvas(width, height)
	if !turn.turns() && !inks {
		if C.jpeg_rows(job, bytesForC(out.Pix), C.int(height)) == 0 {
			return nil, jpegError(job)
		}
		return out.Picture, nil
	}
	band := make([]byte, 4*width*bandRows)
	for y := 0; y < height; y += bandRows {
		rows := min(bandRows, height-y)
		if C.jpeg_rows(job, bytesForC(band), C.int(rows)) == 0 {
			return nil, jpegError(job)
		}
		if inks {
			inksToLight(band[:4*width*rows], job.info.saw_Adobe_marker != 0)
		}
		out.put(y, band[:3*width*rows])
	}
	return out.Picture, nil
}

func bytesForC(data []byte) *C.uchar { return (*C.uchar)(unsafe.SliceData(data)) }

func jpegOrientation(job *C.jpeg_job) orientation {
	for marker := job.info.marker_list; marker != nil; marker = marker.next {
		block := unsafe.Slice((*byte)(marker.data), marker.data_length)
		if bytes.HasPrefix(block, []byte(exifPrefix)) {
			return exifOrientation(block)
		}
	}
	return 0
}

// inksToLight converts CMYK to BGR in place. Adobe's files store 255 for no ink.
func inksToLight(pix []byte, adobe bool) {
	var invert uint8 = 255
	if adobe {
		invert = 0
	}
	for i := range len(pix) / 4 {
		c, m, y, k := pix[4*i]^invert, pix[4*i+1]^invert, pix[4*i+2]^invert, pix[4*i+3]^invert
		pix[3*i], pix[3*i+1], pix[3*i+2] = scale(y, k), scale(m, k), scale(c, k)
	}
}

func jpegError(job *C.jpeg_job) error {
	message := C.GoString(&job.message[0])
	switch job.code {
	case C.JWRN_JPEG_EOF, C.JERR_INPUT_EOF:
		return refusal.Truncated(JPEG)
	case C.JERR_BAD_PRECISION, C.JERR_SOF_UNSUPPORTED, C.JERR_CONVERSION_NOTIMPL:
		return refusal.New(refusal.ErrUnsupported, "this kind of JPEG is not read (%s): save it as an ordinary JPEG", message)
	case C.JERR_IMAGE_TOO_BIG:
		return refusal.New(refusal.ErrTooLarge, "the picture is over the limit of %d pixels a side: crop it", refusal.MaxSide)
	}
	return refusal.Damaged(JPEG, message)
}
