// Package tail keeps the end of what another process prints, to say why it
// failed.
package tail

import (
	"io"
	"os/exec"
	"strings"
	"sync"
)

// kept is in bytes, and holds a long message or a crash's first lines.
const kept = 32 << 10

// Buffer is a writer of bounded size. It is safe for several goroutines.
type Buffer struct {
	mutex sync.Mutex
	text  []byte
}

// Start starts a command, and returns its stdout and the end of its stderr.
func Start(command *exec.Cmd) (stdout io.ReadCloser, stderr *Buffer, err error) {
	stderr = new(Buffer)
	command.Stderr = stderr
	if stdout, err = command.StdoutPipe(); err == nil {
		err = command.Start()
	}
	return stdout, stderr, err
}

func (b *Buffer) Write(data []byte) (int, error) {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	b.text = append(b.text, data...)
	b.text = b.text[max(0, len(b.text)-kept):]
	return len(data), nil
}

// Take returns the text and forgets it.
func (b *Buffer) Take() string {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	text := string(b.text)
	b.text = nil
	return text
}

// LastLine takes the text, and returns its last line that is not blank.
func (b *Buffer) LastLine() string {
	text := strings.TrimSpace(b.Take())
	return text[strings.LastIndexByte(text, '\n')+1:]
}
