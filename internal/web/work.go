package web

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"

	"github.com/sudokulens/sudokulens/internal/input"
	"github.com/sudokulens/sudokulens/internal/picture"
	"github.com/sudokulens/sudokulens/internal/refusal"
	"github.com/sudokulens/sudokulens/internal/worker"
	"github.com/sudokulens/sudokulens/pipeline"
	"github.com/sudokulens/sudokulens/solver"
	"github.com/sudokulens/sudokulens/vision"
)

// maxPuzzles bounds the answer to a text. Longer lists are for the command line.
const maxPuzzles = 1000

var (
	uploadTask = worker.Define("web upload", process)

	errTooMany = errors.New("over a limit")
)

// process carries out a job. It runs in a worker, which the pool ends if it takes too long.
func process(reader *pipeline.Reader, j job) (reply, error) {
	answer, err := j.answer(context.Background(), reader)
	if err != nil {
		return failure(err), nil
	}
	return answer, nil
}

// failure gives an error, of a job or of its worker, its status.
func failure(err error) reply {
	status := http.StatusUnprocessableEntity
	switch {
	case errors.Is(err, worker.ErrCrashed):
		// The cause names the libraries' files, which help no user.
		return rejection(status, "the reader crashed on this file: try a screenshot of it, or another copy")
	case errors.Is(err, pipeline.ErrTooLarge), errors.Is(err, errTooMany):
		status = http.StatusRequestEntityTooLarge
	case errors.Is(err, pipeline.ErrUnsupported):
		status = http.StatusUnsupportedMediaType
	case errors.Is(err, worker.ErrTimeout), errors.Is(err, worker.ErrClosed), errors.Is(err, pipeline.ErrUnavailable):
		status = http.StatusServiceUnavailable
	}
	return rejection(status, "%v", err)
}

// upload is what was read in a job's data.
type upload struct {
	format  string // empty for text
	pages   int
	results []pipeline.Result
	shown   pipeline.Page // the first page that has a grid, or else the first
}

func (j job) answer(ctx context.Context, reader *pipeline.Reader) (reply, error) {
	u, err := j.read(ctx, reader)
	switch {
	case err != nil:
		return reply{}, err
	case !slices.ContainsFunc(u.results, func(r pipeline.Result) bool { return r.Status != pipeline.Error }):
		return jsonReply(http.StatusUnprocessableEntity, resultList{u.results}), nil
	case j.View:
		return u.view()
	}
	if u.results, err = j.chosen(u.results); err != nil {
		return reply{}, err
	}
	if j.Type == jsonType {
		return jsonReply(http.StatusOK, resultList{u.results}), nil
	}
	return u.drawn(j.Type)
}

func (j job) read(ctx context.Context, reader *pipeline.Reader) (upload, error) {
	if _, err := picture.Sniff(j.Data); errors.Is(err, refusal.ErrText) {
		return j.readText(ctx)
	}
	document, err := reader.OpenBytes(ctx, "", j.Data)
	if err != nil {
		return upload{}, err
	}
	defer document.Close()
	u := upload{format: document.Format(), pages: document.Pages()}
	first, last := 1, u.pages
	switch {
	case u.pages > j.MaxPages:
		return u, fmt.Errorf("the file is %w: it has %d pages, and %d are allowed", errTooMany, u.pages, j.MaxPages)
	case j.Page > u.pages:
		return u, fmt.Errorf("there is no page %d: the last is page %d", j.Page, u.pages)
	case j.Page > 0:
		first, last = j.Page, j.Page
	case j.Corners != nil && u.pages > 1:
		return u, errors.New("the file has several pages: say with page=N which one the corners point at")
	}
	for number := first; number <= last; number++ {
		page, err := document.ReadPage(ctx, number, pipeline.Hints{Corners: j.Corners})
		if err != nil && (first == last || errors.Is(err, pipeline.ErrUnavailable)) {
			return u, err
		} else if err != nil {
			u.results = append(u.results, pipeline.Result{Page: number, Status: pipeline.Error, Message: err.Error()})
			continue
		}
		u.results = append(u.results, page.Results...)
		found := slices.ContainsFunc(page.Results, hasGrid)
		if found || u.shown.Picture == nil {
			u.shown = page
		}
		if found && (j.View || j.Type != jsonType) {
			break // these show one page
		}
	}
	u.results = pipeline.Gather(u.results)
	return u, nil
}

