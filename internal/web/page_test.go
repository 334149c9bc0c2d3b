package web

import (
	"bytes"
	"fmt"
	"image"
	"image/draw"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/sudokulens/sudokulens/internal/dev/synth"
	"github.com/sudokulens/sudokulens/internal/dev/testenv"
	"github.com/sudokulens/sudokulens/internal/picture"
	"github.com/sudokulens/sudokulens/pipeline"
	"github.com/sudokulens/sudokulens/solver"
	"github.com/sudokulens/sudokulens/vision"
)

// TestPage has all that is done in Chromium, which is dear to start.
func TestPage(t *testing.T) {
	chromium, s := testenv.Chromium(t), newSite(t, testOptions())
	for _, visit := range []struct {
		name string
		run  func(tab)
	}{
		{"a slip is taken back", slipIsTakenBack},
		{"a guess begins play", guessBeginsPlay},
		{"givens are locked in play", givensAreLocked},
		{"a retyped given is a given", retypedGivenIsAGiven},
		{"work is kept", workIsKept},
		{"a changed entry is drawn", changedEntryIsDrawn},
		{"confirmed and repaired digits are drawn", confirmedDigitsAreDrawn},
		{"corners reread one grid", cornersRereadOneGrid},
		{"it opens on the puzzle", opensOnThePuzzle},
		{"a second paste replaces the first", secondPasteReplaces},
		{"a wrong entry is told from the answer", wrongEntryIsToldFromAnswer},
		{"no verdict without the server", noVerdictWithoutServer},
		{"the picker is current", pickerIsCurrent},
		{"focus stays and replies are in sight", focusStays},
		{"a hint goes on from a revealed cell", hintGoesOn},
		{"a slow download keeps its name", slowDownloadKeepsItsName},
		{"a double click confirms one cell", doubleClickConfirmsOne},
		{"many pages and grids fit a phone", manyGridsFitAPhone},
		{"warnings and refusals", warningsAndRefusals},
		{"hints finish a puzzle", hintsFinishAPuzzle},
		{"notes", keepNotes},
		{"kinds are typed in", typeKinds},
		{"doubtful cages and borders", settleOutlines},
		{"every kind is copied and pasted", copyEveryKind},
		{"keyboard alone", keyboardAlone},
		{"clipboard and drop", clipboardAndDrop},
		{"stored work", storedWork},
		{"random edits", randomEdits},
		{"screens", lookAtScreens},
	} {
		t.Run(visit.name, func(t *testing.T) { visit.run(openTab(chromium, t, s)) })
	}
	t.Run("review", func(t *testing.T) { reviewABatch(chromium, t) })
}

// second has other givens than puzzle, and the same solution.
var second = "681" + puzzle[3:]

// with returns digits with one cell changed.
func with(digits string, cell int, digit string) string {
	return digits[:cell] + digit + digits[cell+1:]
}

func printed(givens string) synth.Scene {
	grid, _ := solver.ParseGrid(givens)
	return synth.Generate(synth.Flat, 1, synth.Options{Givens: &grid, Cell: 36})
}

// sideBySide prints puzzles in a row, and returns their corners as shares of the page.
func sideBySide(all ...string) (page *vision.Picture, corners [][4][2]float64) {
	var canvas *image.RGBA
	for i, givens := range all {
		s := printed(givens)
		width, height := s.Picture.Width, s.Picture.Height
		if canvas == nil {
			canvas = image.NewRGBA(image.Rect(0, 0, len(all)*width, height))
		}
		draw.Draw(canvas, s.Picture.Bounds().Add(image.Pt(i*width, 0)), s.Picture, image.Point{}, draw.Src)
		var shares [4][2]float64
		for j, corner := range s.Grids[0].Mesh.Corners() {
			shares[j] = [2]float64{(float64(i) + corner.X/float64(width)) / float64(len(all)), corner.Y / float64(height)}
		}
		corners = append(corners, shares)
	}
	return vision.FromImage(canvas), corners
}

