package overlay

import (
	"bytes"
	"fmt"
	"image"
	"image/draw"
	"math"
	"testing"

	"github.com/sudokulens/sudokulens/solver"
	"github.com/sudokulens/sudokulens/vision"
)

func plain(width, height int, grey byte) *vision.Picture {
	return &vision.Picture{Pix: bytes.Repeat([]byte{grey}, 3*width*height), Width: width, Height: height}
}

func squareMesh(from, to float64) vision.Mesh {
	return vision.FlatMesh([4]vision.Point{{X: from, Y: from}, {X: to, Y: from}, {X: to, Y: to}, {X: from, Y: to}})
}

// bentMesh is turned, in perspective and curved, within 700 pixels square.
func bentMesh() vision.Mesh {
	mesh := vision.FlatMesh([4]vision.Point{{X: 190, Y: 40}, {X: 640, Y: 130}, {X: 610, Y: 650}, {X: 40, Y: 500}})
	for row := range mesh {
		for column := range mesh[row] {
			mesh[row][column].Y += 22 * math.Sin(float64(column)/2)
		}
	}
	return mesh
}

// trace describes the pixels that differ between two pictures.
type trace struct {
	box    image.Rectangle
	centre vision.Point
	shades map[byte]bool
}

func inkOf(before, after *vision.Picture) trace {
	found, total := trace{shades: map[byte]bool{}}, 0.0
	for i := 2; i < len(before.Pix); i += 3 {
		weight := math.Abs(float64(after.Pix[i]) - float64(before.Pix[i]))
		if weight == 0 {
			continue
		}
		x, y := i/3%before.Width, i/3/before.Width
		found.box, found.shades[after.Pix[i]] = found.box.Union(image.Rect(x, y, x+1, y+1)), true
		total += weight
		found.centre.X += (float64(x) + 0.5 - found.centre.X) * weight / total
		found.centre.Y += (float64(y) + 0.5 - found.centre.Y) * weight / total
	}
	return found
}

func drawn(page *vision.Picture, mesh *vision.Mesh, givens *solver.Grid, cell int, mark Mark) *vision.Picture {
	var marks Marks
	marks[cell] = mark
	out := page.Clone()
	Measure(page, mesh, givens).Draw(out, mesh, &marks)
	return out
}

func TestDigitsAreCentredAndSmoothOnBentPaper(t *testing.T) {
	page, mesh := plain(700, 700, 240), bentMesh()
	for cell := 0; cell < 81; cell += 4 {
		found := inkOf(page, drawn(page, &mesh, nil, cell, Mark{Digit: 8}))
		want := mesh.At(float64(cell%9)+0.5, float64(cell/9)+0.5)
		if off := math.Hypot(found.centre.X-want.X, found.centre.Y-want.Y) / mesh.CellSize(); off > 0.02 {
			t.Errorf("cell %d: the ink's centre is %.3f cells off", cell, off)
		}
		if len(found.shades) < 20 {
			t.Errorf("cell %d: %d shades, so its edges are not smooth", cell, len(found.shades))
		}
	}
}

func TestDigitsTurnAndMirrorWithTheMesh(t *testing.T) {
	page, flat, bent := plain(700, 700, 240), squareMesh(80, 620), bentMesh()
	want := flat.Cut(drawn(page, &flat, nil, 30, Mark{Digit: 7}), 30, 24, 0)
	for turn := range 8 {
		mesh := bent.Turned(turn, turn >= 4)
		got := mesh.Cut(drawn(page, &mesh, nil, 30, Mark{Digit: 7}), 30, 24, 0)
		for i := range got.Pix {
			if off := int(got.Pix[i]) - int(want.Pix[i]); off > 60 || off < -60 {
				t.Fatalf("turn %d: cut back out, the digit differs by %d at byte %d", turn, off, i)
			}
		}
	}
}

