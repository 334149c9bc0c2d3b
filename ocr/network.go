package ocr

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"gocv.io/x/gocv"

	"github.com/sudokulens/sudokulens/internal/patch"
	"github.com/sudokulens/sudokulens/models"
	"github.com/sudokulens/sudokulens/vision"
)

// The network's outputs for one cell. Those up to notesOutput share a softmax.
const (
	notesOutput = 10 + iota
	handOutput
	turnedOutput
	damagedOutput
	outputs
)

type logits [outputs]float32

type network struct{ net gocv.Net }

func loadNetwork() (*network, error) {
	useOneThread()
	net, err := gocv.ReadNetFromONNXBytes(models.Cells)
	if err != nil || net.Empty() {
		return nil, fmt.Errorf("the digit network is %w: this OpenCV cannot load it; install OpenCV 4.6 or later with its DNN module", ErrUnavailable)
	}
	return &network{net}, nil
}

// batch is how many cells go through the network at once. OpenCV lays out its
// buffers anew whenever the number changes, which costs more than a few idle
// places do.
const batch = 4

func (n *network) forward(patches []*patch.Patch) []logits {
	const area, spread = patch.Side * patch.Side, 64
	input := gocv.NewMatWithSizesWithScalar([]int{batch, 1, patch.Side, patch.Side}, gocv.MatTypeCV32F, gocv.Scalar{})
	defer func() { _ = input.Close() }()
	pixels, _ := input.DataPtrFloat32() // fails only for another type of Mat
	results := make([]logits, 0, len(patches))
	for group := range slices.Chunk(patches, batch) {
		for i, p := range group {
			for j, grey := range p.Pix {
				pixels[i*area+j] = (float32(grey) - patch.Paper) / spread
			}
		}
		n.net.SetInput(input, "")
		output := n.net.Forward("")
		values, _ := output.DataPtrFloat32()
		for i := range group {
			results = append(results, logits(values[i*outputs:]))
		}
		_ = output.Close()
	}
	return results
}

// Blank cells are most of a grid, so the plainest are not asked about. These
// are shares of the grid's usual contrast.
const (
	// bareContrast is about half that of the faintest pencil.
	bareContrast = 0.1
	// paleContrast is less than print keeps, even in shadow.
	paleContrast = 0.25
)

func (n *network) readUpright(picture *vision.Picture, mesh vision.Mesh) *Reading {
	patches := patch.Cut(picture, &mesh)
	reading := n.read(mesh, patches)
	if zoom := zoomFor(reading, patches); zoom > 1 {
		reading, patches = n.readEnlarged(picture, reading, patches, zoom)
	}
	if quarters, mirrored := n.findUp(reading, patches); quarters != 0 || mirrored {
		// The turned mesh of a numbered grid tells where each cell goes.
		numbered := vision.FlatMesh([4]vision.Point{{}, {X: 9}, {X: 9, Y: 9}, {Y: 9}})
		numbered = numbered.Turned(quarters, mirrored)
		var turned [81]patch.Patch
		for i := range turned {
			from := numbered.At(float64(i%9)+0.5, float64(i/9)+0.5)
			turned[i] = patches[9*int(from.Y)+int(from.X)].Turned(quarters, mirrored)
		}
		zoom := reading.zoom
		reading = n.read(mesh.Turned(quarters, mirrored), &turned)
		reading.zoom = zoom
	}
	return reading
}