// rewritten is for misread: it has the first grid come out otherwise.
func rewritten(change func(*pipeline.Outcome)) func(*sheet) {
	return func(s *sheet) {
		old := s.Readings[0]
		outcomes, _ := pipeline.FromLines(old.Lines)
		change(&outcomes[0])
		s.Readings[0] = readingOf(outcomes[0])
		s.Readings[0].Mesh, s.Readings[0].Straightened = old.Mesh, old.Straightened
	}
}

func coords(names ...string) (cells []solver.Coord) {
	for _, name := range names {
		at, _ := solver.ParseCoord(name)
		cells = append(cells, at)
	}
	return cells
}

func doubting(names ...string) func(*sheet) {
	return rewritten(func(o *pipeline.Outcome) {
		o.Status, o.Doubtful, o.Message = pipeline.Uncertain, coords(names...), ""
	})
}

func slipIsTakenBack(b tab) {
	b.click("#type", "#blank", "#key7", "#erase", "#key8", "#blank", "#blank", "#key5")
	b.awaitBoard(puzzle[:5] + strings.Repeat(".", 76))
	b.press(puzzle[5:80] + "9" + kb.Backspace + ".")
	b.awaitBoard(puzzle)
	// The puzzle has one solution without this digit too, and yet play must not begin.
	b.click("#r1c1", "#erase", "#r1c2", "#erase", "#key8", "#r1c5", "#key1", "#erase", "#key5")
	b.await(`digits("given") === %q`, puzzle)
	b.awaitVerdict("One solution")
}

func guessBeginsPlay(b tab) {
	b.click("#type")
	b.press(puzzle[:80])
	b.click("#r1c1")
	b.press("6" + kb.ArrowRight + kb.ArrowRight + "9")
	b.awaitCell("r1c1", "entry", "6")
	b.awaitCell("r1c3", "entry", "9")
	b.await(`$("#play").ariaPressed === "true" && digits("given") === %q`, puzzle)

	b.press("zz", kb.ModifierCtrl)
	b.await(`$("#correct").ariaPressed === "true"`)
	b.click("#r9c8", "#play")
	b.await(`$("#play").ariaPressed === "true" && digits("given") === %q && digits() === %[1]q`, puzzle)
}

func givensAreLocked(b tab) {
	b.paste(puzzle)
	b.click("#r1c2")
	b.press("1" + kb.Delete)
	b.awaitText("#reply", "locked")
	b.awaitBoard(puzzle)
}

func retypedGivenIsAGiven(b tab) {
	b.upload("photo.png", fileOf(b.T, printed(puzzle).Picture, picture.PNG))
	b.click("#correct", "#r1c7", "#erase")
	b.awaitVerdict("Several solutions")
	b.press("5")
	b.await(`$("#r1c7").dataset.mark === "clash" && $("#r1c5").dataset.mark === "clash"`)
	b.press("3")
	b.awaitVerdict("One solution")
	b.await(`digits("given") === %q`, puzzle)
}

func workIsKept(b tab) {
	played := with(puzzle, 0, "6")
	b.upload("monday.png", fileOf(b.T, printed(puzzle).Picture, picture.PNG))
	b.click("#r1c1", "#key6")
	b.do(chromedp.Reload())
	b.awaitBoard(played)
	b.await(`$("#picture img").naturalWidth > 0`)

	b.paste(second)
	b.awaitBoard(second)
	b.run("history.back()")
	b.awaitBoard(played)
	b.click("#home")
	b.await(`all("#recent strong").map((name) => name.textContent).join() === "Pasted puzzle,monday.png"`)

	b.do(chromedp.Navigate("about:blank"), chromedp.Navigate(b.link())) // as when the tab is discarded
	b.click("#recent li:last-child button")
	b.await(`all("#recent li").length === 1`)
	b.click("#offer")
	b.await(`all("#recent li").length === 2`)
	b.click("#recent li:last-child a")
	b.awaitBoard(played)
	b.click("#undo")
	b.awaitBoard(puzzle)
	b.download("monday-solved.png")
}

