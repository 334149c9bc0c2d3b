package main

import (
	"bufio"
	"crypto/sha256"
	"crypto/tls"
	"crypto/x509"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/coder/websocket"
)

// serveSecurely runs the server until a client that trusts only one certificate has
// opened its live view, and returns what it printed and that certificate.
func serveSecurely(t *testing.T, settingsFolder, certificate string, args ...string) (printed string, used *x509.Certificate) {
	t.Helper()
	command := process(t, append([]string{"serve", "--listen", "127.0.0.1:0"}, args...)...)
	command.Env = append(command.Env, "SUDOKULENS_SERVE_WORKERS=1", "HOME="+settingsFolder, "XDG_CONFIG_HOME="+settingsFolder)
	pipe, err := command.StderrPipe()
	if err == nil {
		err = command.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	notes := bufio.NewReader(pipe)
	first, _ := notes.ReadString('\n')
	link := regexp.MustCompile(`https://\S+`).FindString(first)

	if response, err := http.Get(link); err == nil { // as a browser does, before it is told to go on
		_ = response.Body.Close()
		t.Error("the certificate was trusted unasked")
	}
	trusted := x509.NewCertPool()
	text, _ := os.ReadFile(certificate)
	trusted.AppendCertsFromPEM(text)
	client := &http.Client{Transport: &http.Transport{TLSClientConfig: &tls.Config{RootCAs: trusted}}}
	connection, response, err := websocket.Dial(t.Context(), link+"live?show=check", &websocket.DialOptions{HTTPClient: client}) //nolint:bodyclose // Dial does
	if err != nil {
		t.Fatalf("%v, after %q", err, first)
	}
	defer connection.CloseNow() //nolint:errcheck // the server has gone by then
	_ = command.Process.Signal(os.Interrupt)
	rest, _ := io.ReadAll(notes)
	if _ = command.Wait(); command.ProcessState.ExitCode() != 130 || strings.Contains(string(rest), "handshake") {
		t.Errorf("exit %d: %s", command.ProcessState.ExitCode(), rest)
	}
	return first + string(rest), response.TLS.PeerCertificates[0]
}

func TestServeMakesKeepsOrTakesACertificate(t *testing.T) {
	home := t.TempDir()
	t.Setenv("HOME", home)
	t.Setenv("XDG_CONFIG_HOME", home)
	folder, _ := os.UserConfigDir()
	kept := filepath.Join(folder, "sudokulens", "certificate.pem")

	printed, made := serveSecurely(t, home, kept, "--tls")
	if !strings.Contains(printed, "will warn") || !strings.Contains(printed, fmt.Sprintf("% X", sha256.Sum256(made.Raw))) || !strings.Contains(printed, "--listen") {
		t.Errorf("it printed %s", printed)
	}
	if _, again := serveSecurely(t, home, kept, "--tls"); !again.Equal(made) {
		t.Error("the certificate was not kept")
	}
	if printed, own := serveSecurely(t, t.TempDir(), kept, "--certificate", kept, "--key", kept); !own.Equal(made) || strings.Contains(printed, "will warn") {
		t.Errorf("with the user's own certificate, it printed %s", printed)
	}
	for flag, want := range map[string]int{"--certificate": 65, "--key": 64} {
		command := process(t, "serve", "--listen", "127.0.0.1:0", flag, "missing.pem")
		command.Env = append(command.Env, "SUDOKULENS_SERVE_WORKERS=1")
		if _, stderr, code := finish(t, command); code != want || strings.Count(stderr, "\n") != 1 {
			t.Errorf("%s: exit %d, %q", flag, code, stderr)
		}
	}
}
