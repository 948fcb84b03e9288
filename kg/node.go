package kg

import "cmp"

// Node is anything that can be fetched by ID. Nodes that come from a loader or an index are
// shared between requests, and must not be changed.
type Node interface {
	NodeID() ID
}

// Identity is embedded in every node.
type Identity struct {
	ID ID `json:"id"`
}

// NodeID implements Node.
func (i Identity) NodeID() ID { return i.ID }

// IDsOf lists the nodes' IDs.
func IDsOf[N Node](nodes []N) []ID {
	ids := make([]ID, len(nodes))
	for i, node := range nodes {
		ids[i] = node.NodeID()
	}
	return ids
}

// ByNodeID keys nodes by their IDs.
func ByNodeID[N Node](nodes []N) map[ID]N {
	byID := make(map[ID]N, len(nodes))
	for _, node := range nodes {
		byID[node.NodeID()] = node
	}
	return byID
}

// Wine is one bottling of one vintage.
type Wine struct {
	Identity
	WineFacts
	// Key finds the wines that a new record might be about.
	Key  string
	SKUs []string
	// Points and Price are the means of its reviews' figures.
	Points *float64
	Price  *float64

	WineryID   ID
	RegionID   ID
	VarietyIDs []ID
}

// Review is one tasting of one wine.
type Review struct {
	Identity
	ReviewFacts
	Reading
	// Fingerprint finds the reviews that a new record might repeat.
	Fingerprint string
	// SourceDescriptors are the names that came with the source, kept for re-tagging.
	SourceDescriptors []string
	ImportIDs         []ID

	WineID        ID
	TasterID      ID
	PublicationID ID
	MentionIDs    []ID
	LackIDs       []ID
	FoodIDs       []ID

	StoredPredictions []Prediction
}

// Term is a named node that wines and reviews point at: a winery, region, variety, taster,
// publication, food, or part of the wheel.
type Term struct {
	Identity
	termMark
	Kind Kind
	Name string
	// Key is the name folded, with synonyms resolved.
	Key string
	// Aliases are the phrases that stand for a descriptor.
	Aliases []string
	// ParentIDs lead up: a region's wider region, a winery's country, a subcategory's category,
	// a descriptor's subcategories and the descriptors that it is a kind of.
	ParentIDs []ID

	Level  Level  // of a region
	Handle string // of a taster
	Sense  string // of a descriptor
	Gloss  string // of a descriptor
}

// Each kind of term has a type of its own, so that GraphQL can tell them apart.
type (
	Winery      Term
	Region      Term
	Variety     Term
	Taster      Term
	Publication Term
	Food        Term
	Descriptor  Term
	Subcategory Term
	Category    Term
)

// AnyTerm is a pointer to one of those types.
type AnyTerm interface {
	Node
	isTerm()
}

// termMark is embedded, since a type defined as Term gets only such methods.
type termMark struct{}

func (termMark) isTerm() {}

// TermKinds lists the kinds of Term, each after the kinds of its parents.
func TermKinds() []Kind {
	return []Kind{
		KindRegion, KindWinery, KindVariety, KindTaster, KindPublication,
		KindFood, KindCategory, KindSubcategory, KindDescriptor,
	}
}

// Typed returns the term as the type of its kind, or nil for nil.
func (t *Term) Typed() AnyTerm {
	if t == nil {
		return nil
	}
	switch t.Kind {
	case KindWinery:
		return (*Winery)(t)
	case KindRegion:
		return (*Region)(t)
	case KindVariety:
		return (*Variety)(t)
	case KindTaster:
		return (*Taster)(t)
	case KindPublication:
		return (*Publication)(t)
	case KindFood:
		return (*Food)(t)
	case KindSubcategory:
		return (*Subcategory)(t)
	case KindCategory:
		return (*Category)(t)
	default:
		return (*Descriptor)(t)
	}
}

// Parent is the first parent of the given kind, or empty.
func (t *Term) Parent(kind Kind) ID {
	for _, id := range t.ParentIDs {
		if id.Is(kind) {
			return id
		}
	}
	return ""
}

// CompareNames sorts terms by name.
func CompareNames(a, b *Term) int {
	return cmp.Or(cmp.Compare(a.Name, b.Name), cmp.Compare(a.ID, b.ID))
}
