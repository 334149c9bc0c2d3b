package web

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"image"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/sudokulens/sudokulens/internal/dev/synth"
	"github.com/sudokulens/sudokulens/internal/picture"
	"github.com/sudokulens/sudokulens/solver"
)

func TestPage(t *testing.T) {
	chromium, link := startBrowser(t)
	for name, visit := range map[string]func(tab){
		"correct, hint and download": correctHintAndDownload,
		"drag corners":               dragCorners,
		"doubtful cells":             settleDoubts,
		"pages and grids":            pickPagesAndGrids,
		"type by keyboard":           typeByKeyboard,
		"paste and drop":             pasteAndDrop,
		"errors":                     showErrors,
	} {
		t.Run(name, func(t *testing.T) { visit(openTab(chromium, t, link)) })
	}
}

func correctHintAndDownload(b tab) {
	b.look("start")
	// The paper lacks a digit, which the user supplies at the second try.
	faded := puzzle[:6] + "." + puzzle[7:]
	givens, _ := solver.ParseGrid(faded)
	img := synth.Generate(synth.Photo, 1, synth.Options{Givens: &givens, Cell: 50}).Picture
	b.upload("<b>monday.jpg", fileOf(b.T, img, picture.JPEG))
	b.awaitBoard(faded)
	b.awaitText("#name", "<b>monday.jpg")
	b.awaitText("#verdict", "Several solutions")
	b.click("#r1c7")
	b.press("5")
	b.await(`r1c7.dataset.mark === "clash" && r1c5.dataset.mark === "clash"`)
	b.await(`crop.checkVisibility() && crop.style.backgroundImage.includes("data:image/jpeg")`)
	b.look("clash")
	b.click("#key3")
	b.awaitText("#verdict", "One solution")
	b.awaitBoard(puzzle)

	b.click("#hint")
	b.awaitText("#advice", "Look at")
	b.await(`document.querySelector(".hinted")`)
	b.awaitBoard(puzzle)
	b.look("hint")
	b.click("#r1c1")
	b.click("#one")
	b.awaitBoard("6" + puzzle[1:])
	b.click("#all")
	b.awaitBoard(solution)
	b.await(`picture.src.startsWith("blob:") && picture.complete`)
	b.look("solved")

	file := b.download()
	if drawn, _, err := image.Decode(bytes.NewReader(file)); err != nil || drawn.Bounds() != img.Bounds() {
		b.Fatalf("the download is no picture of the same size: %v", err)
	}
	// Read again, the download has the answer in every cell that was blank.
	read := decoded[resultList](b.T, ask(newHandler(testOptions(), uploadTask), "POST", "/v1/solve", file)).Results[0]
	right := 0
	for cell := range solution {
		if read.Givens != nil && (read.Givens[cell] == solution[cell]-'0' || read.Entries != nil && read.Entries[cell] == solution[cell]-'0') {
			right++
		}
	}
	if right < 75 {
		b.Errorf("only %d cells of the download read as the solution", right)
	}
	b.click("#all")
	b.awaitBoard(puzzle)
}

func (b tab) download() []byte {
	b.Helper()
	folder := b.TempDir()
	if _, err := chromedp.CallBrowser(b.ctx, browser.SetDownloadBehavior, browser.SetDownloadBehaviorParams{Behavior: "allow", DownloadPath: folder}); err != nil {
		b.Fatal(err)
	}
	b.click("#download")
	for deadline := time.Now().Add(patience); time.Now().Before(deadline); time.Sleep(20 * time.Millisecond) {
		if files, _ := filepath.Glob(filepath.Join(folder, "*-solved.??g")); len(files) == 1 {
			if file, _ := os.ReadFile(files[0]); len(file) > 0 {
				return file
			}
		}
	}
	b.Fatal("nothing was downloaded")
	return nil
}

// dragCorners points at one grid of two, as the reader would find a single one by itself.
func dragCorners(b tab) {
	flat := scene(synth.Flat)
	width, height := flat.Picture.Width, flat.Picture.Height
	other := synth.Generate(synth.Flat, 2, synth.Options{Cell: 44})
	both := blankPicture(width+other.Picture.Width, max(height, other.Picture.Height))
	for y := range both.Height {
		if y < other.Picture.Height {
			copy(both.Pix[3*y*both.Width:], other.Picture.Pix[3*y*other.Picture.Width:3*(y+1)*other.Picture.Width])
		}
		if y < height {
			copy(both.Pix[3*(y*both.Width+other.Picture.Width):], flat.Picture.Pix[3*y*width:3*(y+1)*width])
		}
	}
	b.upload("two.png", fileOf(b.T, both, picture.PNG))
	b.await(`grid.length === 2`)
	b.look("two")
	b.click("#place")
	for i, corner := range flat.Grids[0].Mesh.Corners() {
		at := evaluate[[4]float64](b, fmt.Sprintf(`{
			const pin = corner%d.getBoundingClientRect(), box = frame.getBoundingClientRect();
			[pin.x + pin.width / 2, pin.y + pin.height / 2, box.x + %f * box.width, box.y + %f * box.height]
		}`, i, (float64(other.Picture.Width)+corner.X)/float64(both.Width), corner.Y/float64(both.Height)))
		b.do(chromedp.DragAndDropXY(at[0], at[1]+float64(5*i-8), at[2], at[3]+float64(5*i-8), 3))
	}
	b.look("corners")
	b.click("#read-corners")
	b.await(`grid.length === 1`)
	b.awaitBoard(puzzle)
}

