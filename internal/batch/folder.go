package batch

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"github.com/sudokulens/sudokulens/internal/atomicfile"
	"github.com/sudokulens/sudokulens/internal/job"
)

// What an output folder holds.
const (
	pagesFolder = "pages"
	cropsFolder = "crops"
	jsonlFile   = "results.jsonl"
	csvFile     = "results.csv"
	reportFile  = "report.html"

	stateFolder   = ".sudokulens"
	stateFile     = stateFolder + "/state.json"
	lockFile      = stateFolder + "/lock"
	recordsFolder = stateFolder + "/records"

	// formatVersion changes when a program that knows the last one would
	// misread the state or the records.
	formatVersion = 1
)

var ownNames = []string{pagesFolder, cropsFolder, jsonlFile, csvFile, reportFile, stateFolder}

// state describes an output folder as a whole.
type state struct {
	Version  int   `json:"version"`
	Finished bool  `json:"finished"`
	Shard    Shard `json:"shard,omitzero"`
}

// folder is an output folder, locked.
type folder struct {
	path  string
	state state
	lock  *os.File
}

// openFolder makes or opens a folder for writing.
func openFolder(path string) (*folder, error) {
	if err := job.MakeFolder(path); err != nil {
		return nil, err
	}
	f := &folder{path: path}
	for _, name := range ownNames {
		entries, err := os.ReadDir(f.join(name))
		empty := err == nil && len(entries) == 0
		if exists(f.join(name)) && !empty && !exists(f.join(stateFolder)) {
			return nil, fmt.Errorf("%s was not written by a batch, and would be overwritten: move it, or choose another --out", f.join(name))
		}
	}
	if err := job.MakeFolder(f.join(recordsFolder)); err != nil {
		return nil, err
	}
	return f, f.acquire(os.O_RDWR|os.O_CREATE, syscall.LOCK_EX)
}

// openFinished opens the folder of a finished run for reading.
func openFinished(path string) (*folder, error) {
	f := &folder{path: path}
	if !exists(f.join(stateFile)) {
		return nil, fmt.Errorf("%s is not the output folder of a batch: it has no %s", path, stateFile)
	}
	if err := f.acquire(os.O_RDONLY, syscall.LOCK_SH); err != nil {
		return nil, err
	}
	if !f.state.Finished {
		f.close()
		return nil, fmt.Errorf("the batch in %s did not finish: run it again first", path)
	}
	return f, nil
}

// acquire takes a lock that the system releases however the process ends, and
// reads the state.
func (f *folder) acquire(flags, kind int) (err error) {
	if f.lock, err = os.OpenFile(f.join(lockFile), flags, 0o666); err != nil {
		return err
	}
	// Some cluster file systems have no locks, and are no reason to refuse the work.
	if err := syscall.Flock(int(f.lock.Fd()), kind|syscall.LOCK_NB); errors.Is(err, syscall.EWOULDBLOCK) {
		f.close()
		return fmt.Errorf("another batch is at work in %s: wait for it, or give each run a folder of its own", f.path)
	}
	text, err := os.ReadFile(f.join(stateFile))
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err == nil && (json.Unmarshal(text, &f.state) != nil || f.state.Version != formatVersion) {
		err = fmt.Errorf("%s is damaged or from a newer sudokulens (format %d, and this one knows %d): use another folder",
			f.join(stateFile), f.state.Version, formatVersion)
	}
	if err != nil {
		f.close()
	}
	return err
}

func (f *folder) close() { _ = f.lock.Close() }

func (f *folder) join(name string) string { return filepath.Join(f.path, name) }

// begin marks the folder as unfinished, and clears what a killed run left.
func (f *folder) begin() error {
	f.sweep()
	return f.writeJSON(stateFile, state{Version: formatVersion})
}

