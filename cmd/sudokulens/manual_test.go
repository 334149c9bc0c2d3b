package main

import (
	"strings"
	"testing"
)

func TestManualHasEveryCommandAndItsFlags(t *testing.T) {
	root := new(app).rootCommand()
	page := manual(root)
	for _, command := range root.Commands() {
		if listed := strings.Contains(page, "\n.SS "+command.Name()); listed == command.Hidden {
			t.Errorf("%s: listed %v, hidden %v", command.Name(), listed, command.Hidden)
		}
	}
	if want := `\fB\-o, \-\-output\fP \fIPATH\fP`; !strings.Contains(page, want) {
		t.Errorf("the page lacks %s", want)
	}
	if got, want := roff(".a\n.b \\ -"), "\\&.a\n\\&.b \\e \\-"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
