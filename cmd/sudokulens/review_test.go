package main

import (
	"bufio"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestReviewServesABatch(t *testing.T) {
	folder := t.TempDir()
	scan, out := filepath.Join(folder, "torn.jpg"), filepath.Join(folder, "out")
	if err := os.WriteFile(scan, []byte("\xff\xd8\xff\xe0 torn"), 0o666); err != nil {
		t.Fatal(err)
	}
	if _, stderr, code := finish(t, process(t, "review", folder)); code != 65 || !strings.Contains(stderr, "not the output folder") {
		t.Errorf("another folder: got %d and %q", code, stderr)
	}
	finish(t, process(t, "batch", scan, "--out", out, "--ocr", "net"))

	command := process(t, "review", out, "--listen", "127.0.0.1:0", "--ocr", "net")
	pipe, err := command.StderrPipe()
	if err == nil {
		err = command.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _, _ = command.Process.Signal(os.Interrupt), command.Wait() }()
	notes := bufio.NewReader(pipe)
	outlook, _ := notes.ReadString('\n')
	line, _ := notes.ReadString('\n')
	link, ok := strings.CutPrefix(strings.TrimSpace(line), "Open ")
	if outlook != "1 to look at.\n" || !ok {
		t.Fatalf("it printed %q and %q", outlook, line)
	}
	response, err := http.Post(link+"review/agenda", "application/json", strings.NewReader("{}"))
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	if body, _ := io.ReadAll(response.Body); !strings.Contains(string(body), "torn.jpg") {
		t.Errorf("got %d %s", response.StatusCode, body)
	}
}