// settleDoubts puts doubt into the server's answer, since no picture is sure to cause it.
func settleDoubts(b tab) {
	evaluate[bool](b, `{
		const real = fetch;
		window.fetch = async (url, options) => {
			const response = await real(url, options);
			if (!url.startsWith("/v1/view")) return response;
			const view = await response.json();
			Object.assign(view.results[0], {
				status: "uncertain", doubtful: ["r1c2", "r5c1"], repairs: [{ cell: "r1c6", read: 1, used: 7 }], entries: "9.1".padEnd(81, "."),
			});
			return Response.json(view);
		};
		true
	}`)
	b.upload("blurred.jpg", fileOf(b.T, scene(synth.Photo).Picture, picture.JPEG))
	b.awaitText("#verdict", "2 doubtful cells")
	b.await(`r1c2.ariaLabel === "Row 1, column 2: 8, printed, doubtful" && r1c6.dataset.mark === "repaired" && !r1c1.dataset.mark`)
	b.look("doubts")
	b.press(kb.Enter + kb.Enter)
	b.awaitText("#verdict", "One solution")
	b.click("#check")
	b.awaitText("#advice", "r1c1")
	b.await(`r1c1.dataset.mark === "mistake" && r1c1.textContent === "9" && !r1c3.dataset.mark`)
}

func pickPagesAndGrids(b tab) {
	b.upload("paper.pdf", pdfOf(b.T, blankPicture(300, 400), scene(synth.Flat).Picture))
	b.awaitBoard(puzzle)
	b.click("#r1c1")
	b.press("6")
	b.do(chromedp.SendKeys(chromedp.CSS("#page"), kb.ArrowUp))
	b.awaitText("#picture-note", "Drag the four rings")
	b.look("missed")
	b.do(chromedp.SendKeys(chromedp.CSS("#page"), kb.ArrowDown))
	b.await(`board.checkVisibility()`)
	b.awaitBoard("6" + puzzle[1:])

	b.upload("list.txt", []byte(puzzle+"\n"+solution))
	b.awaitBoard(puzzle)
	b.do(chromedp.SendKeys(chromedp.CSS("#grid"), kb.ArrowDown))
	b.awaitText("#verdict", "full")
}

func typeByKeyboard(b tab) {
	b.press(kb.Tab + kb.Tab + kb.Enter)
	b.press("7" + kb.Backspace + strings.ReplaceAll(puzzle, ".", "0"))
	b.awaitBoard(puzzle)
	b.awaitText("#verdict", "One solution")
	b.look("typed")
	evaluate[bool](b, `navigator.clipboard.writeText = async (text) => { window.copied = text; }; true`)
	b.click("#copy")
	b.await(`window.copied === %q`, puzzle)
	if _, format, err := image.Decode(bytes.NewReader(b.download())); format != "png" {
		b.Errorf("the download is no PNG: %v", err)
	}
}

func pasteAndDrop(b tab) {
	evaluate[bool](b, fmt.Sprintf(`{
		const clipboardData = new DataTransfer();
		clipboardData.setData("text/plain", %q);
		document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }))
	}`, solution))
	b.awaitBoard(solution)
	evaluate[bool](b, fmt.Sprintf(`{
		const dataTransfer = new DataTransfer();
		dataTransfer.items.add(new File([Uint8Array.from(atob(%q), (c) => c.charCodeAt(0))], "dropped.jpg"));
		document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }))
	}`, base64.StdEncoding.EncodeToString(fileOf(b.T, scene(synth.Flat).Picture, picture.JPEG))))
	b.awaitBoard(puzzle)
}

func showErrors(b tab) {
	b.upload("photos.zip", []byte("PK\x03\x04...."))
	b.awaitText("#error", "It is a ZIP archive")
	b.look("error")
	b.upload("huge.jpg", make([]byte, 3e6))
	b.awaitText("#error", "limit of 2 MB")
}
