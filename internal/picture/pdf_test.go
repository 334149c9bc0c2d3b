package picture

import (
	"context"
	"errors"
	"math"
	"os"
	"strings"
	"testing"

	"github.com/sudokulens/sudokulens/internal/dev/testenv"
	"github.com/sudokulens/sudokulens/internal/pdf"
	"github.com/sudokulens/sudokulens/internal/refusal"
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
	testenv.Require(t, pdf.CheckPoppler())
	data := sample(t, "two-pages.pdf")
	t.Chdir(t.TempDir())
	if err := os.WriteFile("-v", data, 0o666); err != nil {
		t.Fatal(err)
	}
	file, err := Open(t.Context(), "-v", refusal.Limits{})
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
	testenv.Require(t, pdf.CheckPoppler())
	refuses := func(data []byte, limits refusal.Limits, kind error, words string) {
		t.Helper()
		if _, err := decodeAll(data, limits); !errors.Is(err, kind) || !strings.Contains(err.Error(), words) {
			t.Errorf("want %q, got %v", words, err)
		}
	}
	refuses(sample(t, "encrypted.pdf"), refusal.Limits{}, refusal.ErrInvalid, "encrypted")
	refuses([]byte("%PDF-1.4\nnothing\n%%EOF\n"), refusal.Limits{}, refusal.ErrInvalid, "damaged")
	refuses(sample(t, "two-pages.pdf"), refusal.Limits{Pages: 1}, refusal.ErrTooLarge, "limits.pages")
	t.Setenv("PATH", "")
	refuses(sample(t, "two-pages.pdf"), refusal.Limits{}, refusal.ErrUnavailable, "install poppler-utils")
}
