// Package picture turns files into pages, as a viewer shows them, and pages
// back into files. It tells formats by content, reads headers before pixels,
// and prints nothing.
package picture

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/sudokulens/sudokulens/internal/pdf"
	"github.com/sudokulens/sudokulens/internal/refusal"
	"github.com/sudokulens/sudokulens/vision"
)

// File is an open picture or document. It serves one goroutine.
type File struct {
	Format Format
	pages  pageSource
	closer io.Closer
}

// Page is one decoded page.
type Page struct {
	Picture *vision.Picture
	// Scale is the number of pixels in a unit of the file's own coordinates: a
	// point for a PDF, and otherwise a pixel.
	Scale float64
	// Warning tells of damage that did not prevent decoding.
	Warning string
}

// pageSource is what a format implements. Pages count from 1.
type pageSource interface {
	count() int
	page(ctx context.Context, number int) (Page, error)
	close()
}

// content is a file's bytes, read on demand so that a long document costs no
// more memory than a short one.
type content struct {
	*io.SectionReader
	path string // empty if the bytes are in memory
	data []byte // nil if they are in a file
}

// Open opens a regular file. It must be closed.
func Open(ctx context.Context, path string, limits refusal.Limits) (*File, error) {
	// Looking first keeps a named pipe from blocking the open.
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return nil, refusal.Unopenable(err)
	case info.IsDir():
		return nil, refusal.New(refusal.ErrUnsupported, "it is a folder, not a file")
	case !info.Mode().IsRegular():
		return nil, refusal.New(refusal.ErrUnsupported, "it is a device or a pipe, not a file")
	}
	handle, err := os.Open(path)
	if err != nil {
		return nil, refusal.Unopenable(err)
	}
	file, err := open(ctx, content{SectionReader: io.NewSectionReader(handle, 0, info.Size()), path: path}, limits)
	if err != nil {
		return nil, errors.Join(err, handle.Close())
	}
	file.closer = handle
	return file, nil
}

// OpenBytes opens a file that is in memory, and keeps data until it is closed.
func OpenBytes(ctx context.Context, data []byte, limits refusal.Limits) (*File, error) {
	return open(ctx, content{SectionReader: io.NewSectionReader(bytes.NewReader(data), 0, int64(len(data))), data: data}, limits)
}

func open(ctx context.Context, in content, limits refusal.Limits) (*File, error) {
	head, err := in.slice(0, HeadSize)
	if err != nil {
		return nil, err
	}
	format, err := Sniff(head)
	if err != nil {
		return nil, err
	}
	if err := refusal.OfBytes(limits, in.Size()); err != nil {
		return nil, err
	}
	file := &File{Format: format}
	switch format {
	case PDF:
		var document *pdf.Document
		document, err = pdf.Open(ctx, pdf.Source{SectionReader: in.SectionReader, Path: in.path}, limits)
		file.pages = pdfPages{document}
	case TIFF:
		file.pages, err = openTIFF(in, limits)
	default:
		file.pages = single{in, limits, decoders[format]}
	}
	if err != nil {
		return nil, err
	}
	return file, nil
}

// Pages returns the number of pages, which is at least 1.
func (f *File) Pages() int { return f.pages.count() }

// Page decodes a page, counted from 1. Only a PDF's can be cancelled midway.
func (f *File) Page(ctx context.Context, number int) (Page, error) {
	if number < 1 || number > f.Pages() {
		return Page{}, fmt.Errorf("there is no page %d: the last is page %d", number, f.Pages())
	}
	if ctx.Err() != nil {
		return Page{}, context.Cause(ctx)
	}
	return f.pages.page(ctx, number)
}

// Close releases the file.
func (f *File) Close() error {
	f.pages.close()
	if f.closer == nil {
		return nil
	}
	return f.closer.Close()
}

type pdfPages struct{ *pdf.Document }

func (p pdfPages) count() int { return p.Pages() }
func (p pdfPages) close()     {}

func (p pdfPages) page(ctx context.Context, number int) (Page, error) {
	page, err := p.Render(ctx, number)
	return Page(page), err
}

// decoder decodes a whole file of one picture, if its header is within limits.
type decoder func(data []byte, limits refusal.Limits) (*vision.Picture, error)

var decoders = map[Format]decoder{
	JPEG: decodeJPEG, PNG: decodePNG, WebP: decodeWebP, HEIC: decodeHEIC, GIF: decodeGIF, BMP: decodeBMP,
}

// single is a file of one picture. Of an animation, that is the first frame.
type single struct {
	in     content
	limits refusal.Limits
	decode decoder
}

func (s single) count() int { return 1 }
func (s single) close()     {}

func (s single) page(context.Context, int) (Page, error) {
	data, err := s.in.slice(0, s.in.Size())
	if err != nil {
		return Page{}, err
	}
	picture, err := s.decode(data, s.limits)
	return Page{Picture: picture, Scale: 1}, err
}

// slice returns up to n bytes from an offset within the file.
func (c content) slice(offset, n int64) ([]byte, error) {
	n = min(n, c.Size()-offset)
	if c.path == "" {
		return c.data[offset : offset+n], nil
	}
	data := make([]byte, n)
	read, err := c.ReadAt(data, offset)
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, refusal.Unopenable(err)
	}
	return data[:read], nil
}
