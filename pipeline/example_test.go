package pipeline_test

import (
	"context"
	"fmt"
	"image/jpeg"
	"log"
	"os"

	"github.com/sudokulens/sudokulens/pipeline"
	"github.com/sudokulens/sudokulens/solver"
)

// Read every puzzle in a picture or a PDF.
func Example() {
	reader, err := pipeline.NewReader(pipeline.Options{})
	if err != nil {
		log.Fatal(err)
	}
	defer reader.Close()
	results, err := reader.ReadFile(context.Background(), "../testdata/photo.jpg")
	if err != nil {
		log.Print(err)
	}
	for _, result := range results {
		fmt.Println(result.Status, result.Solution)
	}
	// Output: solved 329814567167395842548726193692148735875932416413567928284659371736481259951273684
}

// Read any image.Image, and draw the answer onto it.
func ExampleDraw() {
	file, _ := os.Open("../testdata/photo.jpg")
	defer file.Close()
	photo, _ := jpeg.Decode(file)
	reader, _ := pipeline.NewReader(pipeline.Options{OCR: pipeline.Net})
	defer reader.Close()

	results, _ := reader.ReadImage(photo, pipeline.Hints{})
	solved := pipeline.Draw(photo, results) // an image.Image, ready for jpeg.Encode
	fmt.Println(results[0].Status, solved.Bounds() == photo.Bounds())
	// Output: solved true
}

// Check a player's digits against a typed puzzle.
func ExampleSolve() {
	givens, _ := solver.ParseGrid(".8..5734.5...4..6....3..5.......6.7.2.......1.1.5.......7..4....4..3...9.5687..2.")
	entries := solver.Grid{0: 6, 2: 2}
	result := pipeline.Solve(givens, entries)
	fmt.Println(result.Status, result.Mistakes)
	// Output: solved [r1c3]
}
