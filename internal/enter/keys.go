package enter

import (
	"bytes"
	"unicode/utf8"
)

// key is a character, or one of the named keys.
type key rune

const (
	keyInterrupt key = 0x03 // Ctrl-C
	keyDone      key = '\t'
	keyEnter     key = '\r'
	keyRedraw    key = 0x0c // Ctrl-L
	keyMode      key = 0x12 // Ctrl-R
	keyClearLine key = 0x15 // Ctrl-U
	keySuspend   key = 0x1a // Ctrl-Z
	keyEscape    key = 0x1b
	keyQuit      key = 0x1c // Ctrl-\
	keyBackspace key = 0x7f
)

const (
	keyUnknown key = -1 - iota
	keyUp
	keyDown
	keyRight
	keyLeft
	keyDelete
	keyPaste
)

// event is a key, with its text if it is keyPaste.
type event struct {
	key  key
	text string
}

// A terminal in bracketed paste mode puts these around what is pasted.
const pasteStart, pasteEnd = "\x1b[200~", "\x1b[201~"

var arrows = map[byte]key{'A': keyUp, 'B': keyDown, 'C': keyRight, 'D': keyLeft}

// nextEvent decodes the start of input, and returns how many bytes that took:
// none if the rest of a sequence has yet to arrive.
func nextEvent(input []byte) (event, int) {
	switch {
	case bytes.HasPrefix(input, []byte(pasteStart)):
		text, _, whole := bytes.Cut(input[len(pasteStart):], []byte(pasteEnd))
		if !whole {
			return event{}, 0
		}
		return event{keyPaste, string(text)}, len(pasteStart) + len(text) + len(pasteEnd)
	case input[0] == byte(keyEscape):
		k, size := escapeSequence(input)
		return event{key: k}, size
	case bytes.HasPrefix(input, []byte("\r\n")):
		return event{key: keyEnter}, 2
	case !utf8.FullRune(input):
		return event{}, 0
	}
	r, size := utf8.DecodeRune(input)
	switch r {
	case '\n':
		return event{key: keyEnter}, size
	case '\b':
		return event{key: keyBackspace}, size
	case 0x04: // Ctrl-D, the end of input
		return event{key: keyDone}, size
	case utf8.RuneError:
		return event{key: keyUnknown}, size
	}
	return event{key: key(r)}, size
}

// escapeSequence takes a sequence whole even if it is unknown, since the digits
// in a function key's would otherwise fill cells.
func escapeSequence(input []byte) (key, int) {
	switch {
	case len(input) == 1 || input[1] == byte(keyEscape):
		return keyEscape, 1
	case input[1] != '[' && input[1] != 'O':
		_, size := utf8.DecodeRune(input[1:])
		return keyUnknown, 1 + size // a key with Alt
	}
	for i := 2; i < len(input); i++ {
		final := input[i]
		switch {
		case final < ' ': // broken off, perhaps by Ctrl-C
			return keyUnknown, i
		case final < '@', final == '[' && i == 2: // a parameter, or the Linux console's F1 to F5
			continue
		case string(input[2:i+1]) == "3~":
			return keyDelete, i + 1
		case arrows[final] != 0 && input[2] != '[':
			return arrows[final], i + 1
		}
		return keyUnknown, i + 1
	}
	return keyUnknown, 0
}
