package kg

import "time"

// Curation is one correction of the graph. It stays in the log when it is undone.
type Curation struct {
	Identity
	// Number counts the graph's curations from 1, in the order in which they were made.
	Number    int            `json:"number"`
	Action    CurationAction `json:"action"`
	Summary   string         `json:"summary"`
	By        string         `json:"by"`
	CreatedAt time.Time      `json:"createdAt"`
	// NodeIDs are the nodes that it changed. The first is the one that it kept, made or corrected.
	NodeIDs []ID `json:"nodeIds"`
	// Before is what undoing it needs, as JSON.
	Before   string     `json:"before,omitempty"`
	UndoneBy *string    `json:"undoneBy"`
	UndoneAt *time.Time `json:"undoneAt"`
}

// CurationAction is what a curation did.
type CurationAction string

// The actions.
const (
	ActionMerge             CurationAction = "MERGE"
	ActionSplit             CurationAction = "SPLIT"
	ActionMarkDifferent     CurationAction = "MARK_DIFFERENT"
	ActionUpdateWine        CurationAction = "UPDATE_WINE"
	ActionRenameTerm        CurationAction = "RENAME_TERM"
	ActionUpdateDescriptors CurationAction = "UPDATE_DESCRIPTORS"
)
