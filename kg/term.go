package kg

import "cmp"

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

// TermFilter selects wineries, regions and the other terms.
type TermFilter struct {
	// Name matches whole names, synonyms and IDs.
	Name []string `json:"name,omitempty"`
	// Search matches names that have all these words; the last may be unfinished.
	Search *string `json:"search,omitempty"`
	// Within keeps what lies under a region or a wheel name.
	Within *string `json:"within,omitempty"`
	Level  *Level  `json:"level,omitempty"`
}

var (
	regionSchema = declareTerm(KindRegion, func(t *Term) AnyTerm { return (*Region)(t) },
		field("level", func(t *Term) *string { return (*string)(&t.Level) }),
		parents("parent", "WITHIN", KindRegion))
	winerySchema = declareTerm(KindWinery, func(t *Term) AnyTerm { return (*Winery)(t) },
		parents("country", "BASED_IN", KindRegion))
	varietySchema = declareTerm(KindVariety, func(t *Term) AnyTerm { return (*Variety)(t) })
	tasterSchema  = declareTerm(KindTaster, func(t *Term) AnyTerm { return (*Taster)(t) },
		field("handle", func(t *Term) *string { return &t.Handle }))
	publicationSchema = declareTerm(KindPublication, func(t *Term) AnyTerm { return (*Publication)(t) })
	foodSchema        = declareTerm(KindFood, func(t *Term) AnyTerm { return (*Food)(t) })
	categorySchema    = declareTerm(KindCategory, func(t *Term) AnyTerm { return (*Category)(t) })
	subcategorySchema = declareTerm(KindSubcategory, func(t *Term) AnyTerm { return (*Subcategory)(t) },
		parents("category", "IN_CATEGORY", KindCategory))
	descriptorSchema = declareTerm(KindDescriptor, func(t *Term) AnyTerm { return (*Descriptor)(t) },
		field("sense", func(t *Term) *string { return &t.Sense }),
		field("gloss", func(t *Term) *string { return &t.Gloss }),
		field("aliases", func(t *Term) *[]string { return &t.Aliases }),
		parents("subcategories", "IN_SUBCATEGORY", KindSubcategory),
		parents("kindOf", "KIND_OF", KindDescriptor))
)

func declareTerm(kind Kind, typed func(*Term) AnyTerm, more ...*Field) *Schema {
	s := declare[Term, TermFilter](kind, append([]*Field{
		field("name", func(t *Term) *string { return &t.Name }),
		field("key", func(t *Term) *string { return &t.Key }),
	}, more...)...)
	s.New, s.typed = func() Node { return &Term{Kind: kind} }, typed
	return s
}

// parents declares the edges to those of a term's ParentIDs that are of one kind.
func parents(name, relationship string, target Kind) *Field {
	f := edge(name, relationship, target, func(t *Term) *[]ID { return &t.ParentIDs })
	f.isParent = true
	return f
}

// Typed returns the term as the type of its kind, or nil for nil.
func (t *Term) Typed() AnyTerm {
	if t == nil {
		return nil
	}
	return SchemaOf(t).typed(t)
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
