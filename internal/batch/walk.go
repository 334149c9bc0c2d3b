package batch

import (
	"cmp"
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/sudokulens/sudokulens/internal/atomicfile"
	"github.com/sudokulens/sudokulens/internal/picture"
	"github.com/sudokulens/sudokulens/internal/refusal"
)

// input is a file to read, or a path that should have led to some.
type input struct {
	source string // as the user would name it
	path   string // absolute and without links, so that a file has only one
	place  string // in the input tree
	name   string // under pages/: its place, unless that was taken
	size   int64
	err    error // why a folder cannot be listed
}

var (
	pictureExtensions = []string{".jpg", ".jpeg", ".jpe", ".jfif", ".png", ".webp", ".heic", ".heif", ".gif", ".bmp", ".tif", ".tiff", ".pdf"}
	clutter           = []string{".ds_store", "thumbs.db", "ehthumbs.db", "desktop.ini", "__macosx", "@eadir", ".git"}
)

type walker struct {
	base    string
	skip    func(source, why string)
	seen    map[string]bool // by path
	outputs map[string]bool // whether a folder is the output folder of some batch
	links   []string        // left for last, so that a file keeps its own name
	inputs  []input
}

// findInputs lists the files below the roots, each once, in order of source.
func findInputs(ctx context.Context, roots []root, skip func(source, why string)) ([]input, error) {
	w := walker{skip: skip, seen: map[string]bool{}, outputs: map[string]bool{}}
	var folders []string
	for _, root := range roots {
		switch info, err := os.Stat(root.source); {
		case err != nil, isClutter(info.Name()), w.isOutput(resolved(root.source)): // what is not read must not move the pages
		case info.IsDir():
			folders = append(folders, absolute(root.source))
		default:
			folders = append(folders, filepath.Dir(absolute(root.source)))
		}
	}
	w.base = commonFolder(folders)
	for _, root := range roots {
		w.visit(ctx, root.source, root.argument, true)
	}
	for ; len(w.links) > 0; w.links = w.links[1:] { // following one may add more
		w.visit(ctx, w.links[0], false, false)
	}
	slices.SortFunc(w.inputs, func(a, b input) int { return cmp.Compare(a.source, b.source) })
	return w.inputs, ctx.Err()
}

func absolute(path string) string {
	if whole, err := filepath.Abs(path); err == nil {
		return whole
	}
	return filepath.Join("/", path)
}

// resolved returns the one path of a file, or the plain one if there is no file.
func resolved(source string) string {
	path, err := filepath.EvalSymlinks(source)
	if err != nil {
		return absolute(source)
	}
	if !filepath.IsAbs(path) { // the working folder may have been reached through a link too
		if here, err := filepath.EvalSymlinks(absolute(".")); err == nil {
			return filepath.Join(here, path)
		}
	}
	return absolute(path)
}

// visit takes in a path. What is wanted is reported if it is no picture, and
// what is named if it is missing; anything else is then skipped.
func (w *walker) visit(ctx context.Context, source string, wanted, named bool) {
	path, base := resolved(source), filepath.Base(source)
	if ctx.Err() != nil || w.seen[path] || isClutter(base) {
		return
	}
	w.seen[path] = true
	if w.isOutput(path) {
		if wanted {
			w.skip(source, "it is the output of a batch")
		}
		return
	}
	wanted = wanted || slices.Contains(pictureExtensions, strings.ToLower(filepath.Ext(base)))
	in := input{source: source, path: path, place: base}
	if whole := absolute(source); within(whole, w.base) && whole != w.base {
		in.place = strings.TrimPrefix(whole[len(w.base):], "/")
	}
	switch info, err := os.Stat(source); {
	case err != nil && !wanted && !named:
		w.skip(source, "it is a link that leads nowhere")
	case err != nil:
		w.inputs = append(w.inputs, in)
	case info.IsDir():
		w.visitFolder(ctx, in)
	case !wanted && !mayBePicture(path, info):
		w.skip(source, "it is not a picture")
	default:
		in.size = info.Size()
		w.inputs = append(w.inputs, in)
	}
}

func (w *walker) visitFolder(ctx context.Context, in input) {
	entries, err := os.ReadDir(in.source)
	if err != nil {
		in.err = refusal.Unopenable(err)
		w.inputs = append(w.inputs, in)
	}
	for _, entry := range entries {
		source := strings.TrimRight(in.source, "/") + "/" + entry.Name() // Join would drop "./" and resolve ".."
		if entry.Type()&fs.ModeSymlink != 0 {
			w.links = append(w.links, source)
		} else {
			w.visit(ctx, source, false, false)
		}
	}
}

func isClutter(name string) bool {
	return slices.Contains(clutter, strings.ToLower(name)) || strings.HasPrefix(name, "._") || atomicfile.IsDraft(name)
}

// isOutput reports whether a path is among what this batch or another wrote.
func (w *walker) isOutput(path string) bool {
	for ; path != "/"; path = filepath.Dir(path) {
		if !slices.Contains(ownNames, filepath.Base(path)) {
			continue
		}
		parent := filepath.Dir(path)
		if _, known := w.outputs[parent]; !known {
			w.outputs[parent] = exists(filepath.Join(parent, stateFolder))
		}
		if w.outputs[parent] {
			return true
		}
	}
	return false
}

// mayBePicture is for a file whose name says nothing. One that cannot be opened,
// or is a picture in a format that is not read, deserves an error line.
func mayBePicture(path string, info fs.FileInfo) bool {
	if !info.Mode().IsRegular() || info.Size() == 0 {
		return false
	}
	file, err := os.Open(path)
	if err != nil {
		return true
	}
	defer file.Close()
	head, err := io.ReadAll(io.LimitReader(file, picture.HeadSize))
	if err == nil {
		_, err = picture.Sniff(head)
	}
	return !errors.Is(err, refusal.ErrNoPicture)
}

func isPicture(head []byte) bool {
	_, err := picture.Sniff(head)
	return err == nil
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}
