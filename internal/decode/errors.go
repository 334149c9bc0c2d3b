package decode

import (
	"errors"
	"fmt"
	"io/fs"
)

// The kinds of failure, for errors.Is. An error's text is a sentence for the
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

type failure struct {
	kind error
	text string
}

func (f failure) Error() string { return f.text }
func (f failure) Unwrap() error { return f.kind }

func fail(kind error, format string, args ...any) error {
	return failure{kind, fmt.Sprintf(format, args...)}
}

func unsupported(format string, args ...any) error { return fail(ErrUnsupported, format, args...) }

func truncated(format Format) error {
	return fail(ErrInvalid, "the %s file is truncated: copy or download it again", format)
}

func damaged(format Format, cause any) error {
	return fail(ErrInvalid, "the %s file is damaged (%v): copy or save it again", format, cause)
}

// Unopenable rewords an error of the file system without the file's name.
func Unopenable(err error) error {
	var pathErr *fs.PathError
	if errors.As(err, &pathErr) {
		err = pathErr.Err
	}
	if errors.Is(err, fs.ErrNotExist) {
		return fail(err, "there is no such file")
	}
	return fmt.Errorf("cannot read it: %w", err)
}
