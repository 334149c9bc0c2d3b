package pdfout

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/sudokulens/sudokulens/internal/atomicfile"
	"github.com/sudokulens/sudokulens/internal/decode"
	"github.com/sudokulens/sudokulens/pipeline"
)

// Overlay gathers stamps for the pages of a PDF, on disk, and then writes a
// copy of that PDF with them. Its text and pictures stay as they are.
type Overlay struct {
	source    string
	encrypted bool
	sheets    []decode.Sheet
	scratch   *atomicfile.File
	buffer    *bufio.Writer
	writer    *Writer
	stamped   []string // page numbers
}

// NewOverlay starts on the PDF at source. It keeps its scratch file beside the
// path near, until Discard.
func NewOverlay(ctx context.Context, source, near string, limits pipeline.Limits) (*Overlay, error) {
	if err := Check(); err != nil {
		return nil, err
	}
	file, err := decode.Open(ctx, source, decode.Limits(limits))
	if err != nil {
		return nil, err
	}
	defer file.Close()
	scratch, err := atomicfile.Create(near)
	if err != nil {
		return nil, err
	}
	buffer := bufio.NewWriter(scratch)
	return &Overlay{source: source, encrypted: file.Encrypted(), sheets: file.Sheets(), scratch: scratch, buffer: buffer, writer: NewWriter(buffer)}, nil
}

// Add lays stamps over a page, counted from 1.
func (o *Overlay) Add(page int, stamps []Stamp) error {
	if len(stamps) == 0 {
		return nil
	}
	if page < 1 || page > len(o.sheets) {
		return fmt.Errorf("%s changed while it was read", o.source)
	}
	trim := shownTrim(o.sheets[page-1])
	var images []placement
	for _, stamp := range stamps {
		mask := o.writer.addImage(stamp.Width, stamp.Height, "/ColorSpace/DeviceGray/Filter/FlateDecode", stamp.Alpha)
		keys := fmt.Sprintf("/ColorSpace/DeviceRGB/Filter/FlateDecode/SMask %d 0 R", mask)
		place := stamp.Box
		place.Left, place.Top = place.Left-trim.Left, place.Top-trim.Top
		images = append(images, placement{o.writer.addImage(stamp.Width, stamp.Height, keys, stamp.Colour), place})
	}
	o.stamped = append(o.stamped, strconv.Itoa(page))
	return o.writer.addPage(trim.Width, trim.Height, images)
}

// shownTrim returns where the trim box lies on the page as it is shown. That
// is the box into which qpdf fits an overlay.
func shownTrim(sheet decode.Sheet) box {
	crop, trim := sheet.Crop, sheet.Trim
	clockwise := [4]float64{trim[0] - crop[0], crop[3] - trim[3], crop[2] - trim[2], trim[1] - crop[1]} // margins, from the left
	quarters := sheet.Turn / 90
	width, height := decode.Sheet{Crop: trim, Turn: sheet.Turn}.Size()
	return box{clockwise[(4-quarters)&3], clockwise[(5-quarters)&3], width, height}
}

// Finish writes the PDF with its stamps.
func (o *Overlay) Finish(ctx context.Context, out io.Writer) error {
	if err := o.writer.Close(); err != nil {
		return err
	}
	if err := o.buffer.Flush(); err != nil {
		return err
	}
	args := []string{asFile(o.source)}
	if !o.encrypted { // the same input then gives the same bytes
		args = append(args, "--deterministic-id")
	}
	if len(o.stamped) > 0 {
		args = append(args, "--overlay", asFile(o.scratch.Name()), "--to="+strings.Join(o.stamped, ","), "--")
	}
	return qpdf(ctx, out, args...)
}

// Discard removes the scratch file.
func (o *Overlay) Discard() { o.scratch.Discard() }
