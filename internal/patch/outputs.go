package patch

import "strings"

// The outputs of the networks that read patches, other than symbols. Three are
// flags, and all the rest share a softmax.
const (
	BlankOutput = 0
	NotesOutput = iota + 9 // pencil marks only
	HandFlag
	TurnedFlag
	DamagedFlag
)

// Outputs names each output of the symbol network. The digit network has those
// up to DamagedFlag.
var Outputs = strings.Fields(`blank 1 2 3 4 5 6 7 8 9 notes hand turned damaged
	0 10 11 12 13 14 15 16 A B C D E F G H I J K L M N O P`)
