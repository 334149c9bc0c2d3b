//go:build !amd64 || purego

package solver

func propagate(b *board) bool { return propagatePortable(b) }

func choose(b *board) (best spot, open bool) { return choosePortable(b) }
