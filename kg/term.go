package kg

import "cmp"

// Term is a named node that wines and reviews point at: a winery, region, variety, taster,
// publication, seller, food, or part of the wheel.
type Term struct {
	Identity
	termMark
	Kind Kind
	Name string
	// Key finds the terms that a name might stand for.
	Key string
	// Aliases are its other spellings, or the phrases that stand for a descriptor.
	Aliases []string
	// OriginalName is set if a curator has chosen its Name. It is the one that it had until then.
	OriginalName string
	// FormerIDs are those of the terms that were merged into it, and those that a curator's names for it would get.
	FormerIDs []ID

	// ParentIDs lead up: a region's wider regions, a winery's country, a clone's grape, a subcategory's
	// category, a descriptor's subcategories and the descriptors that it is a kind of.
	ParentIDs []ID
	// GrapeIDs are what a region is known for, or a blend is made of.
	GrapeIDs []ID
	// InGazetteer is false for a region or a variety that only a source has named.
	InGazetteer bool

	// Of a region. PathParentID is that of its wider regions which lies on its path.
	Level        Level
	PathParentID ID
	IsGrouping   bool
	Styles       []string

	// Of a variety.
	Style   Style
	IsBlend bool

	// Of a winery. IsInferred marks one that only titles have named, and OtherKeys are those of its
	// aliases, where they differ from Key. DiffersFromIDs are wineries that a curator has said it is not.
	IsInferred     bool
	OtherKeys      []string
	DiffersFromIDs []ID
	// OtherCountryIDs are those of the wineries that were merged into it. An empty one stands for no country.
	OtherCountryIDs []ID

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
	Seller      Term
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
		field("parentId", func(t *Term) *string { return (*string)(&t.PathParentID) }),
		aliases(),
		field("inGazetteer", func(t *Term) *bool { return &t.InGazetteer }),
		field("grouping", func(t *Term) *bool { return &t.IsGrouping }),
		field("styles", func(t *Term) *[]string { return &t.Styles }),
		parents("within", "WITHIN", KindRegion),
		edge("knownFor", "KNOWN_FOR", KindVariety, func(t *Term) *[]ID { return &t.GrapeIDs }))
	winerySchema = declareTerm(KindWinery, func(t *Term) AnyTerm { return (*Winery)(t) },
		field("inferred", func(t *Term) *bool { return &t.IsInferred }),
		aliases(),
		field("otherKeys", func(t *Term) *[]string { return &t.OtherKeys }),
		field("otherCountries", func(t *Term) *[]ID { return &t.OtherCountryIDs }),
		parents("country", "BASED_IN", KindRegion),
		edge("differsFrom", "DIFFERS_FROM", KindWinery, func(t *Term) *[]ID { return &t.DiffersFromIDs }).mutual())
	varietySchema = declareTerm(KindVariety, func(t *Term) AnyTerm { return (*Variety)(t) },
		aliases(),
		field("inGazetteer", func(t *Term) *bool { return &t.InGazetteer }),
		field("style", func(t *Term) *string { return (*string)(&t.Style) }),
		field("blend", func(t *Term) *bool { return &t.IsBlend }),
		parents("cloneOf", "CLONE_OF", KindVariety),
		edge("blendOf", "BLEND_OF", KindVariety, func(t *Term) *[]ID { return &t.GrapeIDs }))
	tasterSchema = declareTerm(KindTaster, func(t *Term) AnyTerm { return (*Taster)(t) },
		aliases(),
		field("handle", func(t *Term) *string { return &t.Handle }))
	publicationSchema = declareTerm(KindPublication, func(t *Term) AnyTerm { return (*Publication)(t) }, aliases())
	foodSchema        = declareTerm(KindFood, func(t *Term) AnyTerm { return (*Food)(t) })
	sellerSchema      = declareTerm(KindSeller, func(t *Term) AnyTerm { return (*Seller)(t) })
	categorySchema    = declareTerm(KindCategory, func(t *Term) AnyTerm { return (*Category)(t) })
	subcategorySchema = declareTerm(KindSubcategory, func(t *Term) AnyTerm { return (*Subcategory)(t) },
		parents("category", "IN_CATEGORY", KindCategory))
	descriptorSchema = declareTerm(KindDescriptor, func(t *Term) AnyTerm { return (*Descriptor)(t) },
		field("sense", func(t *Term) *string { return &t.Sense }),
		field("gloss", func(t *Term) *string { return &t.Gloss }),
		aliases(),
		parents("subcategories", "IN_SUBCATEGORY", KindSubcategory),
		parents("kindOf", "KIND_OF", KindDescriptor))
)

func declareTerm(kind Kind, typed func(*Term) AnyTerm, more ...*Field) *Schema {
	s := declare[Term, TermFilter](kind, append([]*Field{
		field("name", func(t *Term) *string { return &t.Name }),
		field("key", func(t *Term) *string { return &t.Key }),
		field("originalName", func(t *Term) *string { return &t.OriginalName }),
		field("formerIds", func(t *Term) *[]ID { return &t.FormerIDs }),
	}, more...)...)
	s.New, s.typed = func() Node { return &Term{Kind: kind} }, typed
	return s
}

func aliases() *Field { return field("aliases", func(t *Term) *[]string { return &t.Aliases }) }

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

// IsRenamed reports whether a curator has chosen its name.
func (t *Term) IsRenamed() bool { return t.OriginalName != "" }

// ListedName is the name by which the gazetteer and records know a region or a variety, whatever a curator calls it.
func (t *Term) ListedName() string { return cmp.Or(t.OriginalName, t.Name) }

// Parent is the parent on a region's path, or else the first of the given kind, or empty.
func (t *Term) Parent(kind Kind) ID {
	if kind == KindRegion && (t.PathParentID != "" || t.Level == Country) {
		return t.PathParentID
	}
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
