// Command patches writes the cells that the network learns from, cut by the
// same code as the reader's: from generated pictures, or from a labelled folder.
package main

import (
	"bufio"
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"strings"

	"github.com/sudokulens/sudokulens/internal/dev/synth"
)

func main() {
	if err := run(); err != nil {
		fmt.Fprintln(os.Stderr, "patches:", err)
		os.Exit(1)
	}
}

func run() error {
	var (
		seed    = flag.Uint64("seed", 1, "the seed of every random choice")
		unseen  = flag.Bool("unseen", false, "take the fonts, themes and puzzles that are kept out of training")
		grids   = flag.Int("grids", 1000, "how many grids to generate")
		list    = flag.String("font-list", "models/train/fonts.txt", "the list of typefaces")
		fonts   = flag.String("fonts", "", "the folder of unpacked font packages")
		mnist   = flag.String("mnist", "", "the start of the names of a pair of MNIST files")
		dir     = flag.String("corpus", "", "cut this labelled folder instead of generating")
		sets    = flag.String("sets", "", "the sets of the folder, with spaces between (default all)")
		network = flag.String("network", "models/cells.onnx", "the network that turns the folder's grids upright")
		cuts    = flag.Int("cuts", 1, "how often to cut each grid of the folder, each time a little differently")
	)
	flag.Parse()
	out := &writer{Writer: bufio.NewWriter(os.Stdout), Rand: rand.New(rand.NewPCG(*seed, 0)), exact: *unseen}
	var err error
	if *dir != "" {
		err = cutCorpus(out, *dir, strings.Fields(*sets), *network, *unseen, *cuts)
	} else {
		err = generate(out, synth.Sources{FontList: *list, FontDir: *fonts, MNIST: *mnist, Unseen: *unseen}, *grids)
	}
	return errors.Join(err, out.Flush())
}