// expectDrawn compares a download with what the library draws on the same picture.
func (b tab) expectDrawn(file []byte, on *vision.Picture, change func(pipeline.Outcome) pipeline.Outcome, cells ...string) {
	b.Helper()
	s := decoded[sheet](b.T, ask(newHandler(testOptions(), uploadTask), "POST", "/page/read", fileOf(b.T, on, picture.PNG)))
	outcomes, _ := pipeline.FromLines(s.Readings[0].Lines)
	o := change(outcomes[0])
	lattice, err := commission{Width: s.Width, Mesh: s.Readings[0].Mesh}.lattice(solver.Classic().Side(), on)
	got, _, undecoded := image.Decode(bytes.NewReader(file))
	if err != nil || undecoded != nil {
		b.Fatal(err, undecoded)
	}
	o.Lattice = lattice
	blank := &vision.Picture{Pix: slices.Clone(on.Pix), Width: on.Width, Height: on.Height}
	want := pipeline.Contents{Picture: blank, Outcomes: []pipeline.Outcome{o}}.Draw()
	for _, at := range coords(cells...) {
		cell, _ := solver.Classic().Index(at)
		cut := func(img *vision.Picture) []byte { return lattice.Cut(img, cell, 24, 0).Pix }
		if drawn := cut(vision.FromImage(got)); !bytes.Equal(drawn, cut(want)) || bytes.Equal(drawn, cut(on)) {
			b.Errorf("%s is not drawn as the board has it", at)
		}
	}
}

func changedEntryIsDrawn(b tab) {
	img := printed(puzzle).Picture
	wrongEntry := func(o *pipeline.Outcome) { o.Puzzle.Entries[0] = 2 }
	b.misread(rewritten(wrongEntry))
	b.upload("app.png", fileOf(b.T, img, picture.PNG))
	b.awaitCell("r1c1", "entry", "2")
	b.click("#r1c1", "#key6")
	b.expectDrawn(b.download("app-solved.png"), img, func(o pipeline.Outcome) pipeline.Outcome {
		wrongEntry(&o)
		o, _ = o.Corrected(b.Context(), pipeline.Corrections{Entries: map[solver.Coord]uint8{{}: 6}})
		return o
	}, "r1c1")
}

func confirmedDigitsAreDrawn(b tab) {
	img := printed(puzzle).Picture
	blotted := func(o *pipeline.Outcome) {
		o.Status, o.Doubtful = pipeline.Uncertain, coords("r1c1")
		o.Puzzle.Givens[0], o.Puzzle.Givens[2] = 6, 1
		o.Repairs = []pipeline.Change{{Cell: coords("r1c1")[0], Used: 6}, {Cell: coords("r1c3")[0], Used: 1}}
	}
	b.misread(rewritten(blotted))
	b.upload("blot.png", fileOf(b.T, img, picture.PNG))
	b.awaitText("#question", "Is r1c1 a printed 6?")
	b.click("#confirm")
	b.awaitVerdict("One solution")
	b.await(`$("#r1c3").dataset.mark === "repaired" && !$("#r1c1").dataset.mark`)
	b.expectDrawn(b.download("blot-solved.png"), img, func(o pipeline.Outcome) pipeline.Outcome {
		blotted(&o)
		o, _ = o.Corrected(b.Context(), pipeline.Corrections{Givens: map[solver.Coord]uint8{{}: 6}})
		return o
	}, "r1c1", "r1c3")
}

func cornersRereadOneGrid(b tab) {
	page, corners := sideBySide(puzzle, second, puzzle)
	b.upload("paper.pdf", pdfOf(b.T, blankPicture(300, 400), page))
	boards := []string{with(puzzle, 0, "6"), with(second, 3, "9"), with(puzzle, 2, "1")}
	for i, move := range [][]string{{"#r1c1", "#key6"}, {"#r1c4", "#key9"}, {"#r1c3", "#key1"}} {
		b.choose("#grid", i)
		b.click(move...)
	}
	expectAll := func() {
		b.Helper()
		for i, board := range boards {
			b.choose("#grid", i)
			b.await(`$("#grid").length === 3 && digits() === %q`, board)
		}
	}
	b.click("#place")
	b.placeCorners(corners[2])
	b.await(`$("#board") && !$("#error").textContent`)
	expectAll()

	b.choose("#page", 0)
	b.awaitText("#picture-note", "Drag the four rings")
	b.click("#read-corners")
	b.awaitText("#error", "Nothing was changed")
	b.choose("#page", 1)
	b.click("#place")
	b.placeCorners([4][2]float64{{0.01, 0.01}, {0.1, 0.01}, {0.1, 0.2}, {0.01, 0.2}})
	b.await(`$("#error").textContent`)
	b.click("#cancel-corners")
	expectAll()
}

