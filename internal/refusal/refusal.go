// Package refusal says why a file is not read, and holds the limits on what
// one may cost.
package refusal

import (
	"errors"
	"fmt"
	"io/fs"
)

// The kinds of refusal, for errors.Is. An error's text is a sentence for the
// user that leaves the file's name to the caller.
var (
	ErrUnsupported = errors.New("unsupported type of file")
	ErrInvalid     = errors.New("empty, truncated, damaged or locked file")
	ErrTooLarge    = errors.New("over a limit")
	ErrUnavailable = errors.New("not available")
	// ErrNoPicture is the part of ErrUnsupported that is no picture at all, as
	// against one in a format that is not read.
	ErrNoPicture = fmt.Errorf("no picture: %w", ErrUnsupported)
	// ErrText is the part of ErrNoPicture that may hold typed puzzles.
	ErrText = fmt.Errorf("text: %w", ErrNoPicture)
)

type refusal struct {
	kind error
	text string
}

func (r refusal) Error() string { return r.text }
func (r refusal) Unwrap() error { return r.kind }

// New returns an error of a kind, whose text does not repeat the kind's.
func New(kind error, format string, args ...any) error {
	return refusal{kind, fmt.Sprintf(format, args...)}
}

// Truncated refuses a file that stops short.
func Truncated[Format ~string](format Format) error {
	return New(ErrInvalid, "the %s file is truncated: copy or download it again", format)
}

// Damaged refuses a file of which a decoder complains.
func Damaged[Format ~string](format Format, cause any) error {
	return New(ErrInvalid, "the %s file is damaged (%v): copy or save it again", format, cause)
}

// Unopenable rewords an error of the file system without the file's name.
func Unopenable(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	if errors.Is(err, fs.ErrNotExist) {
		return New(err, "there is no such file")
	}
	return fmt.Errorf("cannot read it: %w", err)
}
