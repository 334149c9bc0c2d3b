package output

import (
	"image"

	"github.com/sudokulens/sudokulens/internal/pdf"
	"github.com/sudokulens/sudokulens/pipeline"
	"github.com/sudokulens/sudokulens/vision"
)

// StampsOf draws a PDF page's results.
func StampsOf(page pipeline.Page) []pdf.Stamp {
	var areas []image.Rectangle
	for _, result := range page.Results {
		if result.Mesh != nil {
			areas = append(areas, surround(result.Mesh))
		}
	}
	if len(areas) == 0 {
		return nil
	}
	return pdf.Stamps(pipeline.DrawLayer(page.Picture, page.Results), areas, page.Scale)
}

// surround returns the rectangle that holds a grid and all that is drawn on it.
func surround(mesh *vision.Mesh) image.Rectangle {
	var area image.Rectangle
	for _, row := range mesh {
		for _, p := range row {
			area = area.Union(image.Rect(int(p.X), int(p.Y), int(p.X)+1, int(p.Y)+1))
		}
	}
	return area.Inset(-int(mesh.CellSize() / 2))
}