// sweep removes drafts and empty folders. What it cannot remove does no harm.
func (f *folder) sweep() {
	var sweep func(path string, deep bool)
	sweep = func(path string, deep bool) {
		entries, _ := os.ReadDir(path)
		for _, entry := range entries {
			switch inner := filepath.Join(path, entry.Name()); {
			case entry.IsDir() && deep:
				sweep(inner, true)
				_ = syscall.Rmdir(inner)
			case atomicfile.IsDraft(entry.Name()):
				_ = os.Remove(inner)
			}
		}
	}
	for name, deep := range map[string]bool{".": false, stateFolder: false, recordsFolder: false, pagesFolder: true, cropsFolder: true} {
		sweep(f.join(name), deep)
	}
	_ = syscall.Rmdir(f.join(cropsFolder))
}

// prepare returns the path of a name in the folder, and makes its parents.
func (f *folder) prepare(name string) (string, error) {
	path := f.join(name)
	return path, atomicfile.Failure(path, os.MkdirAll(filepath.Dir(path), 0o777))
}

func (f *folder) write(name string, data []byte) error {
	path, err := f.prepare(name)
	if err != nil {
		return err
	}
	return atomicfile.WriteBytes(path, data)
}

func (f *folder) writeJSON(name string, value any) error {
	text, err := json.Marshal(value)
	if err != nil {
		return err
	}
	return f.write(name, append(text, '\n'))
}

func recordFile(name rawText) string { return recordsFolder + "/" + keyOf(name) + ".json" }

func (f *folder) save(rec *record) error { return f.writeJSON(recordFile(rec.Name), rec) }

func (f *folder) load(name rawText) (*record, error) {
	text, err := os.ReadFile(f.join(recordFile(name)))
	if err != nil {
		return nil, err
	}
	rec := new(record)
	if err := json.Unmarshal(text, rec); err != nil {
		return nil, fmt.Errorf("%s is damaged: %w", f.join(recordFile(name)), err)
	}
	for i := range rec.Results {
		rec.Results[i].Source = string(rec.Source)
	}
	if !isLocal(string(rec.Name)) || slices.ContainsFunc(rec.files(), func(file string) bool { return !isLocal(file) }) {
		return nil, fmt.Errorf("%s is damaged: it points out of its folder", f.join(recordFile(name)))
	}
	return rec, nil
}

// headings lists the records in the order of the results. A damaged one is
// counted and left out, so that its input is read again.
func (f *folder) headings() (sound []heading, damaged int, err error) {
	entries, err := os.ReadDir(f.join(recordsFolder))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, 0, err
	}
	for _, entry := range entries {
		if name := entry.Name(); !strings.HasSuffix(name, ".json") || isClutter(name) {
			continue
		}
		file := recordsFolder + "/" + entry.Name()
		text, err := os.ReadFile(f.join(file))
		if err != nil {
			return nil, 0, err
		}
		var h heading
		if json.Unmarshal(text, &h) == nil && recordFile(h.Name) == file && isLocal(string(h.Name)) {
			sound = append(sound, h)
		} else {
			damaged++
		}
	}
	slices.SortFunc(sound, func(a, b heading) int { return cmp.Or(cmp.Compare(a.Source, b.Source), cmp.Compare(a.Name, b.Name)) })
	return sound, damaged, nil
}

// forget removes all that was written for a name, its record first.
func (f *folder) forget(name rawText) error {
	names := []string{recordFile(name), cropsFolder + "/" + keyOf(name)}
	for _, page := range pathsOf(string(name)) {
		names = append(names, pagesFolder+"/"+page)
	}
	for _, name := range names {
		if !exists(f.join(name)) {
			continue
		}
		if err := os.RemoveAll(f.join(name)); err != nil {
			return atomicfile.Failure(f.join(name), err)
		}
	}
	return nil
}

// holds reports whether a record's files are all there.
func (f *folder) holds(rec *record) bool {
	return !slices.ContainsFunc(rec.files(), func(file string) bool { return stampOf(f.join(file)).Size == 0 })
}
