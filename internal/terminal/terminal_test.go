package terminal

import (
	"os/exec"
	"strings"
	"testing"

	"github.com/sudokulens/sudokulens/internal/dev/testenv"
)

func TestSafe(t *testing.T) {
	for text, want := range map[string]string{
		"Rätsel (1).jpg": "Rätsel (1).jpg", "a\x1b[2Jb\n": `a\x1b[2Jb\n`, "\u202egpj": `\u202egpj`, "R\xe4": `R\xe4`, "\u009b": `\u009b`,
	} {
		if got := Safe(text); got != want {
			t.Errorf("Safe(%q) = %q", text, got)
		}
	}
}

func TestQuoteSurvivesAShell(t *testing.T) {
	bash := testenv.Need(t, "bash")
	for _, word := range []string{"a.jpg", "", "it's $HOME *", "~", "two\nlines\\'", "R\xe4tsel", "ä\u202e;"} {
		got, err := exec.Command(bash, "-c", "printf %s "+Quote(word)).Output()
		if err != nil || string(got) != word {
			t.Errorf("%s came back as %q, %v", Quote(word), got, err)
		}
	}
}

func TestBoardTellsItsDigitsApart(t *testing.T) {
	var board Board
	board.Givens[0], board.Entries[1], board.Answers[0], board.Answers[2], board.Givens[3] = 1, 2, 9, 3, 4
	board.Mark(Doubtful, 3)
	plain := strings.Split(board.Render(StyleOf(new(strings.Builder), "auto")), "\n")
	if len(plain) != 14 || plain[1] != "| 1 2 3 | 4?. . | . . . |" {
		t.Errorf("got %q", plain)
	}
	rich := board.Render(StyleOf(nil, "always"))
	for _, want := range []string{"\x1b[1m1", "\x1b[36m2", "\x1b[32m3", "\x1b[1;33m4?"} {
		if !strings.Contains(rich, want) {
			t.Errorf("%q is not in %q", want, rich[:200])
		}
	}
}
