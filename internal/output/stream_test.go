package output

import (
	"bufio"
	"io"
	"strings"
	"testing"

	"github.com/sudokulens/sudokulens/internal/input"
	"github.com/sudokulens/sudokulens/internal/terminal"
)

const (
	streamedPuzzle   = ".8..5734.5...4..6....3..5.......6.7.2.......1.1.5.......7..4....4..3...9.5687..2."
	streamedSolution = "681957342573241968429368517938416275265783491714592836897124653142635789356879124"
)

func TestStreamedLinesEqualPrintedOnes(t *testing.T) {
	var mixed strings.Builder
	for i := range 3000 {
		line := []byte(streamedPuzzle)
		line[i%81] = "0123456789"[i/81%10]
		if i%700 == 699 {
			line = line[1:]
		}
		mixed.WriteString(string(line) + "\n")
	}
	for _, text := range []string{mixed.String(), streamedPuzzle, "11" + streamedPuzzle[2:], "no puzzle here\n"} {
		var fast, plain, fastNotes, plainNotes strings.Builder
		streaming, printing := NewPrinter(&fast, &fastNotes, "line", terminal.Style{}), NewPrinter(&plain, &plainNotes, "line", terminal.Style{})
		if err := streaming.StreamLines(t.Context(), "list", strings.NewReader(text)); err != nil {
			t.Fatal(err)
		}
		in := input.Input{Name: "list", Text: strings.NewReader(text)}
		for page := range in.Pages(t.Context(), input.Request{}) {
			if err := printing.Print(page.Results[0]); err != nil {
				t.Fatal(err)
			}
		}
		if fast.String() != plain.String() || fastNotes.String() != plainNotes.String() || streaming.Code() != printing.Code() {
			t.Errorf("%.90q: the streamed lines, notes %q or code %d differ", text, fastNotes.String(), streaming.Code())
		}
	}
}

func TestStreamAnswersBeforeItsInputEnds(t *testing.T) {
	questions, ask := io.Pipe()
	answers, answer := io.Pipe()
	finished := make(chan error)
	go func() {
		finished <- NewPrinter(answer, io.Discard, "line", terminal.Style{}).StreamLines(t.Context(), "-", questions)
	}()
	lines := bufio.NewScanner(answers)
	for range 3 {
		if _, err := io.WriteString(ask, streamedPuzzle+"\n"); err != nil || !lines.Scan() || lines.Text() != streamedSolution {
			t.Fatalf("got %q, %v", lines.Text(), err)
		}
	}
	_ = ask.Close()
	if err := <-finished; err != nil {
		t.Error(err)
	}
}
