package ask

import (
	"cmp"
	"reflect"
	"slices"

	"github.com/winegraph/winegraph/kg"
)

// filterOf puts each condition in the filter's own field where that is free, so that a client can
// show it in the controls that it already has.
func filterOf(conditions []condition) kg.WineFilter {
	var f kg.WineFilter
	var excluded []kg.WineFilter
	for _, c := range conditions {
		switch {
		case c.negated && c.facet != facetDescriptor:
			excluded = append(excluded, c.negation().filter())
		case !c.place(&f):
			f.And = append(f.And, c.filter())
		}
	}
	if len(excluded) == 1 {
		f.Not = &excluded[0]
	} else if len(excluded) > 1 {
		f.Not = &kg.WineFilter{Or: excluded}
	}
	return f
}

func (c condition) filter() kg.WineFilter {
	if c.rest != nil && !c.negated {
		return *c.rest
	}
	return filterOf([]condition{c})
}

// place sets the condition's field, and reports whether it was free.
func (c condition) place(f *kg.WineFilter) bool {
	switch {
	case c.rest != nil:
		return false
	case len(c.branches) > 0:
		return setList(&f.Or, mapped(c.branches, filterOf))
	case c.facet == facetOther:
		return true
	case c.facet == facetStyle:
		return setList(&f.Style, kg.Strings[kg.Style](c.names))
	case c.facet == facetDescriptor:
		return c.placeDescriptors(f)
	case c.facet == facetOffer:
		return setPointer(&f.Offer, *c.offer)
	case c.facet == facetNonVintage:
		return setPointer(&f.NonVintage, true)
	case c.facet == facetReady:
		return setPointer(&f.Review, kg.ReviewFilter{ReadyIn: &c.year})
	case c.facet.isNumeric():
		return setPointer(numericField(f, c.facet), c.bounds)
	case c.match != "":
		return setList(&f.Variety, c.names) && setPointer(&f.VarietyMatch, c.match)
	case c.onlyCountries:
		return setList(&f.Country, c.names)
	}
	return setList(nameField(f, c.facet), c.names)
}

func (c condition) placeDescriptors(f *kg.WineFilter) bool {
	if f.Descriptors == nil {
		f.Descriptors = &kg.DescriptorFilter{}
	}
	switch d := f.Descriptors; {
	case c.negated:
		d.None = append(d.None, c.names...)
	case len(c.names) == 1:
		d.All = append(d.All, c.names...)
	default:
		return setList(&d.Any, c.names)
	}
	return true
}

func nameField(f *kg.WineFilter, of facet) *[]string {
	return map[facet]*[]string{
		facetPlace: &f.Region, facetVariety: &f.Variety, facetWinery: &f.Winery, facetNamed: &f.Named, facetTaster: &f.Taster, facetFood: &f.Food,
	}[of]
}

func numericField(f *kg.WineFilter, of facet) **kg.Range {
	if of.isScale() {
		f.Taste = cmp.Or(f.Taste, &kg.TasteFilter{})
		return []**kg.Range{&f.Taste.Sweetness, &f.Taste.Body, &f.Taste.Tannin, &f.Taste.Acidity, &f.Taste.Oak}[of-facetSweetness]
	}
	return map[facet]**kg.Range{facetPrice: &f.Price, facetPoints: &f.Points, facetVintage: &f.Vintage, facetAlcohol: &f.Alcohol}[of]
}

func setList[T any](field *[]T, values []T) bool {
	free := *field == nil
	if free {
		*field = slices.Clone(values)
	}
	return free
}

func setPointer[T any](field **T, value T) bool {
	free := *field == nil
	if free {
		*field = &value
	}
	return free
}

// conditionsOf takes a filter apart, so that filterOf selects the same wines with the parts.
func conditionsOf(filter *kg.WineFilter) []condition {
	if filter == nil {
		return nil
	}
	rest := *filter
	var all []condition
	add := func(c condition) {
		if len(c.names) > 0 {
			all = append(all, c)
		}
	}
	add(named(facetStyle, kg.Strings[string](take(&rest.Style))...))
	add(countries(take(&rest.Country)...))
	match := take(&rest.VarietyMatch)
	for _, f := range []facet{facetPlace, facetVariety, facetWinery, facetNamed, facetTaster, facetFood} {
		c := named(f, take(nameField(&rest, f))...)
		if f == facetVariety && match != nil && *match != kg.Listed {
			c.match = *match
		}
		add(c)
	}
	if d := take(&rest.Descriptors); d != nil {
		for _, name := range d.All {
			add(named(facetDescriptor, name))
		}
		add(named(facetDescriptor, d.Any...))
		for _, name := range d.None {
			add(named(facetDescriptor, name).negation())
		}
	}
	rest.Taste = new(*cmp.Or(rest.Taste, &kg.TasteFilter{}))
	for f := facetPrice; f.isNumeric(); f++ {
		if bounds := take(numericField(&rest, f)); bounds != nil && *bounds != (kg.Range{}) {
			all = append(all, condition{facet: f, bounds: *bounds})
		}
	}
	if rest.Taste = nil; rest.Offer != nil {
		all = append(all, offered(*take(&rest.Offer)))
	}
	if rest.NonVintage != nil && *rest.NonVintage {
		all, rest.NonVintage = append(all, condition{facet: facetNonVintage}), nil
	}
	if r := rest.Review; r != nil && r.ReadyIn != nil && reflect.DeepEqual(*r, kg.ReviewFilter{ReadyIn: r.ReadyIn}) {
		all, rest.Review = append(all, condition{facet: facetReady, year: *r.ReadyIn}), nil
	}
	all = append(all, combinedConditions(take(&rest.And), take(&rest.Or), take(&rest.Not))...)
	if !reflect.ValueOf(rest).IsZero() {
		all = append(all, condition{rest: &rest})
	}
	return all
}

func combinedConditions(and, or []kg.WineFilter, not *kg.WineFilter) []condition {
	var all []condition
	for i := range and {
		all = append(all, conditionsOf(&and[i])...)
	}
	if len(or) > 0 {
		branches := make([][]condition, len(or))
		for i := range or {
			branches[i] = conditionsOf(&or[i])
		}
		all = append(all, either(branches...))
	}
	if not == nil {
		return all
	}
	excluded := [][]condition{conditionsOf(not)}
	if len(excluded[0]) == 1 {
		excluded = excluded[0][0].alternatives()
	}
	for _, together := range excluded {
		if len(together) == 1 {
			all = append(all, together[0].negation())
		} else {
			all = append(all, either(together).negation())
		}
	}
	return all
}

// take empties a field and returns what it held.
func take[T any](field *T) T {
	var empty T
	held := *field
	*field = empty
	return held
}