func TestDigitsTakeTheSizeOfThePrint(t *testing.T) {
	mesh, givens := squareMesh(0, 720), solver.Grid{0: 1, 12: 2, 24: 4, 36: 7, 48: 9}
	for _, grey := range []byte{245, 25} {
		for _, height := range []float32{0.42, 0.58, 0.74} {
			page := plain(720, 720, grey)
			printing := Measure(page, &mesh, nil)
			printing.digitHeight = height
			var marks Marks
			for cell, digit := range givens {
				marks[cell].Digit = digit
			}
			printing.Draw(page, &mesh, &marks)
			got := float32(inkOf(page, drawn(page, &mesh, &givens, 40, Mark{Digit: 8})).box.Dy()) / 80
			if abs(got-height) > 0.04 {
				t.Errorf("paper %d: print of %.2f cells got digits of %.2f", grey, height, got)
			}
		}
	}
}

func TestDigitsStandOutOnEveryPaper(t *testing.T) {
	// Each cell has its own grey, so one grid holds both polarities.
	page, mesh := plain(540, 540, 0), squareMesh(0, 540)
	for i := range page.Pix {
		page.Pix[i] = byte((i/3/540/60*9 + i/3%540/60) * 255 / 80)
	}
	for _, unsure := range []bool{false, true} {
		for cell := range 81 {
			cut := mesh.Cut(drawn(page, &mesh, nil, cell, Mark{Digit: 8, Unsure: unsure}), cell, 60, 0)
			darkest, lightest := float32(255), float32(0)
			for i := range 60 * 60 {
				level := colourAt(cut.Pix, i).brightness()
				darkest, lightest = min(darkest, level), max(lightest, level)
			}
			if lightest-darkest < 85 {
				t.Errorf("grey %d: a contrast of %.0f", cell*255/80, lightest-darkest)
			}
		}
	}
}

func TestMidTonesTakeInkLikeThePrint(t *testing.T) {
	mesh, givens := squareMesh(0, 540), solver.Grid{0: 8}
	for _, printing := range []colour{black, white} {
		page := plain(540, 540, 120)
		p := painter{canvasOf(page), mesh.Lattice(), make([]paper, 81)}
		p.text("8", spot{0.5, 0.5}, usualHeight, ink{hue: hue{onLight: printing}, fixed: true})
		if light := (*Measure(page, &mesh, &givens).papers)[40].dark; light != (printing == white) {
			t.Errorf("print in %v: light ink is %v", printing, light)
		}
	}
}

func TestPencilMarksAreClearedFromAroundADigit(t *testing.T) {
	page, mesh := plain(900, 900, 240), squareMesh(0, 900)
	for i := range page.Pix {
		if i/3/900%8 == 0 {
			page.Pix[i] = 70
		}
	}
	out := drawn(page, &mesh, nil, 0, Mark{Digit: 8})
	// Row 64 is a pencil line through the lower loop of the 8.
	if level := out.Pix[3*(64*900+50)]; level < 200 {
		t.Errorf("inside the loop the pencil still shows, at %d", level)
	}
	if level := out.Pix[3*(64*900+10)]; level != 70 {
		t.Errorf("away from the digit the pencil changed to %d", level)
	}
}

func TestOutlinesDifferInShapeAndSpareTheContent(t *testing.T) {
	page, mesh := plain(900, 900, 255), squareMesh(0, 900)
	// Probes on the ring at an axis and between axes, and at a square's corner.
	probes := []image.Point{{92, 50}, {89, 66}, {92, 92}}
	for outline, want := range map[Outline][3]bool{
		Ring: {true, true, false}, DashedRing: {false, true, false},
		Square: {true, true, true}, Brackets: {false, false, true},
	} {
		out := drawn(page, &mesh, nil, 0, Mark{Outline: outline})
		for i, p := range probes {
			if got := out.At(p.X, p.Y) != page.At(p.X, p.Y); got != want[i] {
				t.Errorf("outline %d: ink at %v is %v", outline, p, got)
			}
		}
		if box := inkOf(page, out).box; !box.In(image.Rect(0, 0, 100, 100)) {
			t.Errorf("outline %d leaves its cell: %v", outline, box)
		}
		if !bytes.Equal(mesh.Cut(out, 0, 50, -0.25).Pix, plain(50, 50, 255).Pix) {
			t.Errorf("outline %d covers the middle of the cell", outline)
		}
	}
}

