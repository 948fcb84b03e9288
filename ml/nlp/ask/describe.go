package ask

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/winegraph/winegraph/kg"
)

// String words a condition for the asker, as in "price under $30" or "not from France". The sign of
// the graph's currency is ¤ until the plan is filled in.
func (c condition) String() string {
	if c.negated && c.facet == facetDescriptor {
		return "no mention of " + strings.Join(c.names, " or ")
	}
	if c.negated {
		return "not " + c.negation().String()
	}
	if c.facet != facetAlcohol && c.demand() != "" {
		return c.demand()
	}
	names := strings.Join(c.names, " or ")
	switch c.facet {
	case facetStyle:
		return strings.ReplaceAll(strings.ToLower(names), "rose", "rosé")
	case facetPlace:
		return "from " + names
	case facetWinery:
		return "made by " + names
	case facetNamed:
		return "named " + names
	case facetOffer:
		return "the given offers"
	case facetSweetness, facetBody, facetTannin, facetAcidity, facetOak:
		return c.facet.String() + " " + describeBounds(c.bounds, "%s", "under", "over", "or less", "or more")
	case facetTaster:
		return "reviewed by " + names
	case facetFood:
		return "recommended with " + names
	case facetVariety:
		return names + map[kg.VarietyMatch]string{kg.Alone: " alone", kg.InBlends: " in blends too"}[c.match]
	case facetDescriptor:
		return names
	case facetPrice:
		return "price " + describeBounds(c.bounds, "¤%s", "under", "over", "or less", "or more")
	case facetPoints:
		return "points " + describeBounds(c.bounds, "%s", "under", "over", "or less", "or more")
	case facetAlcohol:
		return "alcohol " + describeBounds(c.bounds, "%s%%", "under", "over", "or less", "or more")
	case facetVintage:
		return "vintage " + describeBounds(c.bounds, "%s", "before", "after", "or older", "or newer")
	case facetNonVintage:
		return "non-vintage"
	case facetReady:
		return fmt.Sprintf("ready to drink in %d", c.year)
	}
	if c.rest != nil && len(c.rest.ID) > 0 {
		return "among the wines found before"
	}
	if c.rest != nil {
		return "the rest of the given filter"
	}
	if c.subject() == facetFood && len(c.branches) > 1 {
		return "to go with " + strings.Join(c.branches[0][0].names, " or ")
	}
	return describeBranches(c.branches)
}

// explain adds the asker's own words, where the graph has another name for the thing.
func (c condition) explain() string {
	isInName := c.facet == facetWinery || c.facet == facetNamed
	if isPlain := len(c.names) == 0 && !c.vague && !c.facet.isScale() && c.demand() == ""; isPlain || isInName {
		return c.String()
	}
	return c.withTyped(c.String())
}

// withTyped adds the asker's own words, where they differ.
func (c condition) withTyped(described string) string {
	if strings.Contains(kg.Fold(described), kg.Fold(c.typed)) {
		return described
	}
	return described + " (“" + c.typed + "”)"
}

func describeBranches(branches [][]condition) string {
	described := make([]string, len(branches))
	for i, branch := range branches {
		parts := make([]string, len(branch))
		for j, part := range branch {
			parts[j] = part.String()
		}
		if described[i] = strings.Join(parts, ", "); len(branch) != 1 {
			described[i] = "(" + described[i] + ")"
		}
	}
	return strings.Join(described, " or ")
}

func describeBounds(r kg.Range, unit, below, above, orLess, orMore string) string {
	format := func(value *float64) string { return fmt.Sprintf(unit, strconv.FormatFloat(*value, 'f', -1, 64)) }
	var parts []string
	if r.Gte != nil && r.Lte != nil {
		parts, r.Gte, r.Lte = append(parts, format(r.Gte)+" to "+format(r.Lte)), nil, nil
	}
	for _, bound := range []struct {
		before string
		value  *float64
		after  string
	}{{"", r.Eq, ""}, {above, r.Gt, ""}, {"", r.Gte, orMore}, {below, r.Lt, ""}, {"", r.Lte, orLess}} {
		if bound.value != nil {
			parts = append(parts, strings.TrimSpace(bound.before+" "+format(bound.value)+" "+bound.after))
		}
	}
	if r.IsNull != nil {
		parts = append(parts, map[bool]string{true: "unknown", false: "known"}[*r.IsNull])
	}
	return strings.Join(parts, " and ")
}

func describeOrder(order kg.WineOrder) string {
	firsts := map[kg.OrderField][2]string{
		kg.ByPoints:  {"lowest points", "highest points"},
		kg.ByPrice:   {"cheapest", "most expensive"},
		kg.ByVintage: {"oldest", "newest"},
		kg.ByValue:   {"worst value", "best value"},
	}[order.Field]
	if scale := strings.ToLower(string(order.Field)); firsts[0] == "" {
		firsts = [2]string{"least " + scale, "most " + scale}
	}
	if order.Direction == kg.Ascending {
		return firsts[0] + " first"
	}
	return firsts[1] + " first"
}