func opensOnThePuzzle(b tab) {
	page, _ := sideBySide(solution, puzzle)
	b.upload("today.png", fileOf(b.T, page, picture.PNG))
	b.awaitBoard(puzzle)
	b.await(`$("#grid").length === 2 && $("#grid").options[1 - $("#grid").selectedIndex].text.includes("filled")`)
}

func secondPasteReplaces(b tab) {
	b.click("#text")
	b.paste(puzzle[1:])
	b.await(`$("#error").textContent && $("#text").value === %q`, puzzle[1:])
	b.paste(second)
	b.await(`digits() === %q && !$("#grid")`, second)
	b.click("#home", "#text")
	b.await(`$("#text").value === ""`)
}

func wrongEntryIsToldFromAnswer(b tab) {
	b.paste(puzzle)
	b.click("#r1c1", "#key9", "#check")
	b.await(`$("#r1c1").dataset.mark === "mistake"`)
	b.click("#all")
	b.awaitBoard(solution)
	b.await(`getComputedStyle($("#r1c1"), "::before").content === '"9"' && !$("#r1c1").dataset.mark && $("#r1c1").ariaLabel.endsWith("6, the answer, your 9 is wrong")`)
	b.click("#all")
	b.awaitBoard(with(puzzle, 0, "9"))
}

func noVerdictWithoutServer(b tab) {
	b.paste(puzzle)
	b.awaitVerdict("One solution")
	b.intercept("/page/judge", func(http.ResponseWriter, *http.Request, http.Handler) { panic(http.ErrAbortHandler) })
	b.click("#r1c1", "#key6")
	b.awaitVerdict("No verdict")
	b.click("#correct", "#key8")
	b.await(`$(".verdict").dataset.tone === "bad" && $("#retry") && digits("given") === %q`, with(puzzle, 0, "8"))
	b.intercept("/page/judge", nil)
	b.click("#retry")
	b.awaitVerdict("clash")
}

func pickerIsCurrent(b tab) {
	b.misread(doubting("r1c2"))
	b.paste(puzzle + "\n" + second)
	b.await(`$("#grid").options[0].text === "Puzzle 1 of 2 (doubtful)"`)
	b.click("#confirm")
	b.choose("#grid", 1)
	b.await(`$("#grid").options[0].text === "Puzzle 1 of 2"`)
	b.click("#undo")
	b.await(`$("#grid").selectedOptions[0].text === "Puzzle 1 of 2 (doubtful)"`)
}

func focusStays(b tab) {
	b.do(chromedp.EmulateViewport(320, 568))
	b.paste(puzzle)
	b.click("#r1c1", "#key6", "#check")
	b.await(`$("#reply").textContent.includes("No mistake") && inSight($(".reply")) && document.activeElement.id === "r1c1"`)
	b.press("z", kb.ModifierCtrl)
	b.awaitBoard(puzzle)
	b.click("#hint", "#step")
	b.await(`$("#" + selected()).dataset.kind === "proposed" && document.activeElement.id === selected()`)
	b.await(`inSight($(".reply")) && inSight($("#board")) && $(".reply").getBoundingClientRect().top >= $("#board").getBoundingClientRect().bottom`)

	b.do(chromedp.Focus(chromedp.CSS("#check")))
	b.press(kb.Enter + "4")
	b.await(`document.activeElement.id === "check" && $("#" + selected()).ariaLabel.includes("4, your entry")`)
}

