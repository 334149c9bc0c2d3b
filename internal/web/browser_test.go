package web

import (
	"context"
	"flag"
	"fmt"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strconv"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"

	"github.com/sudokulens/sudokulens/internal/dev/testenv"
)

var screenshots = flag.String("screenshots", "", "write pictures of the page into this `folder`")

// patience is for a crowded machine; nothing waits for it unless a test fails.
const patience = time.Minute

// tab drives the page in headless Chromium.
type tab struct {
	*testing.T
	ctx context.Context
}

// startBrowser returns a context for openTab, and the page's link. The server
// demands a token, as that is the longer way.
func startBrowser(t *testing.T) (context.Context, string) {
	t.Helper()
	options := testOptions()
	options.Access.Token = "secret"
	server := httptest.NewServer(newHandler(options, uploadTask))
	t.Cleanup(server.Close)
	return testenv.Chromium(t), server.URL + "/?token=secret"
}

// openTab loads the page afresh. Any exception or breach of the content policy fails the test.
func openTab(browser context.Context, t *testing.T, link string) tab {
	t.Helper()
	ctx, cancel := context.WithTimeout(browser, 3*patience)
	messages, drained := chromedp.Console(ctx), make(chan struct{})
	go func() {
		defer close(drained)
		for message, err := range messages {
			if err == nil && (message.IsException() || message.Source == "security") {
				t.Errorf("the browser says: %s", message)
			}
		}
	}()
	t.Cleanup(func() { cancel(); <-drained })
	b := tab{t, ctx}
	b.do(chromedp.EmulateViewport(1280, 860), chromedp.Navigate(link))
	return b
}

func (b tab) do(actions ...chromedp.Action[chromedp.Void]) {
	b.Helper()
	if err := chromedp.Do(b.ctx, actions...); err != nil {
		b.Fatal(err)
	}
}

func evaluate[T any](b tab, expression string) T {
	b.Helper()
	value, err := chromedp.Run(b.ctx, chromedp.Evaluate[T](expression, chromedp.EvalAwaitPromise))
	if err != nil {
		b.Fatalf("%s: %v", expression, err)
	}
	return value
}

func (b tab) click(selector string) {
	b.Helper()
	b.do(chromedp.Click(chromedp.CSS(selector)))
}

func (b tab) press(keys string) {
	b.Helper()
	b.do(chromedp.KeyEvent(keys))
}

func (b tab) upload(name string, file []byte) {
	b.Helper()
	path := filepath.Join(b.TempDir(), name)
	if err := os.WriteFile(path, file, 0o666); err != nil {
		b.Fatal(err)
	}
	b.do(chromedp.SetUploadFiles(chromedp.CSS("#file"), []string{path}))
}

// await waits until an expression is true.
func (b tab) await(format string, args ...any) {
	b.Helper()
	expression := fmt.Sprintf(format, args...)
	for deadline := time.Now().Add(patience); !evaluate[bool](b, "Boolean("+expression+")"); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			b.Fatalf("never true: %s\nThe page says: %s", expression, strconv.Quote(evaluate[string](b, "document.body.innerText")))
		}
	}
}

func (b tab) awaitText(selector, text string) {
	b.Helper()
	b.await("document.querySelector(%q).textContent.includes(%q)", selector, text)
}

func (b tab) awaitBoard(digits string) {
	b.Helper()
	b.await(`[...document.querySelectorAll(".cell")].map((cell) => cell.textContent || ".").join("") === %q`, digits)
}

// look checks that the page fits a phone and a desktop, and takes the screenshots if they are wanted.
func (b tab) look(name string) {
	b.Helper()
	for _, screen := range []struct {
		name          string
		width, height int64
	}{{"phone", 360, 780}, {"desktop", 1280, 860}} {
		b.do(chromedp.EmulateViewport(screen.width, screen.height))
		if width := evaluate[int64](b, "document.documentElement.scrollWidth"); width > screen.width {
			b.Errorf("%s is %d pixels wide on a %s", name, width, screen.name)
		}
		if *screenshots != "" {
			b.shoot(name+"-"+screen.name, "dark")
			b.shoot(name+"-"+screen.name, "light")
		}
	}
}

func (b tab) shoot(name, scheme string) {
	b.Helper()
	features := []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: scheme}}
	if _, err := chromedp.Call(b.ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: features}); err != nil {
		b.Fatal(err)
	}
	picture, err := chromedp.Run(b.ctx, chromedp.FullScreenshot(100))
	if err == nil {
		err = os.WriteFile(filepath.Join(*screenshots, name+"-"+scheme+".png"), picture, 0o666)
	}
	if err != nil {
		b.Fatal(err)
	}
}
