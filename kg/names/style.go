package names

import (
	_ "embed"
	"slices"
	"strings"
	"sync"

	"github.com/winegraph/winegraph/kg"
)

//go:embed styles.txt
var styleList string

var styleLabels = sync.OnceValue(func() map[string]kg.Style {
	labels := map[string]kg.Style{}
	for style, label := range items(styleList) {
		labels[kg.Fold(label)] = kg.Style(style)
	}
	return labels
})

// ParseStyle reads a source's own word for a style, such as "Blush" or "Port/Sherry". A label
// that is known but settles nothing, such as "still", gives an empty style and true.
func ParseStyle(label string) (kg.Style, bool) {
	folded := kg.Fold(label)
	if style, known := styleLabels()[folded]; known {
		return style, true
	}
	var strongest kg.Style
	for word := range strings.SplitSeq(folded, " ") {
		if style := styleLabels()[word]; slices.Index(kg.Styles(), style) > slices.Index(kg.Styles(), strongest) {
			strongest = style
		}
	}
	return strongest, strongest != ""
}
