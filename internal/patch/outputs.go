package patch

import (
	"slices"
	"strings"
)

// The outputs of the network that reads patches, other than symbols. Three are
// flags, and all the rest share a softmax.
const (
	BlankOutput = 0
	NotesOutput = iota + 9 // pencil marks only
	HandFlag
	TurnedFlag
	DamagedFlag
)

// Outputs names each of that network's outputs.
var Outputs = strings.Fields(`blank 1 2 3 4 5 6 7 8 9 notes hand turned damaged
	0 10 11 12 13 14 15 16 A B C D E F G H I J K L M N O P`)

// The outputs of the network that reads details, for each of its places. Those
// between NoMark and OtherMark are the digits.
const (
	NoMark     = 0
	OtherMark  = iota + 9 // a letter, a 0 or a number of two digits
	StruckMark            // one that is crossed out
	MarkOutputs
)

// MarkOutput returns the output for a pencil mark of some symbol.
func MarkOutput(symbol string) int {
	if digit := slices.Index(Outputs[:NotesOutput], symbol); digit > 0 {
		return digit
	}
	return OtherMark
}
