package worker

import (
	"encoding/gob"
	"fmt"
	"os"
	"os/signal"
	"runtime"
	"runtime/debug"
	"syscall"

	"github.com/sudokulens/sudokulens/pipeline"
)

// Main never returns if this process was started as a worker, and otherwise
// returns at once.
func Main() {
	if len(os.Args) != 2 || os.Args[1] != workerArgument {
		return
	}
	// A service manager signals every process, and the parent decides when we stop.
	signal.Notify(make(chan os.Signal, 1), os.Interrupt, syscall.SIGTERM)
	syscall.CloseOnExec(jobsDescriptor)
	syscall.CloseOnExec(answersDescriptor)
	err := serve(gob.NewDecoder(os.NewFile(jobsDescriptor, "jobs")), gob.NewEncoder(os.NewFile(answersDescriptor, "answers")))
	fmt.Fprintln(os.Stderr, "worker:", err)
	os.Exit(1)
}

func serve(in *gob.Decoder, out *gob.Encoder) error {
	var options Options
	if err := in.Decode(&options); err != nil {
		return err
	}
	// The heap is mostly a page's pixels, which cost nothing to scan.
	if !options.Lasting {
		debug.SetGCPercent(20)
	}
	jobs := make(chan job)
	go receive(in, jobs)
	reader, err := pipeline.NewReader(options.Reader)
	if err == nil {
		err = reader.Warm()
	}
	for next := answerOf(nil, err); ; {
		if err := out.Encode(next); err != nil {
			return err
		}
		if !options.Lasting {
			runtime.GC() // so that the last page's pixels make room for the next one's
		}
		j := <-jobs
		if handler := handlers[j.Task]; handler != nil {
			next = answerOf(handler(reader, j.Body))
		} else {
			next = answerOf(nil, fmt.Errorf("the worker knows no task %q: was the program replaced while it ran?", j.Task))
		}
	}
}

// receive listens even during a job, so that a worker and its own children end
// as soon as its parent does, however that ended.
func receive(in *gob.Decoder, jobs chan<- job) {
	for {
		var j job
		if in.Decode(&j) != nil {
			_ = syscall.Kill(-os.Getpid(), syscall.SIGKILL) // the group that it leads
			os.Exit(1)
		}
		jobs <- j
	}
}