func hintGoesOn(b tab) {
	b.paste(puzzle)
	b.click("#hint", "#step")
	first := evaluate[string](b, "selected()")
	b.click("#one")
	b.await(`$("#%s").dataset.kind === "answer"`, first)
	b.click("#hint", "#step")
	b.await(`$("#" + selected()).dataset.kind === "proposed" && selected() !== %q`, first)
}

func slowDownloadKeepsItsName(b tab) {
	page, _ := sideBySide(puzzle, second)
	b.upload("monday.png", fileOf(b.T, page, picture.PNG))
	saved, opened := b.downloads(), make(chan struct{})
	b.intercept("/page/draw", func(w http.ResponseWriter, r *http.Request, server http.Handler) {
		select {
		case <-opened:
			server.ServeHTTP(w, r)
		case <-b.Context().Done():
		}
	})
	b.awaitVerdict("One solution")
	b.click("#download")
	b.awaitText("#busy", "Drawing")
	b.do(chromedp.SetUploadFiles(chromedp.CSS("#file"), []string{b.written("tuesday.txt", []byte(second))}))
	b.awaitText("#name", "tuesday.txt")
	close(opened)
	saved("monday-grid1-solved.png")
	b.run("history.back()")
	b.choose("#grid", 1)
	b.download("monday-grid2-solved.png")
}

func doubleClickConfirmsOne(b tab) {
	b.misread(doubting("r1c2", "r1c5", "r5c1"))
	b.paste(puzzle)
	b.awaitVerdict("3 doubtful")
	at := b.middleOf("#confirm")
	b.do(chromedp.MouseClickXY(at[0], at[1]), chromedp.MouseClickXY(at[0], at[1], chromedp.ClickCount(2)))
	b.awaitVerdict("2 doubtful")
	b.awaitText("#question", "Is r1c5 a printed 5?")
	b.click("#play", "#r1c1", "#key6") // play settles no doubt
	b.awaitVerdict("2 doubtful")
	b.click("#compare")
	b.press(kb.Enter + kb.Enter)
	b.awaitVerdict("One solution")
}

func manyGridsFitAPhone(b tab) {
	b.narrow()
	b.misread(func(s *sheet) {
		s.Page, s.Pages = 12, 100
		s.Readings[0].Status = pipeline.ManySolutions
		s.Readings = slices.Repeat(s.Readings, 12)
	})
	b.upload(strings.Repeat("sixup", 20)+".png", fileOf(b.T, printed(puzzle).Picture, picture.PNG))
	b.await(`$("#grid").selectedOptions[0].text.includes("several solutions") && document.documentElement.scrollWidth === 320`)
}

func warningsAndRefusals(b tab) {
	b.paste(puzzle[1:] + "\n" + puzzle)
	b.awaitBoard(puzzle)
	b.awaitText("#warnings", "Puzzle 1 of the text was left out: line 1")
	for name, c := range map[string]struct{ file, says string }{
		"photos.zip": {"PK\x03\x04....", "ZIP"},
		"clip.mp4":   {"\x00\x00\x00\x18ftypmp42\x00\x00\x00\x00mp42isom", "not a picture."},
		"huge.jpg":   {strings.Repeat("\x00", 3e6), "limit of 2 MB"},
	} {
		b.upload(name, []byte(c.file))
		b.awaitText("#error", c.says)
	}
	b.awaitBoard(puzzle)
	b.misread(rewritten(func(o *pipeline.Outcome) { o.Message = "the file is cut short" }))
	b.upload("<b>.txt", []byte(puzzle))
	b.awaitText("#warnings", "The file is cut short.")
}

// hard needs steps that only rule out candidates.
const hard = "1.....7.9.4...72..8.........7..1..6.3.......5.6..4..2.........8..53...7.7.2....46"

// stepUntil takes hints' steps until one is on show for which an expression is true.
func (b tab) stepUntil(expression string) {
	b.Helper()
	b.run(fmt.Sprintf(`
		for (let steps = 0; steps < 600; steps++) {
			if (!$("#step")) $("#hint").click();
			while (!$("#step") && !$("#reply").textContent) await new Promise((done) => setTimeout(done, 5));
			$("#step").click();
			if (%s) return true;
			$("#step").click();
		}
		throw new Error("the hints never got there")`, expression))
}