func (n *network) read(mesh vision.Mesh, patches *[81]patch.Patch) *Reading {
	reading := &Reading{Mesh: mesh, zoom: 1}
	order := make([]int, 0, len(patches))
	for i := range patches {
		reading.Cells[i] = Cell{Digits: [10]float64{1}, Look: Look{Contrast: patches[i].Contrast}}
		if patches[i].Contrast >= bareContrast {
			order = append(order, i)
		}
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(patches[b].Contrast, patches[a].Contrast) })
	const blank, enoughBlanks = 0.9, 3 // a probability, and cells in a row
	digits, pen, blanks := 0.0, false, 0
	for group := range slices.Chunk(order, batch) {
		// Once the ink has run out, paler cells hold only the paper's grain.
		if !pen && blanks >= enoughBlanks && patches[group[0]].Contrast < paleContrast {
			break
		}
		inputs := make([]*patch.Patch, len(group))
		for i, cell := range group {
			inputs[i] = &patches[cell]
		}
		for i, out := range n.forward(inputs) {
			cell := &reading.Cells[group[i]]
			*cell = out.cell()
			cell.Look.Contrast = inputs[i].Contrast
			if blanks++; cell.Digits[0]-cell.Notes < blank {
				blanks = 0
			}
			if cell.Digits[0] < 0.5 {
				digits++
				reading.Upright += (out.uprightness() - reading.Upright) / digits
				pen = pen || cell.Handwritten > 0.5
			}
		}
	}
	return reading
}

func (l *logits) cell() Cell {
	// Pictures unlike the training set get more confidence than they deserve.
	const temperature = 1.2
	cell := Cell{Handwritten: sigmoid(l[handOutput]), Damaged: sigmoid(l[damagedOutput])}
	top := slices.Max(l[:notesOutput+1])
	var classes [notesOutput + 1]float64
	for class := range classes {
		classes[class] = math.Exp(float64(l[class]-top) / temperature)
	}
	normalise(classes[:], 1)
	cell.Digits, cell.Notes = [10]float64(classes[:]), classes[notesOutput]
	cell.Digits[0] += cell.Notes
	return cell
}

// uprightness is a cell's vote, from -1 to 1, that it is a digit the right way
// up. Each cell has one vote, however sure it is.
func (l *logits) uprightness() float64 { return 1 - 2*sigmoid(l[turnedOutput]) }

// findUp returns the arguments of Mesh.Turned that set the digits upright.
func (n *network) findUp(reading *Reading, patches *[81]patch.Patch) (quarters int, mirrored bool) {
	const (
		clearlyUpright = 0.75 // mean vote
		fewestDigits   = 14
		sample         = 16
		boldContrast   = 0.6 // of the grid's usual
	)
	var marked []int
	digits := 0
	for i := range reading.Cells {
		if reading.Cells[i].Digits[0] < 0.5 {
			digits++
		}
		if patches[i].Contrast > boldContrast {
			marked = append(marked, i)
		}
	}
	if len(marked) < sample/2 || digits >= fewestDigits && reading.Upright > clearlyUpright {
		return 0, false
	}
	// Full-size print is the best witness: it is the boldest ink that is no note.
	witness := func(i int) float64 { return patches[i].Contrast - reading.Cells[i].Notes }
	slices.SortStableFunc(marked, func(a, b int) int { return cmp.Compare(witness(b), witness(a)) })
	marked = marked[:min(sample, len(marked))]
	best := math.Inf(-1)
	for way := 0; way < 8 && best <= clearlyUpright; way++ {
		turned := make([]*patch.Patch, len(marked))
		for i, cell := range marked {
			turned[i] = new(patches[cell].Turned(way%4, way >= 4))
		}
		vote := 0.0
		for _, out := range n.forward(turned) {
			isDigit := 1 - out.cell().Digits[0]
			vote += (isDigit*(out.uprightness()+1) - 1) / float64(len(marked))
		}
		if vote > best {
			best, quarters, mirrored = vote, way%4, way >= 4
		}
	}
	return quarters, mirrored
}

func sigmoid(logit float32) float64 { return 1 / (1 + math.Exp(-float64(logit))) }

// normalise scales values so that they add up to total.
func normalise(values []float64, total float64) {
	sum := 0.0
	for _, v := range values {
		sum += v
	}
	if sum > 0 {
		for i := range values {
			values[i] *= total / sum
		}
	}
}
