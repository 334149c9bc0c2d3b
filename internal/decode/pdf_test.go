package decode

import (
	"context"
	"errors"
	"math"
	"os"
	"strings"
	"testing"

	"github.com/sudokulens/sudokulens/internal/dev/testenv"
)

func TestPDFPagesAreCroppedAndTurned(t *testing.T) {
	for _, name := range []string{"two-pages.pdf", "restricted.pdf"} {
		pages := mustDecode(t, sample(t, name))
		if len(pages) != 2 || quadrants(pages[0].Picture) != "RGBW" || quadrants(pages[1].Picture) != "BRWG" {
			t.Fatalf("%s: got %d pages, starting with %s", name, len(pages), quadrants(pages[0].Picture))
		}
		if points := float64(pages[1].Picture.Width) / pages[1].Scale; math.Abs(points-32) > 0.1 {
			t.Errorf("%s: the turned page is %g points wide", name, points)
		}
	}
}

func TestPDFNameIsNoOption(t *testing.T) {
	testenv.Require(t, CheckPDF())
	data := sample(t, "two-pages.pdf")
	t.Chdir(t.TempDir())
	if err := os.WriteFile("-v", data, 0o666); err != nil {
		t.Fatal(err)
	}
	file, err := Open(t.Context(), "-v", Limits{})
	if err != nil || file.Pages() != 2 {
		t.Fatal(err)
	}
	defer file.Close()
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := file.Page(ctx, 1); !errors.Is(err, context.Canceled) {
		t.Errorf("cancelled: got %v", err)
	}
}

func TestPDFRefusals(t *testing.T) {
	testenv.Require(t, CheckPDF())
	refuses := func(data []byte, limits Limits, kind error, words string) {
		t.Helper()
		if _, err := decodeAll(data, limits); !errors.Is(err, kind) || !strings.Contains(err.Error(), words) {
			t.Errorf("want %q, got %v", words, err)
		}
	}
	refuses(sample(t, "encrypted.pdf"), Limits{}, ErrInvalid, "encrypted")
	refuses([]byte("%PDF-1.4\nnothing\n%%EOF\n"), Limits{}, ErrInvalid, "damaged")
	refuses(sample(t, "two-pages.pdf"), Limits{Pages: 1}, ErrTooLarge, "limits.pages")
	t.Setenv("PATH", "")
	refuses(sample(t, "two-pages.pdf"), Limits{}, ErrUnavailable, "install poppler-utils")
}

func TestRenderScale(t *testing.T) {
	for name, c := range map[string]struct{ width, height, scanDPI, wantDPI float64 }{
		"drawn A4":                     {595, 842, 0, 200},
		"coarse scan":                  {595, 842, 100, 200},
		"ordinary scan":                {595, 842, 300, 298.8},
		"photo at a pixel to a point":  {3000, 4000, 72, 71.71},
		"drawn, cropped to its puzzle": {144, 144, 0, 600},
	} {
		if got := pointsPerInch * renderScale(c.width, c.height, c.scanDPI, DefaultLimits()); math.Abs(got-c.wantDPI) > 0.01 {
			t.Errorf("%s: %g dpi, want %g", name, got, c.wantDPI)
		}
	}
	if side := 14400 * renderScale(14400, 14400, 0, DefaultLimits()); side*side > maxRenderedPixels {
		t.Errorf("a poster takes %g pixels a side", side)
	}
}
