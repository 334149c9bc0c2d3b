package web

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"mime"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/sudokulens/sudokulens/internal/input"
	"github.com/sudokulens/sudokulens/solver"
)

// job is an upload and what is asked of it. It travels to a worker, hence the
// exported fields.
type job struct {
	Data []byte
	View bool   // for /v1/view
	Type string // of the answer: JSON, or a picture; "image/*" leaves it to the worker

	Page, Grid int // from 1; 0 for all
	Corners    *[4][2]float64
	// The user's own board, to stand in for what is read.
	Givens, Entries string
	Doubtful        []solver.Cell

	MaxPages int
}

const jsonType = "application/json"

// jobFor reads a request's query and Accept header.
func jobFor(r *http.Request) (job, error) {
	j := job{View: r.URL.Path == "/v1/view", Type: preferredType(r.Header.Get("Accept"))}
	query, err := url.ParseQuery(r.URL.RawQuery)
	if err != nil {
		return j, fmt.Errorf("the query cannot be read: %w", err)
	}
	for _, name := range slices.Sorted(maps.Keys(query)) {
		if err := j.set(name, query.Get(name)); err != nil {
			return j, fmt.Errorf("%.20q in the query: %w", name, err)
		}
	}
	return j, nil
}

func (j *job) set(name, value string) (err error) {
	if j.View && name != "page" && name != "corners" && name != "token" {
		return errors.New("this route takes only page and corners")
	}
	switch name {
	case "token":
	case "page":
		j.Page, err = ordinal(value)
	case "grid":
		j.Grid, err = ordinal(value)
	case "corners":
		if j.Corners, err = input.ParseCorners(value); err != nil {
			return errors.New("give 8 numbers, x,y for each corner in turn around the grid")
		}
	case "givens":
		j.Givens = value
		_, err = solver.ParseGrid(value)
	case "entries":
		j.Entries = value
		_, err = solver.ParseGrid(value)
	case "doubtful":
		for name := range strings.FieldsFuncSeq(value, func(r rune) bool { return r == ',' }) {
			cell, err := solver.ParseCell(name)
			if err != nil {
				return err
			}
			j.Doubtful = append(j.Doubtful, cell)
		}
	default:
		return errors.New("this route takes only page, grid, corners, givens, entries and doubtful")
	}
	return err
}

func ordinal(text string) (int, error) {
	n, err := strconv.Atoi(text)
	if err != nil || n < 1 {
		return 0, errors.New("give a number from 1")
	}
	return n, nil
}

// preferredType returns the first of the best liked types that can be sent, and
// JSON if there is none.
func preferredType(accept string) string {
	best, bestQuality := jsonType, 0.0
	for choice := range strings.SplitSeq(accept, ",") {
		kind, parameters, err := mime.ParseMediaType(choice)
		if err != nil || !slices.Contains([]string{jsonType, "image/png", "image/jpeg", "image/*"}, kind) {
			continue
		}
		if quality, _ := strconv.ParseFloat(cmp.Or(parameters["q"], "1"), 64); quality > bestQuality {
			best, bestQuality = kind, quality
		}
	}
	return best
}
