package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/creack/pty"
	"golang.org/x/term"

	"github.com/sudokulens/sudokulens/internal/dev/synth"
	"github.com/sudokulens/sudokulens/internal/picture"
	"github.com/sudokulens/sudokulens/solver"
)

// dialogue is the enter command in a pseudo-terminal.
type dialogue struct {
	*testing.T
	command      *exec.Cmd
	user, device *os.File
	before       *term.State
	output       chan string
	unread       string
}

func startEnter(t *testing.T, args ...string) *dialogue {
	t.Helper()
	user, device, err := pty.Open()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _, _ = device.Close(), user.Close() })
	d := &dialogue{T: t, command: process(t, append([]string{"enter"}, args...)...), user: user, device: device, output: make(chan string, 1000)}
	if d.before, err = term.GetState(int(user.Fd())); err != nil {
		t.Fatal(err)
	}
	d.command.Stdin, d.command.Stdout, d.command.Stderr = device, device, device
	d.command.SysProcAttr = &syscall.SysProcAttr{Setsid: true, Setctty: true}
	if err := d.command.Start(); err != nil {
		t.Fatal(err)
	}
	go func() {
		buffer := make([]byte, 4096)
		for n, err := user.Read(buffer); err == nil; n, err = user.Read(buffer) {
			d.output <- string(buffer[:n])
		}
	}()
	return d
}

// answer sends keys, then waits for each text in turn.
func (d *dialogue) answer(keys string, texts ...string) {
	d.Helper()
	if _, err := d.user.WriteString(keys); err != nil {
		d.Fatal(err)
	}
	for _, text := range texts {
		for !strings.Contains(d.unread, text) {
			select {
			case more := <-d.output:
				d.unread += more
			case <-time.After(time.Minute):
				d.Fatalf("after %q, no %q in %q", keys, text, d.unread)
			}
		}
		_, d.unread, _ = strings.Cut(d.unread, text)
	}
}

// ends checks the exit code, and that the terminal is as it was.
func (d *dialogue) ends(code int) {
	d.Helper()
	d.answer("", "\x1b[?2004l\x1b[?1049l\x1b[?25h")
	err := d.command.Wait()
	if after, _ := term.GetState(int(d.user.Fd())); d.command.ProcessState.ExitCode() != code || !reflect.DeepEqual(after, d.before) {
		d.Errorf("got %v, and the terminal went from %v to %v", err, d.before, after)
	}
}

func TestEnterTypesSolvesAndSaves(t *testing.T) {
	d := startEnter(t)
	d.answer("", "Row 1, column 1")
	d.answer("8z8", "clash: r1c1 r1c2")
	d.answer("\x7f\x7f", "Row 1, column 1")
	d.answer(strings.NewReplacer("...", "\r 0", ".", " ").Replace(typedPuzzle), "Solve this board? Givens: 26.")
	d.answer("\r", "| 6 8 1 | 9 5 7 | 3 4 2 |", "only solution")
	d.answer("sMonday\r", "Saved")
	d.answer("c\x12", "Row column value:")
	d.answer("1 1 10\r", "Try again")
	d.answer("1 1 5\r\r\r", "several solutions")
	d.answer("\x1b[200~"+typedPuzzle+"\x1b[201~\r", "only solution")
	d.answer("q")
	d.ends(0)
	d.answer("", "| 6 8 1 | 9 5 7 | 3 4 2 |")
	if saved, err := os.ReadFile(filepath.Join(d.command.Dir, "solutions.txt")); string(saved) != typedSolution+" # Monday\n" {
		t.Errorf("saved %q, %v", saved, err)
	}
}

func TestEnterRestoresTheTerminalOnEveryWayOut(t *testing.T) {
	for _, keys := range []string{"\x03", "\x1c", "\x1a\x03"} {
		d := startEnter(t)
		d.answer("", "Row 1")
		d.answer(keys)
		d.ends(130)
	}
	for _, signal := range []syscall.Signal{syscall.SIGINT, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGQUIT} {
		d := startEnter(t)
		d.answer("", "Row 1")
		if err := d.command.Process.Signal(signal); err != nil {
			t.Fatal(err)
		}
		d.ends(130)
	}
}

func TestEnterStartsFromAPicture(t *testing.T) {
	givens, _ := solver.ParseGrid(typedPuzzle)
	path := filepath.Join(t.TempDir(), "puzzle.png")
	if err := picture.Write(path, synth.Generate(synth.Flat, 1, synth.Options{Givens: &givens}).Picture); err != nil {
		t.Fatal(err)
	}
	d := startEnter(t, path)
	d.answer("", "| . 8 . | . 5 7 | 3 4 . |", "Solve this board?")
	d.answer("q")
	d.ends(0)
}

func TestEnterNeedsATerminal(t *testing.T) {
	if _, stderr, code := finish(t, process(t, "enter")); code != 69 || !strings.Contains(stderr, "needs a terminal") {
		t.Errorf("got %d and %q", code, stderr)
	}
}
