package table

import (
	"bytes"

	"golang.org/x/text/transform"
)

// notANumber quotes the bare NaN that Python writes for a missing number, which JSON does not allow.
type notANumber struct{ inString, escaped bool }

func (n *notANumber) Reset() { *n = notANumber{} }

func (n *notANumber) Transform(dst, src []byte, atEOF bool) (written, read int, err error) {
	// The replacement is as long as what it replaces, so offsets hold.
	const bare, quoted = "NaN", `"" `
	end := copy(dst, src)
	if end < len(src) {
		err = transform.ErrShortDst
	}
	for i := 0; i < end; i++ {
		switch c := src[i]; {
		case n.escaped:
			n.escaped = false
		case c == '"':
			n.inString = !n.inString
		case c == '\\':
			n.escaped = n.inString
		case c == '\n':
			// No string spans lines, so a broken line of JSON Lines affects no other.
			n.inString = false
		case c != bare[0] || n.inString:
		case i+len(bare) > end && err != nil:
			return i, i, err
		case i+len(bare) > end && !atEOF:
			return i, i, transform.ErrShortSrc
		case bytes.HasPrefix(src[i:], []byte(bare)):
			i += copy(dst[i:], quoted) - 1
		}
	}
	return end, end, err
}
