package enter

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"os"
	"os/signal"
	"time"

	"golang.org/x/sys/unix"
	"golang.org/x/term"

	"github.com/sudokulens/sudokulens/internal/terminal"
	"github.com/sudokulens/sudokulens/pipeline"
)

const (
	// openScreen turns on the alternate screen and bracketed paste, and turns off
	// the wrapping of long lines; closeScreen undoes that.
	openScreen  = "\x1b[?1049h\x1b[?2004h\x1b[?7l"
	closeScreen = "\x1b[?7h\x1b[?2004l\x1b[?1049l" + showCursor
	hideCursor  = "\x1b[?25l"
	showCursor  = "\x1b[?25h"
	home        = "\x1b[H"
	moveTo      = "\x1b[%d;%dH"
	eraseLine   = "\x1b[K"
	eraseBelow  = "\x1b[J"
)

const (
	// burstGap is the silence that ends an escape sequence or a paste. It is
	// shorter than the time between two repeats of a held key.
	burstGap = 15 * time.Millisecond
	// maxPaste is the most input, in bytes, that is held back as one paste.
	maxPaste = 1 << 20
)

// Options configure Run.
type Options struct {
	Keyboard      *os.File // a terminal
	Screen        io.Writer
	Style         terminal.Style
	Start         *pipeline.Result // what is on the board at first, if anything
	SolutionsPath string
}

// Run holds the dialogue, and returns the result that was on the screen when
// the user left, if one was. An interruption is context.Canceled. However it
// ends, the terminal is as it was before.
func Run(ctx context.Context, options Options) (*pipeline.Result, error) {
	ctx, stop := signal.NotifyContext(ctx, unix.SIGHUP, unix.SIGQUIT)
	defer stop()
	resized := make(chan os.Signal, 1)
	signal.Notify(resized, unix.SIGWINCH)
	defer signal.Stop(resized)

	s := &session{Options: options, editor: newEditor(options.Start, options.SolutionsPath), fd: int(options.Keyboard.Fd())}
	if err := s.open(); err != nil {
		return nil, err
	}
	defer s.close()
	bursts := readBursts(ctx, options.Keyboard)
	for s.editor.stage != left {
		_, height, _ := term.GetSize(s.fd) // 0 if unknown, which paint takes for enough
		if _, err := io.WriteString(s.Screen, s.editor.view(s.Style).paint(height)); err != nil {
			return nil, fmt.Errorf("cannot draw the board: %w", err)
		}
		select {
		case <-ctx.Done():
			return nil, context.Canceled
		case <-resized:
		case burst, ok := <-bursts:
			if !ok {
				return nil, context.Canceled // the terminal has gone
			}
			if err := s.take(burst); err != nil {
				return nil, err
			}
		}
	}
	return s.editor.result, nil
}

type session struct {
	Options
	editor  *editor
	fd      int
	before  *term.State
	pending []byte // the start of a sequence
}

func (s *session) open() error {
	before, err := term.MakeRaw(s.fd)
	if err != nil {
		return fmt.Errorf("cannot read single keys from the terminal: %w", err)
	}
	s.before = before
	_, _ = io.WriteString(s.Screen, openScreen) // a broken screen is reported when it is drawn on
	return nil
}

// close can fail only if the terminal has gone.
func (s *session) close() {
	_, _ = io.WriteString(s.Screen, closeScreen)
	_ = term.Restore(s.fd, s.before)
}

func (s *session) take(burst []byte) error {
	// Ctrl-C gets through even if the end of a paste never comes.
	if bytes.Equal(burst, []byte{byte(keyInterrupt)}) {
		return context.Canceled
	}
	if len(s.pending) == 0 && s.editor.wouldTake(burst) {
		s.editor.handle(event{keyPaste, string(burst)})
		return nil
	}
	s.pending = append(s.pending, burst...)
	for len(s.pending) > 0 && s.editor.stage != left {
		ev, size := nextEvent(s.pending)
		if size == 0 {
			break
		}
		s.pending = s.pending[size:]
		switch ev.key {
		case keyInterrupt, keyQuit:
			return context.Canceled
		case keySuspend:
			if err := s.suspend(); err != nil {
				return err
			}
		case keyRedraw:
		default:
			s.editor.handle(ev)
		}
	}
	if len(s.pending) > maxPaste {
		// Only a paste's first puzzle is used, so its middle can go.
		s.pending = append(s.pending[:maxPaste/2], s.pending[len(s.pending)-len(pasteEnd):]...)
	}
	return nil
}

// suspend does what Ctrl-Z does outside raw mode.
func (s *session) suspend() error {
	continued := make(chan os.Signal, 1)
	signal.Notify(continued, unix.SIGCONT)
	defer signal.Stop(continued)
	s.close()
	if unix.Kill(0, unix.SIGTSTP) == nil {
		select {
		case <-continued:
		case <-time.After(time.Second / 4): // without a shell to return to, the signal is ignored
		}
	}
	return s.open()
}

// readBursts sends what arrives without a pause as one piece, and closes the
// channel at the end of input.
func readBursts(ctx context.Context, keyboard *os.File) <-chan []byte {
	bursts := make(chan []byte)
	waiting := []unix.PollFd{{Fd: int32(keyboard.Fd()), Events: unix.POLLIN}}
	go func() {
		defer close(bursts)
		var burst []byte
		buffer := make([]byte, 4096)
		for {
			n, err := keyboard.Read(buffer)
			if err != nil {
				return
			}
			burst = append(burst, buffer[:n]...)
			if more, _ := unix.Poll(waiting, int(burstGap.Milliseconds())); more > 0 && waiting[0].Revents == unix.POLLIN && len(burst) < maxPaste {
				continue
			}
			select {
			case bursts <- burst:
				burst = nil
			case <-ctx.Done():
				return
			}
		}
	}()
	return bursts
}
