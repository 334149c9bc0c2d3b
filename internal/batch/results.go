package batch

import (
	"context"
	"io"
	"iter"
	"slices"

	"github.com/sudokulens/sudokulens/internal/atomicfile"
	"github.com/sudokulens/sudokulens/internal/report"
	"github.com/sudokulens/sudokulens/pipeline"
	"github.com/sudokulens/sudokulens/solver"
)

// listing goes through a folder's results as often as needed, reading them
// from disk each time so that memory does not grow with the job.
type listing struct {
	folder   *folder
	headings []heading
	totals   Totals
	first    map[solver.Grid]sighting // of each puzzle
	err      error                    // that ended a pass
}

type sighting struct {
	file, result int32 // by position
	page, index  int32
	times        int32
}

// entry is a result, and what the tables say of it.
type entry struct {
	pipeline.Result
	rec     *record
	sameAs  string // the place of the first copy, if this is a later one
	repeats int    // the number of later copies, if this is the first
}

// finish writes the result files and the report, and marks the folder finished.
func (f *folder) finish(ctx context.Context, shard Shard) (Totals, error) {
	l, err := f.list(ctx)
	if err != nil {
		return Totals{}, err
	}
	for name, write := range map[string]func(context.Context, io.Writer) error{jsonlFile: l.writeJSONL, csvFile: l.writeCSV, reportFile: l.writeReport} {
		err := atomicfile.Write(f.join(name), func(out io.Writer) error {
			if err := write(ctx, out); err != nil {
				return err
			}
			return l.err
		})
		if err != nil {
			return Totals{}, err
		}
	}
	f.sweep()
	return l.totals, f.writeJSON(stateFile, state{formatVersion, true, shard})
}

func (f *folder) list(ctx context.Context) (*listing, error) {
	headings, _, err := f.headings()
	if err != nil {
		return nil, err
	}
	l := &listing{folder: f, first: map[solver.Grid]sighting{}}
	l.headings = slices.DeleteFunc(headings, func(h heading) bool { return h.Gone })
	for file, rec := range l.records(ctx) {
		l.totals.add(rec)
		for i, result := range rec.Results {
			if result.Givens == nil || result.Givens.Filled() == 0 {
				continue
			}
			seen, ok := l.first[*result.Givens]
			if !ok {
				seen = sighting{int32(file), int32(i), int32(result.Page), int32(result.Index), 0}
			}
			if seen.times++; seen.times == 2 {
				l.totals.Repeats++
			}
			l.first[*result.Givens] = seen
		}
	}
	return l, l.err
}

func (l *listing) records(ctx context.Context) iter.Seq2[int, *record] {
	return func(yield func(int, *record) bool) {
		for i, h := range l.headings {
			rec, err := l.folder.load(h.Name)
			if err == nil {
				err = ctx.Err()
			}
			if err != nil {
				l.err = err
				return
			}
			if !yield(i, rec) {
				return
			}
		}
	}
}

func (l *listing) entries(ctx context.Context) iter.Seq[entry] {
	return func(yield func(entry) bool) {
		for file, rec := range l.records(ctx) {
			for i, result := range rec.Results {
				e := entry{Result: result, rec: rec}
				var seen sighting
				if result.Givens != nil {
					seen = l.first[*result.Givens]
				}
				switch {
				case seen.times < 2:
				case int(seen.file) == file && int(seen.result) == i:
					e.repeats = int(seen.times) - 1
				default:
					e.sameAs = report.Place(pipeline.Outcome{Source: string(l.headings[seen.file].Source), Page: int(seen.page), Index: int(seen.index)})
				}
				if !yield(e) {
					return
				}
			}
		}
	}
}

func (e entry) difficulty() string {
	if e.Givens == nil || e.Solution == nil {
		return ""
	}
	return string(solver.Rate(*e.Givens))
}

func (l *listing) writeJSONL(ctx context.Context, out io.Writer) error {
	for e := range l.entries(ctx) {
		if err := report.WriteJSON(out, e.Result); err != nil {
			return err
		}
	}
	return nil
}
