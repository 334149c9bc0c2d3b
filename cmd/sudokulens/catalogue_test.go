package main

import (
	"regexp"
	"strings"
	"testing"

	"github.com/sudokulens/sudokulens/internal/exit"
)

func TestTheReportsCommandCorrectsForGood(t *testing.T) {
	amongSamples(t)
	invoke(t, nil, "batch", "clash.png", "--out", "out").expect(t, exit.Unsolved, "")
	command := regexp.MustCompile(`<code>sudokulens (fix [^<]*)`).FindSubmatch(contentOf(t, "out/report.html"))
	if command == nil {
		t.Fatal("the report has no command")
	}
	invoke(t, nil, append(strings.Fields(string(command[1])), "--format", "line")...).expect(t, exit.OK, typedSolution+"\n")
	invoke(t, nil, "batch", "clash.png", "--out", "out").expect(t, exit.OK, "")
	for _, table := range []string{"puzzles.jsonl", "puzzles.csv"} {
		invoke(t, nil, "solve", "--format", "line", "out/"+table).expect(t, exit.OK, typedSolution+"\n")
	}
	for line, words := range map[string]string{
		"fix out clash.png": "say what to do", "fix out clash.png --undo --set r1c1=1": "take no corrections",
		"export out -o out/corrections.jsonl": "belongs to a batch", "export out -o a.txt": "must end in", "export out -o a.pdf --kind kenken": "killer",
	} {
		if got := invoke(t, nil, strings.Fields(line)...); got.code != exit.Usage || !strings.Contains(got.stderr, words) {
			t.Errorf("%s: got %+v", line, got)
		}
	}
}