func hintsFinishAPuzzle(b tab) {
	b.paste(hard)
	b.stepUntil(`$('#ink [data-role="removed"]')`)
	b.await(`$("#reply").textContent.includes("step 1 of") && $("#reply .quiet:last-child").textContent`)
	notes := evaluate[int](b, `all("#ink .notes text").length - all('#ink [data-role="removed"]').length`)
	b.click("#step")
	b.await(`all("#ink .notes text").length === %d && $("#reply").textContent.includes("step 2 of")`, notes)

	b.paste(with(with(solution, 0, "."), 80, "."))
	b.click("#r1c1", "#key5", "#hint")
	b.awaitText("#reply", "First put a mistake right")
	b.click("#step", "#step", "#hint", "#step", "#step")
	b.awaitVerdict("Finished")
}

func keepNotes(b tab) {
	b.paste(puzzle)
	b.click("#r1c1", "#notes", "#key9", "#key1", "#key6", "#key9")
	b.await(`$("#r1c1").ariaLabel.endsWith("notes 1 6") && digits() === %q`, puzzle)
	b.click("#candidates")
	b.await(`$("#r1c1").ariaLabel.endsWith("notes 1 6 9") && $("#r3c1").ariaLabel.endsWith("notes 1 4 6 7 9")`)
	b.press("n6")
	b.await(`$("#r3c1").ariaLabel.endsWith("notes 1 4 7 9")`)
	b.click("#r1c3", "#notes", "#key1", "#check")
	b.await(`$("#r1c3").dataset.mark === "lacking"`)
}

func typeKinds(b tab) {
	b.click("#type", "#shape")
	b.choose("#size", 0)
	b.press("12343412........")
	b.awaitVerdict("several solutions")
	b.click("#diagonals")
	b.awaitVerdict("One solution")
	b.click("#diagonals", "#tool-cages", "#r3c1", "#r3c2")
	b.press("3" + kb.Enter)
	b.awaitVerdict("One solution")
	b.click("#r3c2", "#sum9", "#sum9", "#set-cage")
	b.await(`$('.verdict[data-tone="bad"]') && $("#ink .cage text").textContent === "99"`)
	b.click("#undo", "#tool-regions", "#region2", "#r1c2")
	b.awaitVerdict("each must have 4")
	b.click("#region1", "#r2c4")
	b.awaitText("#shape", "4×4 jigsaw killer")
	b.await(`$('#verdict[data-settled="true"]') && !$("#verdict").textContent.includes("each must")`)

	b.choose("#size", 12)
	b.press("g")
	b.awaitCell("r1c1", "given", "16")
	b.choose("#size", 5)
	b.click("#samurai")
	b.await(`all(".cell").length === 369 && $("#r21c21") && !$("#r1c10")`)
	b.awaitVerdict("olution")
}

func settleOutlines(b tab) {
	b.misread(rewritten(func(o *pipeline.Outcome) {
		o.Puzzle.Shape, _ = o.Puzzle.Shape.WithCages([]solver.Cage{{Sum: 14, Cells: coords("r1c1", "r1c2")}, {Sum: 10, Cells: coords("r1c3", "r1c4")}})
		o.Status, o.Doubtful = pipeline.Uncertain, coords("r1c1", "r1c3", "r3c3", "r3c4")
		o.DoubtfulCages, o.DoubtfulBorders = coords("r1c1", "r1c3"), [][2]solver.Coord{[2]solver.Coord(coords("r3c3", "r3c4"))}
	}))
	b.paste(puzzle)
	b.awaitText("#question", "cage of 2 cells with the sum 14")
	b.click("#confirm")
	b.awaitVerdict("2 doubtful")
	b.click("#edit-cage", "#sum1", "#sum0", "#set-cage", "#tool-digits")
	b.awaitVerdict("the doubtful reading")
	b.click("#confirm")
	b.awaitText("#question", "marked borders")
	b.click("#confirm")
	b.awaitVerdict("One solution")
}

