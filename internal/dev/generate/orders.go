package main

import (
	"fmt"
	"math"

	"github.com/sudokulens/sudokulens/internal/dev/synth"
)

// sampleOrders need no font files, so anyone can make the samples again.
var sampleOrders = []order{
	{"photo.jpg", synth.Photo, 9, synth.Options{Cell: 64}},
	{"handwritten.jpg", synth.Handwritten, 1, synth.Options{Cell: 56, Mistakes: 1}},
	{"screenshot.png", synth.Screenshot, 14, synth.Options{Cell: 56, Level: synth.Ordinary, Mistakes: 1}},
	{"page.jpg", synth.Page, 0, synth.Options{Cell: 50}},
}

// sets lists the parts of the test set.
var sets = []struct {
	name, extension  string
	kind             synth.Kind
	pictures         float64
	mistakes, damage int
}{
	{"photo", "jpg", synth.Photo, 400, 0, 0},
	{"screenshot", "png", synth.Screenshot, 400, 0, 0},
	{"screen", "jpg", synth.Screen, 60, 0, 0},
	{"scan", "png", synth.Scan, 80, 0, 0},
	{"page", "jpg", synth.Page, 60, 0, 0},
	{"negative", "jpg", synth.Negative, 100, 0, 0},
	{"pen", "jpg", synth.Handwritten, 300, 2, 0},
	{"played", "png", synth.Screenshot, 100, 2, 0},
	{"damaged", "jpg", synth.Photo, 2000, 0, 1},
}

func testSet(kit *synth.Kit, seed uint64, scale float64) (orders []order) {
	for s, set := range sets {
		options := synth.Options{Kit: kit, Level: synth.Ordinary, Mistakes: set.mistakes, Damage: set.damage}
		for i := range int(math.Ceil(scale * set.pictures)) {
			file := fmt.Sprintf("%s/%04d.%s", set.name, i, set.extension)
			orders = append(orders, order{file, set.kind, seed<<32 | uint64(s)<<24 | uint64(i), options})
		}
	}
	return orders
}
