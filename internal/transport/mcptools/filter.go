package mcptools

import (
	"context"
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"

	"github.com/winegraph/winegraph/internal/mirror"
	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/index"
)

// filter is a kg.WineFilter made flat, so that it is hard for a model to get wrong. Its keys are
// the names of filterParameters.
type filter map[string]json.RawMessage

// parameter is one key of a filter.
type parameter struct {
	name   string
	schema *jsonschema.Schema
	// kinds are those of the terms that it names, if it does.
	kinds []kg.Kind
	// clause selects the wines for a value, which has the schema's type.
	clause func(value json.RawMessage) (kg.WineFilter, error)
}

func newParameter[V any](name, description string, clause func(V) kg.WineFilter, kinds ...kg.Kind) parameter {
	schema, _ := jsonschema.For[V](&jsonschema.ForOptions{TypeSchemas: map[reflect.Type]*jsonschema.Schema{
		reflect.TypeFor[kg.Date](): {Type: "string", Format: "date"},
	}}) // The types are plain ones.
	schema.Description = description
	return parameter{name, schema, kinds, func(encoded json.RawMessage) (kg.WineFilter, error) {
		var value V
		err := json.Unmarshal(encoded, &value)
		return clause(value), err
	}}
}

// filterParameters has what the fields of wines and reviews declare, and a few more.
var filterParameters = func() []parameter {
	wheel := []kg.Kind{kg.KindDescriptor, kg.KindSubcategory, kg.KindCategory}
	all := []parameter{
		newParameter("descriptors", "all of these aromas, flavours or textures, such as cherry", func(names []string) kg.WineFilter {
			return kg.WineFilter{Descriptors: &kg.DescriptorFilter{All: names}}
		}, wheel...),
		newParameter("notDescriptors", "none of these", func(names []string) kg.WineFilter {
			return kg.WineFilter{Descriptors: &kg.DescriptorFilter{None: names}}
		}, wheel...),
		newParameter("named", "any of these phrases is in its names, such as old vine", func(phrases []string) kg.WineFilter {
			return kg.WineFilter{Named: phrases}
		}),
		newParameter("statedOnly", "leaves out wines whose grapes, place or style were inferred", func(yes bool) (wines kg.WineFilter) {
			if yes {
				wines.Stated = []kg.WineField{kg.FieldVarieties, kg.FieldCountry, kg.FieldRegion, kg.FieldStyle}
			}
			return wines
		}),
		newParameter("varietiesAlone", "any of these grapes, unblended", func(names []string) kg.WineFilter {
			return kg.WineFilter{Variety: names, VarietyMatch: new(kg.Alone)}
		}, kg.KindVariety),
		newParameter("varietiesOrBlends", "any of these grapes, or a named blend that usually has one", func(names []string) kg.WineFilter {
			return kg.WineFilter{Variety: names, VarietyMatch: new(kg.InBlends)}
		}, kg.KindVariety),
		newParameter("offer", "one offer of a shop meets all of this; prices are then shelf prices", func(offer kg.OfferFilter) kg.WineFilter {
			return kg.WineFilter{Offer: &offer}
		}),
		newParameter("readyIn", "a year within a review's drinking window", func(year int) kg.WineFilter {
			return kg.WineFilter{Review: &kg.ReviewFilter{ReadyIn: &year}}
		}),
	}
	for _, f := range slices.Concat(kg.WineSchema.Fields, kg.ReviewSchema.Fields) {
		for _, p := range parametersOf(f) {
			// A wine's points stand for those of its reviews.
			if !slices.ContainsFunc(all, func(earlier parameter) bool { return earlier.name == p.name }) {
				all = append(all, p)
			}
		}
	}
	return all
}()