// kinds returns a generated puzzle of each shape, as the text of its result lines.
func kinds(t *testing.T) map[string]string {
	texts := map[string]string{}
	for name, variant := range map[string]synth.Variant{
		"six": {Size: 6, Killer: true}, "jigsaw": {Jigsaw: true, Diagonals: true}, "windoku": {Windows: true}, "sixteen": {Size: 16}, "samurai": {Samurai: true},
	} {
		board := synth.Generate(synth.Flat, 3, synth.Options{Variant: variant, Cell: 20}).Boards[0]
		for _, line := range pipeline.Answer(t.Context(), board.Puzzle).Lines() {
			texts[name] += string(jsonReply(0, line).Body)
		}
	}
	return texts
}

func copyEveryKind(b tab) {
	b.run(`document.addEventListener("copy", () => { window.copied = document.activeElement.value; })`)
	for _, text := range kinds(b.T) {
		b.paste(text)
		b.awaitVerdict("One solution")
		shown := evaluate[string](b, `digits() + $("#ink").innerHTML`)
		b.click("#copy")
		b.awaitText("#reply", "on the clipboard")
		b.paste(evaluate[string](b, "window.copied"))
		b.await(`digits() + $("#ink").innerHTML === %q`, shown)
		// Were the page's units not the solver's, some notes would lack their digit.
		b.click("#candidates", "#check")
		b.await(`$("#reply").textContent === "There are no entries to check."`)
	}
}

func keyboardAlone(b tab) {
	b.press(kb.Tab + kb.Tab + kb.Enter)
	b.press("7" + kb.Backspace + strings.ReplaceAll(puzzle, ".", "0"))
	b.awaitVerdict("One solution")
	b.press(kb.Tab + kb.Enter)
	b.await(`$("#play").ariaPressed === "true" && document.activeElement.id === "r9c9"`)
	b.press(kb.ArrowDown + kb.Home + "6h")
	b.awaitCell("r1c1", "entry", "6")
	b.awaitText("#reply", "Look at")
	b.press("h")
	b.do(chromedp.Focus(chromedp.CSS("#step")))
	b.press(kb.Enter)
	b.await(`digits("entry").replaceAll(".", "").length === 2 && document.activeElement.matches(".cell")`)
	b.press("zz", kb.ModifierCtrl)
	b.press("y", kb.ModifierCtrl)
	b.awaitBoard(with(puzzle, 0, "6"))
}

func storedWork(b tab) {
	b.paste(puzzle)
	// Another tab plays on, and this one follows.
	address := evaluate[string](b, "location.href")
	ctx, cancel := chromedp.NewContext(b.ctx)
	other := tab{b.T, b.site, ctx}
	other.do(chromedp.Navigate(address))
	other.click("#r1c1", "#key6")
	b.awaitBoard(with(puzzle, 0, "6"))
	cancel()

	// Version 1 as it was first stored, and a version that is yet to come.
	b.run(fmt.Sprintf(`const store = await import("/static/store.js");
		const puzzle = { size: 4, regions: "aabbaabbccddccdd", rules: [], cages: [], symbols: ["1", "2", "3", "4"],
			givens: "12343412214.....", entries: "...........3....", notes: { r4c1: "34" } };
		const grid = { reading: null, puzzle, confirmedCells: [], confirmedCages: [], confirmedShape: false, mode: "play", selected: 0, revealed: [], showsAll: false };
		const present = { page: 1, chosen: 0, sheets: { 1: { width: 0, height: 0, grids: [grid] } } };
		await store.save({ version: 1, id: "first", name: "First", changed: 1, pages: 1, warnings: [], past: [present], present, future: [] });
		await store.save({ version: %d, id: "later", name: "Later", changed: 2 });
		location.hash = "first"`, 1<<20))
	b.awaitBoard("123434122143....")
	b.awaitVerdict("One solution")
	b.run(`location.hash = "later"`)
	b.awaitText("#error", "A newer sudokulens")
	b.awaitText("#recent", "From a newer sudokulens")
}
