package batch

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io"
	"os"
	"path"
	"slices"
	"strconv"

	"golang.org/x/sys/unix"

	"github.com/sudokulens/sudokulens/internal/exit"
	"github.com/sudokulens/sudokulens/internal/report"
	"github.com/sudokulens/sudokulens/pipeline"
)

// record is all that an output folder knows of one input. Its JSON is part of
// the folder's format.
type record struct {
	heading
	Stamp    stamp             `json:"stamp"`
	Settings string            `json:"settings"`
	Pages    int               `json:"pages"`
	Results  []pipeline.Result `json:"results"`
	// Drawn holds what each drawn page's file adds to Name, under 0 for a PDF.
	Drawn map[int]string `json:"drawn,omitempty"`
}

// heading is the part of a record that is kept in memory for every input.
type heading struct {
	Name   rawText `json:"name"`
	Source rawText `json:"source"`
	Path   rawText `json:"path"`
	Hash   string  `json:"sha256,omitempty"`
	// Gone keeps the pages of an input that has been removed, but leaves it
	// out of the results.
	Gone bool `json:"gone,omitempty"`
}

// rawText survives JSON even if it is not UTF-8, as a file's name may not be.
type rawText string

func (t rawText) MarshalText() ([]byte, error) {
	quoted := strconv.Quote(string(t))
	return []byte(quoted[1 : len(quoted)-1]), nil
}

func (t *rawText) UnmarshalText(text []byte) error {
	plain, err := strconv.Unquote(`"` + string(text) + `"`)
	*t = rawText(plain)
	return err
}

// stamp tells that a file is unchanged without reading it. The time of the last
// change of status cannot be set back, as the other can.
type stamp struct {
	Size     int64 `json:"size"`
	Modified int64 `json:"modified"`
	Changed  int64 `json:"changed"`
}

// stampOf returns the zero stamp for what is not a regular file.
func stampOf(path string) stamp {
	var status unix.Stat_t
	if unix.Stat(path, &status) != nil || status.Mode&unix.S_IFMT != unix.S_IFREG {
		return stamp{}
	}
	return stamp{status.Size, status.Mtim.Nano(), status.Ctim.Nano()}
}

// hashOf returns "" for what cannot be read.
func hashOf(path string) string {
	if stampOf(path) == (stamp{}) {
		return ""
	}
	file, err := os.Open(path)
	if err != nil {
		return ""
	}
	defer file.Close()
	hash := sha256.New()
	if _, err := io.Copy(hash, file); err != nil {
		return ""
	}
	return hex.EncodeToString(hash.Sum(nil))
}

// keyOf names an input's record and its folder of crops.
func keyOf(name rawText) string {
	sum := sha256.Sum256([]byte(name))
	return hex.EncodeToString(sum[:12])
}

func (r *record) failed() bool {
	return slices.ContainsFunc(r.Results, func(result pipeline.Result) bool { return result.Status == pipeline.Error })
}

// code is the exit code of the results. A page without a puzzle is normal.
func (r *record) code() (code exit.Code) {
	for _, result := range r.Results {
		if needsLook(result) {
			code = max(code, report.CodeFor(result.Status))
		}
	}
	return code
}

func needsLook(result pipeline.Result) bool {
	return result.Status != pipeline.NoGrid && report.CodeFor(result.Status) != exit.OK
}

func hasCrop(result pipeline.Result) bool { return needsLook(result) && result.Givens != nil }

// pagePath returns, from the output folder, the file that shows a page, or "".
func (r *record) pagePath(page int) string {
	for _, page := range []int{page, 0} {
		if suffix, ok := r.Drawn[page]; ok {
			return path.Join(pagesFolder, string(r.Name)+suffix)
		}
	}
	return ""
}

func (r *record) cropPath(result pipeline.Result) string {
	return path.Join(cropsFolder, keyOf(r.Name), fmt.Sprintf("p%d-g%d.jpg", result.Page, result.Index))
}

// files lists the input's pages and crops, in an order that does not depend on
// its name.
func (r *record) files() (paths []string) {
	for page := range r.Pages + 1 {
		if _, ok := r.Drawn[page]; ok {
			paths = append(paths, r.pagePath(page))
		}
	}
	for _, result := range r.Results {
		if hasCrop(result) {
			paths = append(paths, r.cropPath(result))
		}
	}
	return paths
}