func parametersOf(f *kg.Field) []parameter {
	where := func(condition any) (wines kg.WineFilter) {
		if f.Owner == kg.KindWine {
			f.SetCondition(&wines, condition)
			return wines
		}
		wines.Review = &kg.ReviewFilter{}
		f.SetCondition(wines.Review, condition)
		return wines
	}
	low, high := "min", "max"
	if isYear := f.Dimension != "" && f.Bands == nil; isYear || f.Type == kg.TypeDate {
		low, high = "earliest", "latest"
	}
	switch {
	case f.Filter == "":
		return nil
	case f.Type == kg.TypeBool:
		return []parameter{newParameter(f.Name, "", func(yes bool) kg.WineFilter { return where(&yes) })}
	case f.Type == kg.TypeDate:
		return []parameter{
			newParameter(low+capital(f.Name), "", func(day kg.Date) kg.WineFilter { return where(&kg.DateRange{Gte: &day}) }),
			newParameter(high+capital(f.Name), "", func(day kg.Date) kg.WineFilter { return where(&kg.DateRange{Lte: &day}) }),
		}
	case f.Type == kg.TypeInt, f.Type == kg.TypeFloat:
		return []parameter{
			newParameter(low+capital(f.Name), bandsOf(f), func(n float64) kg.WineFilter { return where(&kg.Range{Gte: &n}) }),
			newParameter(high+capital(f.Name), "", func(n float64) kg.WineFilter { return where(&kg.Range{Lte: &n}) }),
		}
	}
	anyOf := newParameter(plural(f.Name), "", func(names []string) kg.WineFilter { return where(names) })
	if f.Choices != nil {
		anyOf.schema.Items = enum(f.Choices...)
	}
	if !slices.Contains(kg.TermKinds(), f.Target) {
		return []parameter{anyOf}
	}
	anyOf.kinds = []kg.Kind{f.Target}
	return []parameter{anyOf, newParameter("except"+capital(anyOf.name), "", func(names []string) kg.WineFilter {
		if len(names) == 0 {
			return kg.WineFilter{}
		}
		return kg.WineFilter{Not: new(where(names))}
	}, f.Target)}
}

// bandsOf tells what the numbers of a scale mean.
func bandsOf(f *kg.Field) string {
	b := f.Bands
	if b == nil || b.Names == nil {
		return ""
	}
	text := "0 to 1: " + b.Names[0]
	for i, edge := range b.Edges {
		text += fmt.Sprintf(", %s from %g", b.Names[i+1], edge)
	}
	return text
}

func capital(name string) string { return strings.ToUpper(name[:1]) + name[1:] }

func plural(name string) string {
	if stem, found := strings.CutSuffix(name, "y"); found {
		return stem + "ies"
	}
	return strings.TrimSuffix(name, "s") + "s"
}

func filterSchema() *jsonschema.Schema {
	schema := &jsonschema.Schema{
		Type: "object", Properties: map[string]*jsonschema.Schema{},
		Description: "A list matches any of its names. Regions include countries, and all that lies within them.",
	}
	for _, p := range filterParameters {
		schema.Properties[p.name] = p.schema.CloneSchemas()
	}
	return schema
}

// names is the value of a parameter that is a list, or nil.
func (f filter) names(parameter string) (names []string) {
	_ = json.Unmarshal(f[parameter], &names) // The schema has checked its type.
	return names
}

// wines refuses a name that the graph does not have. A filter would quietly match nothing, or
// exclude nothing, and the model would report that as a finding. It keeps to the seller's stock, if
// the tools are held to one.
func (f filter) wines(ctx context.Context, view *mirror.View) (*kg.WineFilter, error) {
	wines := &kg.WineFilter{}
	if stock := stockOf(ctx); stock != nil {
		wines.Offer = stock.Offer
	}
	for _, p := range filterParameters {
		if f[p.name] == nil {
			continue
		}
		if err := checkNames(view, f.names(p.name), p.kinds); err != nil {
			return nil, err
		}
		clause, err := p.clause(f[p.name])
		if err != nil {
			return nil, kg.InvalidField(p.name, "%s: %v", p.name, err)
		}
		if clause.Offer != nil {
			if err := checkNames(view, clause.Offer.Seller, []kg.Kind{kg.KindSeller}); err != nil {
				return nil, err
			}
		}
		wines.And = append(wines.And, clause)
	}
	return wines, nil
}

func (f filter) selectWines(ctx context.Context, view *mirror.View) (*index.Selection, error) {
	wines, err := f.wines(ctx, view)
	if err != nil {
		return nil, err
	}
	return view.Wines(wines)
}

func checkNames(view *mirror.View, names []string, kinds []kg.Kind) (err error) {
	for i := 0; i < len(names) && len(kinds) > 0 && err == nil; i++ {
		err = checkName(view, names[i], kinds...)
	}
	return err
}

func checkName(view *mirror.View, name string, kinds ...kg.Kind) error {
	for _, kind := range kinds {
		if len(view.Resolve(kind, name)) > 0 {
			return nil
		}
	}
	near, _ := view.AllWines().Suggest(name, kinds, 5) // without suggestions, the refusal stands all the same
	if len(near) == 0 {
		return kg.Errorf(kg.NotFound, "the graph has no %s named %.80q; find_names looks among the other kinds", kinds[0], name)
	}
	labels := make([]string, len(near))
	for i, suggestion := range near {
		labels[i] = suggestion.Term.Name
	}
	return kg.Errorf(kg.NotFound, "the graph has no %s named %.80q; the nearest are %q", kinds[0], name, labels)
}
