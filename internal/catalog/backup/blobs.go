package backup

import (
	"regexp"
	"slices"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/blob"
	"github.com/winegraph/winegraph/kg/store"
)

// blobUse is a hash in a node that may name a blob.
type blobUse struct {
	Hash string
	// NeededBy is the node, if it cannot do without that blob.
	NeededBy kg.ID
}

var hashPattern = regexp.MustCompile(`\b[0-9a-f]{64}\b`)

// blobsOf finds the blobs of a node. Settings and jobs name theirs within their text.
func blobsOf(node store.RawNode) (uses []blobUse) {
	text := func(name string) string {
		value, _ := node.Properties[name].(string)
		return value
	}
	switch id := kg.ID(text("id")); {
	case id.Is(kg.KindModel) && blob.IsHash(text("blob")):
		return []blobUse{{text("blob"), id}}
	case id.Is(kg.KindImage) && blob.IsHash(text("hash")):
		return []blobUse{{text("hash"), id}}
	case id.Is(kg.KindJob), slices.Contains(node.Labels, "Setting"):
		for name := range node.Properties {
			for _, hash := range hashPattern.FindAllString(text(name), -1) {
				uses = append(uses, blobUse{Hash: hash})
			}
		}
	}
	return uses
}
