// Package clip films generated pages as a hand would hold them to a webcam, for
// tests and benchmarks. The place of the grid is known in every frame.
package clip

import (
	"image"
	"image/color"
	"math"
	"math/rand/v2"
	"sync"

	"gocv.io/x/gocv"

	"github.com/sudokulens/sudokulens/internal/dev/synth"
	"github.com/sudokulens/sudokulens/solver"
	"github.com/sudokulens/sudokulens/vision"
)

// Clip describes a film. The same clip gives the same frames.
type Clip struct {
	Width, Height int
	Shots         []Shot
	// Pace is the speed of the hand: 0 is a tripod, 1 a steady hand, and at 3 the
	// grid moves up to two thirds of a cell a frame. Motion blurs.
	Pace     float64
	Defocus  bool // the focus comes and goes
	Light    bool // the light swells and fades, under a moving shadow
	Mirrored bool
	Turn     float64 // of the page, in radians
}

// Shot is a run of frames. The hand moves on smoothly from one shot to the next.
type Shot struct {
	Frames int
	Page   *synth.Scene // nil for the bare background
	Thumb  bool         // a thumb comes up and crosses the grid once
}

// Frame is a picture and the truth about it.
type Frame struct {
	Picture *vision.Picture
	Grid    *synth.Grid // with its mesh in this frame; nil if there is no page
	Age     int         // the frames since its shot began
}

// Page returns a printed page to film. The seed picks its style, and its puzzle
// if givens is nil.
func Page(seed uint64, givens *solver.Grid) *synth.Scene {
	const cell = 48 // pixels, between the sizes in a small frame and a large one
	if givens == nil {
		// Drawn again below, so that a seed's style is the same with any givens.
		givens = &synth.Generate(synth.Flat, seed, synth.Options{Cell: cell}).Grids[0].Givens
	}
	return new(synth.Generate(synth.Flat, seed, synth.Options{Cell: cell, Givens: givens}))
}

// Len returns the number of frames.
func (c *Clip) Len() (frames int) {
	for _, shot := range c.Shots {
		frames += shot.Frames
	}
	return frames
}

// Frame draws one frame, counted from 0.
func (c *Clip) Frame(number int) Frame {
	frame, shots := Frame{Picture: c.background(), Age: number}, c.Shots
	for frame.Age >= shots[0].Frames {
		frame.Age, shots = frame.Age-shots[0].Frames, shots[1:]
	}
	canvas := matOf(frame.Picture)
	defer canvas.Close()
	if page := shots[0].Page; page != nil {
		grid := page.Grids[0]
		grid.Mesh = c.place(&canvas, page, c.corners(float64(number)))
		frame.Grid = &grid
		if shots[0].Thumb {
			drawThumb(&canvas, &grid.Mesh, float64(frame.Age)/float64(shots[0].Frames))
		}
		c.blur(&canvas, float64(number))
	}
	c.expose(frame.Picture, number)
	return frame
}

func matOf(picture *vision.Picture) gocv.Mat {
	mat, err := gocv.NewMatFromBytes(picture.Height, picture.Width, gocv.MatTypeCV8UC3, picture.Pix)
	if err != nil {
		panic(err)
	}
	return mat
}

// background is a shelf of books: edges and corners, but no grid.
func (c *Clip) background() *vision.Picture {
	picture, random := vision.NewPicture(c.Width, c.Height), rand.New(rand.NewPCG(1, 1))
	canvas := matOf(picture)
	defer canvas.Close()
	canvas.SetTo(gocv.NewScalar(70, 85, 100, 0))
	for range 60 {
		at := image.Pt(random.IntN(c.Width), random.IntN(c.Height))
		size := image.Pt(8+random.IntN(c.Width/12), 8+random.IntN(c.Height/3))
		tone := func() uint8 { return uint8(30 + random.IntN(170)) }
		red := tone() // never less than green, which is left to the answer
		gocv.Rectangle(&canvas, image.Rectangle{at, at.Add(size)}, color.RGBA{R: red, G: min(tone(), red), B: tone()}, -1)
	}
	return picture
}

// corners returns where the grid's corners are at a time, in frames.
func (c *Clip) corners(time float64) (corners [4]vision.Point) {
	sway := func(period, phase float64) float64 { return math.Sin(2*math.Pi*time*c.Pace/period + phase) }
	height := float64(c.Height)
	half, angle := height*(0.33+0.03*sway(170, 1)), c.Turn+0.14*sway(130, 2)
	tiltX, tiltY := 0.09*sway(150, 3), 0.07*sway(110, 4)
	centreX, centreY := float64(c.Width)/2+0.2*height*sway(90, 0), height/2+0.04*height*sway(47, 5)
	sin, cos := math.Sincos(angle)
	for i, unit := range [4][2]float64{{-1, -1}, {1, -1}, {1, 1}, {-1, 1}} {
		size := half / (1 + tiltX*unit[0] + tiltY*unit[1])
		corners[i] = vision.Point{X: centreX + size*(unit[0]*cos-unit[1]*sin), Y: centreY + size*(unit[0]*sin+unit[1]*cos)}
		if c.Mirrored {
			corners[i].X = float64(c.Width) - corners[i].X
		}
	}
	return corners
}

