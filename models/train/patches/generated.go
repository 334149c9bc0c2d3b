package main

import "github.com/sudokulens/sudokulens/internal/dev/synth"

// mix gives each kind of picture its share of the grids.
var mix = []struct {
	kind   synth.Kind
	source byte
}{
	{synth.Photo, fromPhoto}, {synth.Handwritten, fromHand}, {synth.Screenshot, fromApp}, {synth.Handwritten, fromHand},
	{synth.Photo, fromPhoto}, {synth.Screenshot, fromApp}, {synth.Handwritten, fromHand}, {synth.Scan, fromScan},
	{synth.Photo, fromPhoto}, {synth.Screenshot, fromApp}, {synth.Handwritten, fromHand}, {synth.Screen, fromScreen},
	{synth.Screenshot, fromApp}, {synth.Handwritten, fromHand},
}

func generate(out *writer, sources synth.Sources, grids int) error {
	kit, err := synth.LoadKit(sources)
	if err != nil {
		return err
	}
	for i := range grids {
		options := synth.Options{Kit: kit, Level: synth.Harsh, Drill: true}
		if sources.Unseen {
			options.Level = synth.Ordinary
		}
		if out.IntN(3) == 0 {
			options.Damage = 7
		}
		part := mix[i%len(mix)]
		scene := synth.Generate(part.kind, out.Uint64(), options)
		g := &scene.Grids[0]
		var truths [81]truth
		for cell := range truths {
			truths[cell] = truth{
				class:   g.Givens[cell] + g.Entries[cell] + notesOnly*flagByte(g.Notes[cell]),
				pen:     flagByte(g.Pen && g.Entries[cell] != 0),
				damaged: flagByte(g.Damaged[cell]),
				source:  part.source,
			}
		}
		out.grid(scene.Picture, g.Mesh, &truths)
	}
	return nil
}
