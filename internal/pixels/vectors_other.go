//go:build !amd64 || purego

package pixels

// Without kernels, all of the work is left to the portable code.

func (*Image) addGreyVectors(*Profile, Path) bool { return false }

func (*Image) addColourVectors([]Sum, Path) int { return 0 }

func averageVectors([]byte, []Sum, uint16) int { return 0 }

func toGreyVectors([]byte, []byte) int { return 0 }