func hasGrid(result pipeline.Result) bool { return result.Givens != nil }

func (j job) readText(ctx context.Context) (upload, error) {
	u := upload{pages: 1}
	if j.Corners != nil || j.Page > 1 {
		return u, errors.New("the upload is text, which has neither pages nor corners")
	}
	in := input.Input{Text: bytes.NewReader(j.Data)}
	for page, err := range in.Pages(ctx, input.Request{}) {
		if err != nil {
			return u, err
		}
		if u.results = append(u.results, page.Results...); len(u.results) > maxPuzzles {
			return u, fmt.Errorf("the text is %w: it has more than %d puzzles, so use \"sudokulens solve\"", errTooMany, maxPuzzles)
		}
	}
	u.shown = pipeline.Page{Number: 1, Results: u.results}
	return u, nil
}

// chosen keeps the grid that the job picks, and puts the user's board in its place.
func (j job) chosen(results []pipeline.Result) ([]pipeline.Result, error) {
	if j.Grid > 0 && slices.ContainsFunc(results, hasGrid) {
		results = slices.DeleteFunc(results, func(r pipeline.Result) bool { return r.Index != j.Grid })
		if len(results) == 0 {
			return nil, fmt.Errorf("there is no grid %d", j.Grid)
		}
	}
	if j.Givens == "" && j.Entries == "" || !slices.ContainsFunc(results, hasGrid) {
		return results, nil
	}
	if len(results) > 1 {
		return nil, errors.New("there are several puzzles: say with page=N and grid=N which one the digits are for")
	}
	read := results[0]
	b := board{Givens: read.Givens, Doubtful: read.Doubtful, Status: read.Status}
	if givens, err := solver.ParseGrid(j.Givens); err == nil {
		b.Givens, b.Doubtful = &givens, j.Doubtful
	}
	if entries, err := solver.ParseGrid(j.Entries); err == nil {
		b.Entries = entries
	} else if read.Entries != nil {
		b.Entries = *read.Entries
	}
	result := b.solve()
	result.Page, result.Index, result.Corners, result.Mesh = read.Page, read.Index, read.Corners, read.Mesh
	// As repairs, the digits that differ from the picture's are tagged in the drawing.
	for cell, given := range b.Givens {
		if was := read.Givens[cell]; given != was {
			result.Repairs = append(result.Repairs, pipeline.Repair{Cell: solver.Cell(cell), Read: was, Used: given})
		}
	}
	return []pipeline.Result{result}, nil
}

// drawn answers with the solved picture of the shown page, or of a text's first puzzle.
func (u upload) drawn(mediaType string) (reply, error) {
	first := slices.IndexFunc(u.results, hasGrid)
	if first < 0 {
		return jsonReply(http.StatusUnprocessableEntity, resultList{u.results}), nil
	}
	var img *vision.Picture
	if u.shown.Picture != nil {
		img = pipeline.Draw(u.shown.Picture, u.results)
	} else {
		img = pipeline.DrawClean(u.results[first])
	}
	format := picture.PNG
	if mediaType == "image/jpeg" || mediaType == "image/*" && picture.Suiting(picture.Format(u.format)) == picture.JPEG {
		format, mediaType = picture.JPEG, "image/jpeg"
	} else {
		mediaType = "image/png"
	}
	body, err := picture.Encode(img, format)
	return reply{Status: http.StatusOK, Type: mediaType, Body: body}, err
}