func everyMark() *Marks {
	var marks Marks
	for cell := range marks {
		marks[cell] = Mark{Digit: uint8(cell % 11), Note: uint8(cell % 13), Outline: Outline(cell % 6), Shade: Shade(cell % 4)}
	}
	return &marks
}

func TestLayerGivesTheSamePicture(t *testing.T) {
	page, mesh := plain(700, 700, 120), bentMesh()
	style, direct, layer := Measure(page, &mesh, nil), page.Clone(), image.NewRGBA(page.Bounds())
	style.Draw(direct, &mesh, everyMark())
	style.DrawLayer(layer, &mesh, everyMark())
	stacked := image.NewRGBA(page.Bounds())
	draw.Draw(stacked, stacked.Rect, page, image.Point{}, draw.Src)
	draw.Draw(stacked, stacked.Rect, layer, image.Point{}, draw.Over)
	for i, level := range vision.FromImage(stacked).Pix {
		if off := int(level) - int(direct.Pix[i]); off > 3 || off < -3 {
			t.Fatalf("byte %d differs by %d", i, off)
		}
	}
	if alpha := layer.RGBAAt(5, 5).A; alpha != 0 {
		t.Errorf("outside the grid the layer's alpha is %d", alpha)
	}
}

func TestMeshesOutsideThePicture(t *testing.T) {
	for name, test := range map[string]struct {
		mesh  vision.Mesh
		inked bool
	}{
		"overhanging":  {squareMesh(-100, 300), true},
		"far away":     {squareMesh(5000, 6000), false},
		"a point":      {vision.Mesh{}, false},
		"not a number": {squareMesh(math.NaN(), 50), false},
	} {
		page := plain(200, 200, 255)
		out := page.Clone()
		Measure(page, &test.mesh, &solver.Grid{1, 2}).Draw(out, &test.mesh, everyMark())
		if inked := !bytes.Equal(page.Pix, out.Pix); inked != test.inked {
			t.Errorf("%s: inked is %v", name, inked)
		}
	}
}

func TestFollowChangesInkOnlyOnAClearChangeOfLight(t *testing.T) {
	mesh := squareMesh(0, 90)
	style := Measure(plain(90, 90, withDarkPrint+5), &mesh, nil)
	for _, step := range []struct {
		grey byte
		dark bool
	}{{withDarkPrint - 10, false}, {20, true}, {withDarkPrint + 10, true}, {200, false}} {
		for range 12 {
			style.Follow(plain(90, 90, step.grey), &mesh)
		}
		if (*style.papers)[0].dark != step.dark {
			t.Errorf("at grey %d, dark is %v", step.grey, !step.dark)
		}
	}
}

func BenchmarkDraw(b *testing.B) {
	var marks Marks
	for cell := range 56 {
		marks[cell].Digit = uint8(cell%9 + 1)
	}
	for _, side := range []int{600, 4000} {
		b.Run(fmt.Sprintf("%dpx", side), func(b *testing.B) {
			page, mesh := plain(side, side, 200), squareMesh(0, float64(side))
			out := page.Clone()
			for b.Loop() {
				Measure(page, &mesh, nil).Draw(out, &mesh, &marks)
			}
		})
	}
}

func TestHalvesMeetWithoutASeam(t *testing.T) {
	mesh := bentMesh()
	drawing := NewDrawing(solver.ClassicPuzzle(solver.Grid{}, solver.Grid{}))
	for cell := range drawing.Marks {
		drawing.Marks[cell] = Mark{Digit: uint8(1 + cell%9), Outline: DashedRing}
	}
	halves, whole, style := plain(700, 700, 200), plain(700, 700, 200), new(Style)
	drawing.Draw(halves, mesh.Lattice(), style)
	newFigure(drawing, &painter{canvasOf(whole), mesh.Lattice(), style.papersOf(mesh.Lattice())}, usualHeight).onPicture()
	if seam := inkOf(whole, halves).box; !seam.Empty() {
		t.Errorf("they differ from one pass in %v", seam)
	}
}