// place draws a page with its grid at corners, and returns the grid's mesh.
func (c *Clip) place(canvas *gocv.Mat, page *synth.Scene, corners [4]vision.Point) vision.Mesh {
	// OpenCV puts the centre of the first pixel at 0, and vision at 0.5.
	vector := func(points [4]vision.Point) gocv.Point2fVector {
		var out []gocv.Point2f
		for _, p := range points {
			out = append(out, gocv.Point2f{X: float32(p.X - 0.5), Y: float32(p.Y - 0.5)})
		}
		return gocv.NewPoint2fVectorFromPoints(out)
	}
	mesh := page.Grids[0].Mesh
	from, to := vector(mesh.Corners()), vector(corners)
	defer from.Close()
	defer to.Close()
	transform, paper := gocv.GetPerspectiveTransform2f(from, to), matOf(page.Picture)
	defer transform.Close()
	defer paper.Close()
	gocv.WarpPerspectiveWithParams(paper, canvas, transform, image.Pt(c.Width, c.Height), gocv.InterpolationLinear, gocv.BorderTransparent, color.RGBA{})
	for row := range mesh {
		for column, p := range mesh[row] {
			dot := func(i int) float64 {
				return transform.GetDoubleAt(i, 0)*(p.X-0.5) + transform.GetDoubleAt(i, 1)*(p.Y-0.5) + transform.GetDoubleAt(i, 2)
			}
			mesh[row][column] = vision.Point{X: dot(0)/dot(2) + 0.5, Y: dot(1)/dot(2) + 0.5}
		}
	}
	return mesh
}

// drawThumb draws a thumb two cells wide that reaches the middle of the grid.
func drawThumb(canvas *gocv.Mat, mesh *vision.Mesh, progress float64) {
	across := -5 + 17*progress
	centre, tip, cell := mesh.At(across, 8.5), mesh.At(across+1, 4.5), mesh.CellSize()
	degrees := math.Atan2(tip.Y-centre.Y, tip.X-centre.X) * 180 / math.Pi
	skin := color.RGBA{R: 205, G: 150, B: 120}
	gocv.Ellipse(canvas, image.Pt(int(centre.X), int(centre.Y)), image.Pt(int(4*cell), int(1.1*cell)), degrees, 0, 360, skin, -1)
}

// blur smears the frame along the grid's motion while the shutter is open, and
// softens it as a lens does.
func (c *Clip) blur(canvas *gocv.Mat, time float64) {
	const shutter = 0.5 // of a frame
	opens, closes := c.corners(time - shutter/2)[0], c.corners(time + shutter/2)[0]
	smear := func(pixels float64) int { return 2*int(math.Abs(pixels)/2) + 1 }
	gocv.Blur(*canvas, canvas, image.Pt(smear(closes.X-opens.X), smear(closes.Y-opens.Y)))
	sigma := 0.7
	if c.Defocus {
		// At its worst, a tenth of a cell, which makes the digits hard to read.
		sigma += float64(c.Height) / 150 * math.Pow(math.Sin(time/12), 4)
	}
	gocv.GaussianBlur(*canvas, canvas, image.Point{}, sigma, sigma, gocv.BorderReplicate)
}

// grain is sensor noise of three grey levels. Each row takes a stretch of it.
var grain = sync.OnceValue(func() []int8 {
	noise, random := make([]int8, 1<<16), rand.New(rand.NewPCG(2, 2))
	for i := range noise {
		noise[i] = int8(math.Round(3 * random.NormFloat64()))
	}
	return noise
})

// expose applies the light and the sensor's noise.
func (c *Clip) expose(picture *vision.Picture, number int) {
	gains := make([]int32, 3*c.Width) // in 256ths
	for i := range gains {
		gain, time := 0.92, float64(number)
		if c.Light {
			edge := float64(c.Width) * (0.5 + 0.4*math.Sin(time/17))
			gain = (0.8 + 0.2*math.Cos(time/9)) * (0.8 + 0.2*math.Tanh((float64(i/3)-edge)/20))
		}
		gains[i] = int32(256 * gain)
	}
	random := rand.New(rand.NewPCG(3, uint64(number)))
	for y := range c.Height {
		row, noise := picture.Pix[y*len(gains):][:len(gains)], grain()[random.IntN(len(grain())-len(gains)):]
		for i, gain := range gains {
			row[i] = byte(min(max(int32(row[i])*gain>>8+int32(noise[i]), 0), 255))
		}
	}
}

// Error returns how far, in cells, the worst digit drawn through a mesh would
// lie from its place in the frame.
func (f Frame) Error(mesh *vision.Mesh) (worst float64) {
	for cell := range 81 {
		x, y := float64(cell%9)+0.5, float64(cell/9)+0.5
		got, want := mesh.At(x, y), f.Grid.Mesh.At(x, y)
		worst = max(worst, math.Hypot(got.X-want.X, got.Y-want.Y))
	}
	return worst / f.Grid.Mesh.CellSize()
}

// HasAnswer reports whether a picture of a clip has any of the overlay's green.
func HasAnswer(picture *vision.Picture) bool {
	const leastExcess = 45 // of green over red and blue, beyond any noise or tint
	for i := 0; i < len(picture.Pix); i += 3 {
		if int(picture.Pix[i+1])-int(max(picture.Pix[i], picture.Pix[i+2])) > leastExcess {
			return true
		}
	}
	return false
}
