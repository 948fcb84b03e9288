package model

import (
	"maps"
	"slices"

	"github.com/winegraph/winegraph/internal/catalog"
	"github.com/winegraph/winegraph/internal/catalog/curation"
	"github.com/winegraph/winegraph/kg"
)

// CurationPayload is a curation, and the node that it is about.
type CurationPayload struct {
	Curation *kg.Curation
	Node     kg.Node
}

// UpdateWinePayload is the wine as it is now.
type UpdateWinePayload struct {
	Curation *kg.Curation
	Wine     *kg.Wine
}

// Edit needs the fields of both inputs as they were sent, to tell one that was left out from one that is null.
func (w *WineInput) Edit(taste kg.Taste, sent map[string]any) curation.WineEdit {
	var draft catalog.Draft
	w.applyTo(&draft)
	edit := curation.WineEdit{Statement: draft.Statement()}
	edit.Taste = taste
	for _, name := range slices.Sorted(maps.Keys(sent)) {
		if sent[name] == nil {
			edit.Unset = append(edit.Unset, name)
		} else {
			edit.Set = append(edit.Set, name)
		}
	}
	return edit
}
