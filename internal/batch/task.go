package batch

import (
	"context"

	"github.com/sudokulens/sudokulens/internal/job"
	"github.com/sudokulens/sudokulens/internal/pdf"
	"github.com/sudokulens/sudokulens/internal/picture"
	"github.com/sudokulens/sudokulens/internal/worker"
	"github.com/sudokulens/sudokulens/pipeline"
)

// What follows runs in the workers. They write no file, so one that outlives
// a killed run for a moment cannot disturb the next.
var (
	openTask = worker.Define("batch: open", countPages)
	pageTask = worker.Define("batch: page", readPage)
)

const (
	// cropCell is in pixels, and matches the board beside it in the report.
	cropCell = 32
	// largestPNG is in pixels: any screenshot. A PNG of a whole scan takes
	// longer to write than the page takes to read.
	largestPNG = 5e6
)

type fileRequest struct {
	Path  string
	Stamp stamp
}

type fileReply struct {
	Pages int
}

type pageRequest struct {
	File   fileRequest
	Number int
}

type pageReply struct {
	Results []pipeline.Result
	Crops   map[int][]byte // by the results' Index
	Drawn   []byte         // if the page has a grid, and is not a PDF's
	Format  picture.Format
	Stamps  []pdf.Stamp // if it is a PDF's
}

// last is the document that this worker has open, since the next page is
// often from the same one.
var last struct {
	file     fileRequest
	document *pipeline.Document
}

func open(reader *pipeline.Reader, file fileRequest) (_ *pipeline.Document, err error) {
	if last.document != nil && last.file == file {
		return last.document, nil
	}
	if last.document != nil {
		_ = last.document.Close() // it was only read
	}
	last.file = file
	last.document, err = reader.Open(context.Background(), file.Path)
	return last.document, err
}

func countPages(reader *pipeline.Reader, file fileRequest) (fileReply, error) {
	document, err := open(reader, file)
	if err != nil {
		return fileReply{}, err
	}
	return fileReply{document.Pages()}, nil
}

func readPage(reader *pipeline.Reader, request pageRequest) (pageReply, error) {
	document, err := open(reader, request.File)
	if err != nil {
		return pageReply{}, err
	}
	page, err := document.ReadPage(context.Background(), request.Number, pipeline.Hints{})
	if err != nil || page.Results[0].Status == pipeline.NoGrid && len(page.Results) == 1 {
		return pageReply{Results: page.Results}, err
	}
	reply := pageReply{Results: page.Results, Crops: map[int][]byte{}}
	for _, result := range page.Results {
		if hasCrop(result) {
			if reply.Crops[result.Index], err = picture.Encode(job.Straightened(page.Picture, result.Mesh.Lattice(), 2*cropCell), picture.JPEG); err != nil {
				return reply, err
			}
		}
	}
	if document.Format() == string(picture.PDF) {
		contents := pipeline.Contents{Picture: page.Picture, Scale: page.Scale}
		for _, result := range page.Results {
			contents.Outcomes = append(contents.Outcomes, result.Outcome())
		}
		reply.Stamps = job.StampsOf(contents)
		return reply, nil
	}
	if reply.Format = picture.Suiting(picture.Format(document.Format())); page.Picture.Width*page.Picture.Height > largestPNG {
		reply.Format = picture.JPEG
	}
	reply.Drawn, err = picture.Encode(page.Draw(), reply.Format)
	return reply, err
}
