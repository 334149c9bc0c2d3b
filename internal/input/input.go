// Package input turns an INPUT of the command line into results: a picture, a
// PDF, a text file, "-" for stdin, or a puzzle itself.
package input

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"time"

	"github.com/sudokulens/sudokulens/internal/picture"
	"github.com/sudokulens/sudokulens/internal/refusal"
	"github.com/sudokulens/sudokulens/internal/textformat"
	"github.com/sudokulens/sudokulens/pipeline"
)

// Stdin is the INPUT that stands for the standard input.
const Stdin = "-"

// Opener opens inputs.
type Opener struct {
	Reader   *pipeline.Reader
	Limits   pipeline.Limits // the Reader's own
	PageTime time.Duration   // for rendering a page of a PDF
	Stdin    io.Reader
}

// Input is an open INPUT. It has a Document, or Text, or an Err.
type Input struct {
	Name     string
	Document *pipeline.Document
	Data     []byte // the Document's bytes, if they came from a stream and not from a file
	Text     io.Reader
	Literal  bool  // whether the Text is the Name itself
	Err      error // why it cannot be read; Pages gives this as a result

	pageTime time.Duration
	file     *os.File
}

// Open tells what an input is, by its content. The Input must be closed.
func (o *Opener) Open(ctx context.Context, name string) *Input {
	in := &Input{Name: name, pageTime: o.PageTime}
	if name == Stdin {
		in.Err = o.openStream(ctx, in, o.Stdin)
		return in
	}
	info, err := os.Stat(name)
	switch {
	case err != nil && textformat.LooksTyped(name):
		in.Text, in.Literal = strings.NewReader(name), true
		return in
	case err == nil && info.IsDir():
		in.Err = errors.New(`it is a folder: name its files, or use "sudokulens batch"`)
		return in
	case err != nil || info.Mode().IsRegular():
		limited, cancel := withPageTime(ctx, o.PageTime)
		defer cancel()
		if in.Document, in.Err = o.Reader.Open(limited, name); !errors.Is(in.Err, refusal.ErrText) {
			return in
		}
	}
	if in.file, err = os.Open(name); err != nil {
		in.Err = refusal.Unopenable(err)
		return in
	}
	in.Err = o.openStream(ctx, in, in.file)
	return in
}

// openStream leaves text to be read as it comes, and reads anything else whole.
func (o *Opener) openStream(ctx context.Context, in *Input, stream io.Reader) error {
	buffered := bufio.NewReaderSize(stream, 64<<10)
	head, err := peekHead(buffered)
	if err != nil {
		return refusal.Unopenable(err)
	}
	switch _, err := picture.Sniff(head); {
	case errors.Is(err, refusal.ErrText):
		in.Text = buffered
		return nil
	case err != nil:
		return err
	}
	if in.Data, err = io.ReadAll(io.LimitReader(buffered, refusal.MaxBytes(refusal.Limits(o.Limits))+1)); err != nil {
		return refusal.Unopenable(err)
	}
	ctx, cancel := withPageTime(ctx, o.PageTime)
	defer cancel()
	in.Document, err = o.Reader.OpenBytes(ctx, in.Name, in.Data)
	return err
}

// peekHead waits for enough bytes to tell what a stream holds. A line of text
// is enough, so that a puzzle that is typed or piped gets its answer at once.
func peekHead(stream *bufio.Reader) ([]byte, error) {
	const shortestLine = 16 // in bytes; no picture's header is text for so long
	for want := 1; ; want = stream.Buffered() + 1 {
		_, err := stream.Peek(want)
		head, _ := stream.Peek(min(stream.Buffered(), picture.HeadSize))
		if err != nil && !errors.Is(err, io.EOF) {
			return nil, err
		}
		_, kind := picture.Sniff(head)
		line := errors.Is(kind, refusal.ErrText) && len(head) >= shortestLine && head[len(head)-1] == '\n'
		if errors.Is(err, io.EOF) || line || len(head) == picture.HeadSize {
			return head, nil
		}
	}
}

// Close releases the input.
func (in *Input) Close() {
	if in.Document != nil {
		_ = in.Document.Close() // it was only read
	}
	if in.file != nil {
		_ = in.file.Close()
	}
}

// withPageTime bounds the work on one page. A limit of 0 is none.
func withPageTime(ctx context.Context, limit time.Duration) (context.Context, context.CancelFunc) {
	if limit == 0 {
		return context.WithCancel(ctx)
	}
	return context.WithTimeoutCause(ctx, limit, fmt.Errorf("a page took longer than the limit of %v: raise limits.page_time to read it", limit))
}
