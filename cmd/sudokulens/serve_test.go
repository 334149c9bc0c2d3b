package main

import (
	"bufio"
	"io"
	"net/http"
	"os"
	"strings"
	"testing"
)

func TestServeAnswersUntilInterrupted(t *testing.T) {
	command := process(t, "serve", "--listen", "127.0.0.1:0")
	command.Env = append(command.Env, "SUDOKULENS_SERVE_WORKERS=1")
	notes, err := command.StderrPipe()
	if err != nil {
		t.Fatal(err)
	}
	if err := command.Start(); err != nil {
		t.Fatal(err)
	}
	line, _ := bufio.NewReader(notes).ReadString('\n')
	port, ok := strings.CutPrefix(strings.TrimSuffix(line, "/\n"), "Open http://127.0.0.1:")
	if !ok {
		t.Fatalf("it printed %q", line)
	}
	response, err := http.Post("http://127.0.0.1:"+port+"/v1/solve", "text/plain", strings.NewReader(typedPuzzle))
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	if body, _ := io.ReadAll(response.Body); !strings.Contains(string(body), typedSolution) {
		t.Errorf("got %d %s", response.StatusCode, body)
	}
	for address, want := range map[string]int{"127.0.0.1:" + port: 69, "8080": 64} {
		if _, stderr, code := finish(t, process(t, "serve", "--listen", address)); code != want || strings.Count(stderr, "\n") != 1 {
			t.Errorf("--listen %s: got %d and %q", address, code, stderr)
		}
	}
	if err := command.Process.Signal(os.Interrupt); err != nil {
		t.Fatal(err)
	}
	if err := command.Wait(); command.ProcessState.ExitCode() != 130 {
		t.Errorf("got %v", err)
	}
}
