package synth

import (
	"errors"
	"fmt"
	"os"
	"sync"

	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/gomedium"
	"golang.org/x/image/font/gofont/gomono"
	"golang.org/x/image/font/gofont/gomonobold"
	"golang.org/x/image/font/gofont/goregular"
)

// Kit holds the fonts, hands and themes that pictures are drawn with. It is
// safe for use by several goroutines.
type Kit struct {
	families [][]*face
	scripts  []*face
	mnist    [10][][]byte
	unseen   bool
}

// Sources name the files of a Kit.
type Sources struct {
	// Families lists the font files of each typeface. A typeface is as likely
	// to be picked as any other, however many weights it has.
	Families [][]string
	// Scripts lists fonts that imitate handwriting.
	Scripts []string
	// MNIST is the start of the names of a pair of MNIST files, such as
	// "data/train", or empty.
	MNIST string
	// Unseen adds the app themes that are kept out of training.
	Unseen bool
}

// builtIn needs no files, so tests draw the same pictures everywhere.
var builtIn = sync.OnceValue(func() *Kit {
	var family []*face
	for _, data := range [][]byte{goregular.TTF, gomedium.TTF, gobold.TTF, gomono.TTF, gomonobold.TTF} {
		f, err := newFace(data)
		if err != nil {
			panic(err) // the fonts are compiled in
		}
		family = append(family, f)
	}
	return &Kit{families: [][]*face{family}}
})

// LoadKit reads the files of a Kit.
func LoadKit(sources Sources) (kit *Kit, err error) {
	if len(sources.Families) == 0 {
		return nil, errors.New("a kit needs at least one font")
	}
	kit = &Kit{unseen: sources.Unseen, families: make([][]*face, len(sources.Families))}
	for i, paths := range sources.Families {
		if kit.families[i], err = loadFaces(paths); err != nil {
			return nil, err
		}
	}
	if kit.scripts, err = loadFaces(sources.Scripts); err != nil {
		return nil, err
	}
	if sources.MNIST != "" {
		if kit.mnist, err = loadMNIST(sources.MNIST); err != nil {
			return nil, err
		}
	}
	return kit, nil
}

func loadFaces(paths []string) ([]*face, error) {
	faces := make([]*face, len(paths))
	for i, path := range paths {
		data, err := os.ReadFile(path)
		if err != nil {
			return nil, err
		}
		if faces[i], err = newFace(data); err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
	}
	return faces, nil
}
