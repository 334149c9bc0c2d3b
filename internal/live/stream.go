package live

import (
	"io"
	"os"
	"regexp"
	"strings"

	"gocv.io/x/gocv"

	"github.com/sudokulens/sudokulens/internal/exit"
)

// stream is video at a URL.
type stream struct {
	url    string
	finite bool // it has a length, so it is a file on a server
}

const (
	// optionsVariable is OpenCV's only way to pass options to FFmpeg.
	optionsVariable = "OPENCV_FFMPEG_CAPTURE_OPTIONS"
	// streamOptions keep OpenCV's choice of TCP, cut the wait for the first frame
	// from five seconds to a half, and that for a stalled server from 30 to five.
	streamOptions = "rtsp_transport;tcp|analyzeduration;500000|rw_timeout;5000000"
)

func (s *stream) live() bool { return !s.finite }

func (s *stream) open() (*gocv.VideoCapture, error) {
	if _, set := os.LookupEnv(optionsVariable); !set {
		_ = os.Setenv(optionsVariable, streamOptions)
	}
	// Naming FFmpeg also keeps the URL from the backends that would log it.
	capture := opened(gocv.VideoCaptureFileWithAPI(s.url, gocv.VideoCaptureFFmpeg))
	if capture == nil {
		return nil, s.lost(0)
	}
	s.finite = capture.Get(gocv.VideoCaptureFrameCount) > 1
	return capture, nil
}

func (s *stream) lost(frames int) error {
	switch {
	case frames == 0:
		return exit.Errorf(exit.Unavailable, "no video from %s: check the address, the password, and that the stream is running", Redact(s.url))
	case s.finite:
		return io.EOF
	}
	return errDropped
}

// secretParameter matches the passwords that cameras take in a query or path.
var secretParameter = regexp.MustCompile(`(?i)((?:pass(?:word|wd|phrase)?|pw[d]?|pas|token|secret|key|auth|sig(?:nature)?)=)[^&;]*`)

// Redact returns a source's name with any password in it hidden. It does not
// parse URLs, because the mistyped ones are those that end up in messages.
func Redact(name string) string {
	const hidden = "xxxxx"
	if _, err := os.Lstat(name); err == nil {
		return name
	}
	start := 0
	if scheme := strings.Index(name, ":/"); scheme >= 0 && !strings.ContainsAny(name[:scheme], ":@") {
		start = scheme + len(":/")
	}
	// A password may itself hold an @ or a slash, so it runs to the last @.
	if end := strings.LastIndex(name, "@"); end > start {
		if colon := strings.Index(name[start:end], ":"); colon >= 0 {
			name = name[:start+colon+1] + hidden + name[end:]
		}
	}
	return secretParameter.ReplaceAllString(name, "${1}"+hidden)
}
