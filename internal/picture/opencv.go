package picture

import (
	"gocv.io/x/gocv"

	"github.com/sudokulens/sudokulens/internal/refusal"
	"github.com/sudokulens/sudokulens/vision"
)

// decodeWithOpenCV is for a file whose size has been checked: OpenCV aborts
// on one that is out of its range.
func decodeWithOpenCV(format Format, data []byte, alpha bool) (*vision.Picture, error) {
	flag := gocv.IMReadColor
	if alpha {
		flag = gocv.IMReadUnchanged
	}
	mat, err := gocv.IMDecode(data, flag)
	if err != nil {
		return nil, refusal.Damaged(format, err)
	}
	defer mat.Close()
	if !mat.Empty() {
		switch width, height := mat.Cols(), mat.Rows(); mat.Type() {
		case gocv.MatTypeCV8UC4:
			return flatten(copyOf(&mat), width, height, layout{}), nil
		case gocv.MatTypeCV8UC3:
			return &vision.Picture{Pix: copyOf(&mat), Width: width, Height: height}, nil
		}
	}
	return nil, refusal.Damaged(format, "its pixels cannot be decoded")
}

// copyOf copies once, where Mat.ToBytes would twice.
func copyOf(mat *gocv.Mat) []byte {
	pix, _ := mat.DataPtrUint8() // a decoded Mat is continuous
	return append([]byte(nil), pix...)
}
