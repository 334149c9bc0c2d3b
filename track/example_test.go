package track_test

import (
	"context"
	"fmt"
	"image/jpeg"
	"log"
	"os"

	"github.com/sudokulens/sudokulens/pipeline"
	"github.com/sudokulens/sudokulens/track"
	"github.com/sudokulens/sudokulens/vision"
)

// Follow the puzzles of a video, and ring wrong entries without giving the answer away.
func Example() {
	reader, err := pipeline.NewReader(pipeline.Options{})
	if err != nil {
		log.Fatal(err)
	}
	defer reader.Close()
	tracker := track.New(reader, track.Options{}) // for a camera, set Live
	defer tracker.Close()

	for frame := range video {
		view, err := tracker.Next(context.Background(), frame)
		if err != nil {
			log.Print(err)
			break
		}
		for _, puzzle := range view.News {
			fmt.Println(puzzle.ID, puzzle.Status, puzzle.Solution)
		}
		for i, puzzle := range view.Puzzles {
			view.Puzzles[i].Drawing = puzzle.CheckDrawing() // or leave the answer
		}
		view.Draw(frame)
	}
	// Output: 1 solved 329814567167395842548726193692148735875932416413567928284659371736481259951273684
}

// video stands in for a decoder.
func video(yield func(*vision.Picture) bool) {
	file, _ := os.Open("../testdata/photo.jpg")
	defer file.Close()
	photo, _ := jpeg.Decode(file)
	for frames := 0; frames < 5 && yield(vision.FromImage(photo)); {
		frames++
	}
}
