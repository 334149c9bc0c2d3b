package worker

import (
	"errors"

	"github.com/sudokulens/sudokulens/internal/exit"
	"github.com/sudokulens/sudokulens/internal/refusal"
	"github.com/sudokulens/sudokulens/pipeline"
)

// A worker reads its pool's Options, answers when it is warm, and then answers
// each job. The two pipes are its own, so that nothing that a native library
// prints can get into them.
const (
	workerArgument    = "__worker"
	jobsDescriptor    = 3
	answersDescriptor = 4
)

type job struct {
	Task string
	Body []byte
}

type answer struct {
	Body    []byte
	Failure *failure
}

// kinds are the errors that errors.Is still finds after the trip.
var kinds = []error{
	pipeline.ErrUnavailable, pipeline.ErrUnsupported, pipeline.ErrInvalid, pipeline.ErrTooLarge,
	pipeline.ErrCorners, refusal.ErrNoPicture, refusal.ErrText,
}

// failure is an error in a form that can travel.
type failure struct {
	Text  string
	Kinds []int
	Code  exit.Code
}

func answerOf(body []byte, err error) answer {
	if err == nil {
		return answer{Body: body}
	}
	f := &failure{Text: err.Error(), Code: exit.CodeOf(err, exit.OK)}
	for i, kind := range kinds {
		if errors.Is(err, kind) {
			f.Kinds = append(f.Kinds, i)
		}
	}
	return answer{Failure: f}
}

func (a answer) err() error {
	switch {
	case a.Failure == nil:
		return nil
	case a.Failure.Code != exit.OK:
		return exit.With(a.Failure.Code, a.Failure)
	}
	return a.Failure
}

func (f *failure) Error() string { return f.Text }

func (f *failure) Unwrap() (wrapped []error) {
	for _, i := range f.Kinds {
		wrapped = append(wrapped, kinds[i])
	}
	return wrapped
}
