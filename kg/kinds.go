package kg

import (
	"reflect"
	"slices"
)

// Kind is both a Neo4j label and a GraphQL type name.
type Kind string

// The kinds of node.
const (
	KindWine        Kind = "Wine"
	KindReview      Kind = "Review"
	KindCuvee       Kind = "Cuvee"
	KindOffer       Kind = "Offer"
	KindListing     Kind = "Listing"
	KindSeller      Kind = "Seller"
	KindWinery      Kind = "Winery"
	KindRegion      Kind = "Region"
	KindVariety     Kind = "Variety"
	KindTaster      Kind = "Taster"
	KindPublication Kind = "Publication"
	KindDescriptor  Kind = "Descriptor"
	KindSubcategory Kind = "Subcategory"
	KindCategory    Kind = "Category"
	KindFood        Kind = "Food"
	KindWeighting   Kind = "Weighting"
	KindPrediction  Kind = "Prediction"
	KindEncoder     Kind = "Encoder"
	KindModel       Kind = "Model"
	KindImport      Kind = "Import"
	KindCuration    Kind = "Curation"
	KindJob         Kind = "Job"
	KindPrompt      Kind = "Prompt"
	KindImage       Kind = "Image"
	KindRendering   Kind = "Rendering"
)

// graph is the one table of kinds, fields and edges. Storage, the index, the cache, import, export
// and filters all follow it. An Indexed kind comes after those that its edges lead to.
var graph = newTable(
	varietySchema, regionSchema, winerySchema, tasterSchema, publicationSchema, foodSchema, sellerSchema,
	categorySchema, subcategorySchema, descriptorSchema,
	cuveeSchema, WineSchema, ReviewSchema, OfferSchema, listingSchema, WeightingSchema,

	document[Model](KindModel),
	document[Import](KindImport),
	document[Curation](KindCuration),
	document[Job](KindJob),
	document[Prompt](KindPrompt, describedEdge("EVOKES", KindDescriptor)),
	document[Image](KindImage, describedEdge("RENDERS", KindPrompt), describedEdge("DEPICTS", KindWine)),
	document[Rendering](KindRendering),

	attached(KindPrediction, []string{"task", "value", "low", "high", "probability", "label", "heldOut"},
		describedEdge("ABOUT", KindReview), describedEdge("BY_MODEL", KindModel)),
	attached(KindEncoder, []string{"name"},
		describedEdge("EMBEDDED_BY", KindReview).incoming().withProperties("vector", "fingerprint")),
)

type table struct {
	schemas []*Schema
	// fields are those of the Indexed kinds, by Position.
	fields []*Field
	byKind map[Kind]*Schema
	byType map[reflect.Type]*Schema
}

func newTable(schemas ...*Schema) table {
	t := table{schemas: schemas, byKind: map[Kind]*Schema{}, byType: map[reflect.Type]*Schema{}}
	for _, s := range schemas {
		t.byKind[s.Kind] = s
		if s.New != nil && !s.IsTerm() {
			t.byType[reflect.TypeOf(s.New())] = s
		}
		if s.Storage != Indexed {
			continue
		}
		for _, f := range s.Fields {
			f.Position = len(t.fields)
			t.fields = append(t.fields, f)
		}
	}
	return t
}

// Schemas lists the kinds that are stored in one of the given ways.
func Schemas(ways ...Storage) []*Schema {
	return slices.DeleteFunc(slices.Clone(graph.schemas), func(s *Schema) bool { return !slices.Contains(ways, s.Storage) })
}

// Fields lists the properties and edges of all Indexed kinds, by Position. The list is shared.
func Fields() []*Field { return graph.fields }

// RecordFields lists the fields of a Record, in the order of an export's columns.
func RecordFields() []*Field {
	return slices.Concat(WineSchema.RecordFields, ReviewSchema.RecordFields)
}

// RowKinds are those whose nodes keep what a row stated of a wine. They hold the wine in the graph.
func RowKinds() []Kind { return []Kind{KindReview, KindOffer, KindListing} }

// TermKinds lists the kinds of Term, each after the kinds that it links to.
func TermKinds() (kinds []Kind) {
	for _, s := range graph.schemas {
		if s.IsTerm() {
			kinds = append(kinds, s.Kind)
		}
	}
	return kinds
}

// Schema is the kind's declaration. An unknown kind is an error.
func (k Kind) Schema() (*Schema, error) {
	if s := graph.byKind[k]; s != nil {
		return s, nil
	}
	return nil, Errorf(Invalid, "there is no kind of node %.40q", k)
}

// IsPublic reports whether clients can fetch nodes of the kind. Listings, weights, and the kinds that are not
// declared, are our own bookkeeping.
func (k Kind) IsPublic() bool {
	return graph.byKind[k] != nil && k != KindListing && k != KindWeighting
}

// SchemaOf is the declaration of a node's kind. It panics for a type that the table lacks, which
// only our own code could have made.
func SchemaOf(node Node) *Schema {
	s := graph.byType[reflect.TypeOf(node)]
	if term, isTerm := node.(*Term); isTerm {
		s = graph.byKind[term.Kind]
	}
	if s == nil {
		panic("the kind of node " + node.NodeID() + " is not in the table")
	}
	return s
}
