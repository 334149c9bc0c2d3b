// Package web serves the local page and its API. The server itself runs only
// Go code: each upload is a job for a worker process.
package web

import (
	"bytes"
	"cmp"
	"context"
	"embed"
	"errors"
	"io"
	"log"
	"mime"
	"net"
	"net/http"
	"path"
	"strconv"
	"time"

	"github.com/sudokulens/sudokulens/internal/worker"
)

//go:embed page
var pageFiles embed.FS

const (
	headerTime = 10 * time.Second
	// transferTime is for an upload, and again for its answer. It carries the
	// largest photo over poor Wi-Fi.
	transferTime = time.Minute
	idleTime     = 2 * time.Minute
	// maxHeaderBytes has room for cookies that other local servers have set.
	maxHeaderBytes = 64 << 10
)

// Options configure Serve.
type Options struct {
	Access      Access
	Live        *Live        // the camera view, if there is one
	Pool        *worker.Pool // warm, so that a server that answers is ready
	UploadBytes int64        // the largest body
	Queue       int          // how many uploads may be arriving or waiting while every worker is busy
	Pages       int          // the most in one file
	Kinds       string       // the setting
	Log         io.Writer    // for the HTTP server's own complaints
}

// Serve answers on listener until ctx ends, and then lets the requests in
// flight finish.
func Serve(ctx context.Context, listener net.Listener, options Options) error {
	server := &http.Server{
		Handler:           newHandler(options, uploadTask),
		ReadHeaderTimeout: headerTime,
		ReadTimeout:       transferTime,
		WriteTimeout:      transferTime,
		IdleTimeout:       idleTime,
		MaxHeaderBytes:    maxHeaderBytes,
		ErrorLog:          log.New(options.Log, "sudokulens: ", 0),
	}
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(listener) }()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
		// Each request is under its own time limits, so this needs none.
		return server.Shutdown(context.WithoutCancel(ctx))
	}
}

type handler struct {
	Options
	task   worker.Task[order, reply]
	places chan struct{} // holds a token for each upload in hand
}

type route struct {
	method string
	answer func(http.ResponseWriter, *http.Request) reply
}

func newHandler(options Options, task worker.Task[order, reply]) http.Handler {
	h := &handler{Options: options, task: task, places: make(chan struct{}, options.Pool.Size()+options.Queue)}
	mux := http.NewServeMux()
	mux.Handle("/{$}", route{http.MethodGet, h.index})
	mux.Handle("/static/{name}", route{http.MethodGet, static})
	if options.Live != nil {
		mux.Handle("/live", options.Live)
	}
	mux.Handle("/healthz", route{http.MethodGet, healthy})
	mux.Handle("/v1/solve", route{http.MethodPost, h.upload})
	mux.Handle("/v1/view", route{http.MethodPost, h.upload})
	mux.Handle("/v1/board", route{http.MethodPost, judgeBoard})
	mux.HandleFunc("/", func(w http.ResponseWriter, _ *http.Request) { notFound().write(w) })
	return options.Access.guard(mux)
}

func (route route) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if r.Method != route.method && (r.Method != http.MethodHead || route.method != http.MethodGet) {
		w.Header().Set("Allow", route.method)
		rejection(http.StatusMethodNotAllowed, "use %s here", route.method).write(w)
		return
	}
	route.answer(w, r).write(w)
}

func notFound() reply {
	return rejection(http.StatusNotFound, "there is nothing here: the page is at /")
}

func healthy(http.ResponseWriter, *http.Request) reply {
	return reply{Status: http.StatusOK, Type: "text/plain; charset=utf-8", Body: []byte("ok\n")}
}

// index tells the page the size limit, since a browser that is refused in the
// middle of an upload may report only a lost connection.
func (h *handler) index(http.ResponseWriter, *http.Request) reply {
	page, err := pageFiles.ReadFile("page/index.html")
	if err != nil {
		return notFound()
	}
	page = bytes.Replace(page, []byte("UPLOAD_LIMIT"), strconv.AppendInt(nil, h.UploadBytes, 10), 1)
	return reply{Status: http.StatusOK, Type: "text/html; charset=utf-8", Body: page}
}

// staticTypes does not depend on the system's table, which may lack or mistake them.
var staticTypes = map[string]string{".js": "text/javascript; charset=utf-8", ".css": "text/css; charset=utf-8", ".svg": "image/svg+xml"}

func static(_ http.ResponseWriter, r *http.Request) reply {
	name := r.PathValue("name")
	file, err := pageFiles.ReadFile("page/" + name)
	if err != nil || staticTypes[path.Ext(name)] == "" {
		return notFound()
	}
	return reply{Status: http.StatusOK, Type: staticTypes[path.Ext(name)], Body: file}
}

// upload takes a place in the queue before it reads the body, which bounds memory.
func (h *handler) upload(w http.ResponseWriter, r *http.Request) reply {
	o, err := orderFor(r)
	if err != nil {
		return h.refuseUnread(r, http.StatusUnprocessableEntity, err.Error())
	}
	if kind, _, _ := mime.ParseMediaType(r.Header.Get("Content-Type")); kind == "multipart/form-data" {
		return h.refuseUnread(r, http.StatusUnsupportedMediaType, "send the file itself as the body, not a form: with curl, --data-binary @FILE")
	}
	if r.ContentLength > h.UploadBytes {
		return h.refuseUnread(r, http.StatusRequestEntityTooLarge, h.tooLarge())
	}
	select {
	case h.places <- struct{}{}:
		defer func() { <-h.places }()
	default:
		return h.refuseUnread(r, http.StatusServiceUnavailable, "the server is busy with other uploads: try again in a moment")
	}
	o.MaxPages, o.Classic = h.Pages, cmp.Or(o.Kinds, h.Kinds) != "all"
	o.Data, err = io.ReadAll(http.MaxBytesReader(w, r.Body, h.UploadBytes))
	if tooLarge := new(http.MaxBytesError); errors.As(err, &tooLarge) {
		return rejection(http.StatusRequestEntityTooLarge, "%s", h.tooLarge())
	} else if err != nil {
		return rejection(http.StatusUnprocessableEntity, "the upload broke off, or took more than a minute: send it again")
	}
	// The clocks of the transfers stand still during the work, which has its own.
	// A connection without deadlines, as in a test, has none to move.
	connection := http.NewResponseController(w)
	_ = connection.SetReadDeadline(time.Time{})
	_ = connection.SetWriteDeadline(time.Time{})
	answer, err := h.task.Do(r.Context(), h.Pool, o)
	_ = connection.SetWriteDeadline(time.Now().Add(transferTime))
	if err != nil {
		return failure(err)
	}
	return answer
}

func (h *handler) tooLarge() string {
	return "the upload is larger than the limit of " + strconv.FormatFloat(float64(h.UploadBytes)/1e6, 'f', -1, 64) + " MB: send a smaller copy"
}

// refuseUnread first lets a body of reasonable size go by: many clients look at
// the answer only when they have sent everything.
func (h *handler) refuseUnread(r *http.Request, status int, reason string) reply {
	if reasonable := 2 * h.UploadBytes; r.Header.Get("Expect") == "" && r.ContentLength <= reasonable {
		_, _ = io.CopyN(io.Discard, r.Body, reasonable)
	}
	return rejection(status, "%s", reason)
}
