package vision_test

import (
	"testing"

	"github.com/sudokulens/sudokulens/vision"
)

// averaged returns the means of squares of some side, taken every step pixels.
func averaged(picture *vision.Picture, side, step int) *vision.Picture {
	out := vision.NewPicture(picture.Width/step, picture.Height/step)
	for i := range out.Width * out.Height {
		sum := 0
		for j := range side * side {
			x, y := i%out.Width*step+j%side-(side-step)/2, i/out.Width*step+j/side-(side-step)/2
			sum += int(picture.Pix[3*(min(max(y, 0), picture.Height-1)*picture.Width+min(max(x, 0), picture.Width-1))])
		}
		grey := byte(sum / (side * side))
		copy(out.Pix[3*i:], []byte{grey, grey, grey})
	}
	return out
}

func TestDiagnose(t *testing.T) {
	sound, empty, crossword, solution := newDrawing(11, 11), newDrawing(11, 11), newDrawing(11, 11), newDrawing(11, 11)
	lattice := sound.sudoku(1, 1)
	empty.blocks(1, 1, 9, 1, 1, thin, 0)
	crossword.sudoku(1, 1)
	solution.sudoku(1, 1)
	for cell := range 81 {
		x, y := float64(1+cell%9), float64(1+cell/9)
		if cell%9%2 == 1 && cell/9%2 == 1 {
			crossword.fill(x, y, x+1, y+1, 0)
		}
		solution.frame(x+0.38, y+0.3, x+0.62, y+0.7, 0.1, 0)
	}
	for name, c := range map[string]struct {
		picture *vision.Picture
		lattice vision.Lattice
		want    vision.Flaw
	}{
		"sound":     {sound.Picture, lattice, vision.Flawless},
		"solution":  {solution.Picture, lattice, vision.Flawless},
		"empty":     {empty.Picture, lattice, vision.NoSudoku},
		"crossword": {crossword.Picture, lattice, vision.NoSudoku},
		"nowhere":   {sound.Picture, vision.Lattice{}, vision.NoSudoku},
		"blurred":   {averaged(averaged(sound.Picture, 7, 1), 7, 1), lattice, vision.Blurred},
		"small":     {averaged(sound.Picture, 4, 4), vision.FlatLattice(9, [4]vision.Point{{X: 10, Y: 10}, {X: 100, Y: 10}, {X: 100, Y: 100}, {X: 10, Y: 100}}), vision.TooSmall},
	} {
		got := vision.Diagnose(c.picture, vision.Placement{Lattice: c.lattice})
		if got.Flaw != c.want || got.Full != (name == "solution") {
			t.Errorf("%s: flaw %d, want %d; full %v", name, got.Flaw, c.want, got.Full)
		}
	}
}
