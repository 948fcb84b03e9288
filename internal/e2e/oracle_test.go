package e2e_test

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"strings"

	"github.com/winegraph/winegraph/internal/testkit/apptest"
)

// oracle makes up filters, each together with the plain Cypher predicate that means the same.
// Values go in as parameters, so Neo4j plans each shape once.
type oracle struct {
	*rand.Rand
	names  map[string][]string
	params map[string]any
	// shelf is the predicate on an offer that the filter at hand asks for, or nil.
	shelf func(offer string) string
}

func newOracle(g *apptest.Graph, seed uint64) *oracle {
	o := &oracle{Rand: rand.New(rand.NewPCG(seed, 0)), names: map[string][]string{}}
	// A name is listed once for each use, so common ones are drawn often and few answers are empty.
	for kind, match := range map[string]string{
		"region":  `(:Wine)-[:FROM_REGION]->()-[:WITHIN*0..]->(n)`,
		"country": `(:Wine)-[:FROM_REGION]->()-[:WITHIN*0..]->(n {level: 'COUNTRY'})`,
		"variety": `(:Wine)-[:OF_VARIETY]->()-[:CLONE_OF|BLEND_OF*0..]->(n)`,
		"winery":  `(:Wine)-[:MADE_BY]->(n)`, "taster": `(n)-[:WROTE]->()`, "seller": `(n:Seller)`,
		"wheel": `(:Review)-[:MENTIONS]->()-[:KIND_OF|IN_SUBCATEGORY|IN_CATEGORY*0..]->(n)`,
	} {
		for _, row := range g.Cypher(`MATCH `+match+` RETURN n.name ORDER BY n.name`, nil) {
			o.names[kind] = append(o.names[kind], row[0].(string))
		}
	}
	return o
}

func (o *oracle) param(value any) string {
	name := fmt.Sprint("p", len(o.params))
	o.params[name] = value
	return "$" + name
}

// some draws names, in a letter case of its own for the filter.
func (o *oracle) some(kind string) (typed []string, param string) {
	var lower []string
	for range 1 + o.IntN(3) {
		name := o.names[kind][o.IntN(len(o.names[kind]))]
		typed, lower = append(typed, []string{name, strings.ToUpper(name)}[o.IntN(2)]), append(lower, strings.ToLower(name))
	}
	return typed, o.param(lower)
}

func (o *oracle) named(field, kind, pattern string) (vars, string) {
	typed, param := o.some(kind)
	return vars{field: typed}, fmt.Sprintf(`EXISTS { MATCH %s WHERE any(name IN [n.name] + coalesce(n.aliases, []) WHERE toLower(name) IN %s) }`, pattern, param)
}

// grapesOf is, for each VarietyMatch, the pattern from the wine w to the grapes n that it counts for.
func grapesOf(w string) map[string]string {
	return map[string]string{
		"ALONE":     fmt.Sprintf("(%s WHERE COUNT { (%[1]s)-[:OF_VARIETY]->() } = 1)-[:OF_VARIETY]->()-[:CLONE_OF*0..]->(n)", w),
		"LISTED":    fmt.Sprintf("(%s)-[:OF_VARIETY]->()-[:CLONE_OF*0..]->(n)", w),
		"IN_BLENDS": fmt.Sprintf("(%s)-[:OF_VARIETY]->()-[:CLONE_OF|BLEND_OF*0..]->(n)", w),
	}
}

func (o *oracle) variety(w string) (vars, string) {
	match := []string{"", "ALONE", "LISTED", "IN_BLENDS"}[o.IntN(4)]
	filter, where := o.named("variety", "variety", grapesOf(w)[cmp.Or(match, "LISTED")])
	if match != "" {
		filter["varietyMatch"] = match
	}
	return filter, where
}

func (o *oracle) stated(w string) (vars, string) {
	all := []string{"WINERY", "DESIGNATION", "VINTAGE", "VARIETIES", "COUNTRY", "REGION", "STYLE", "ALCOHOL"}
	fields := []string{all[o.IntN(len(all))], all[o.IntN(len(all))]}
	return vars{"stated": fields}, fmt.Sprintf(`none(entry IN coalesce(%s.origins, [])
		WHERE split(entry, '=')[0] IN %s AND split(entry, '=')[1] <> 'CURATED')`, w, o.param(fields))
}

func (o *oracle) compared(field, property string, low, high int) (vars, string) {
	if o.IntN(6) == 0 {
		isNull := o.IntN(2) == 0
		return vars{field: vars{"isNull": isNull}}, fmt.Sprintf(`(%s IS NULL) = %s`, property, o.param(isNull))
	}
	operator := [][2]string{{"eq", "="}, {"gt", ">"}, {"gte", ">="}, {"lt", "<"}, {"lte", "<="}}[o.IntN(5)]
	value := low + o.IntN(high-low)
	return vars{field: vars{operator[0]: value}}, fmt.Sprintf(`coalesce(%s %s %s, false)`, property, operator[1], o.param(value))
}

func (o *oracle) descriptors(texts string) (vars, string) {
	typed, param := o.some("wheel")
	quantifier := []string{"all", "any", "none"}[o.IntN(3)]
	return vars{"descriptors": vars{quantifier: typed}}, fmt.Sprintf(`%s(name IN %s WHERE EXISTS {
		MATCH %s-[:MENTIONS|DESCRIBED_AS]->()-[:KIND_OF|IN_SUBCATEGORY|IN_CATEGORY*0..]->(n) WHERE toLower(n.name) = name })`, quantifier, param, texts)
}

func (o *oracle) combined(depth int, part func(int) (vars, string)) (vars, string) {
	a, whereA := part(depth - 1)
	if o.IntN(3) == 0 {
		return vars{"not": a}, "NOT (" + whereA + ")"
	}
	b, whereB := part(depth - 1)
	operator := []string{"and", "or"}[o.IntN(2)]
	return vars{operator: []vars{a, b}}, fmt.Sprintf("((%s) %s (%s))", whereA, operator, whereB)
}

// wine is a filter, and its predicate on the variable w.
func (o *oracle) wine(w string, depth int) (vars, string) {
	if depth > 0 && o.IntN(3) > 0 {
		return o.combined(depth, func(depth int) (vars, string) { return o.wine(w, depth) })
	}
	switch o.IntN(16) {
	case 0:
		return o.named("region", "region", "("+w+")-[:FROM_REGION]->()-[:WITHIN*0..]->(n)")
	case 1:
		return o.named("country", "country", "("+w+")-[:FROM_REGION]->()-[:WITHIN*0..]->(n {level: 'COUNTRY'})")
	case 2, 10:
		return o.variety(w)
	case 11, 12:
		return o.stated(w)
	case 3:
		return o.named("winery", "winery", "("+w+")-[:MADE_BY]->(n)")
	case 4:
		return o.named("taster", "taster", "("+w+")<-[:REVIEWS]-()<-[:WROTE]-(n)")
	case 5:
		return o.compared("points", w+".points", 84, 95)
	case 6:
		return o.compared("price", o.priceOf(w), 10, 60)
	case 13:
		filter, holds := o.offer()
		return vars{"not": vars{"offer": filter}}, "NOT " + isOffered(w, holds)
	case 7:
		return o.compared("vintage", w+".vintage", 2014, 2024)
	case 8:
		style := []string{"RED", "WHITE", "SPARKLING"}[o.IntN(3)]
		return vars{"style": style}, fmt.Sprintf("coalesce(%s.style = %s, false)", w, o.param(style))
	case 9:
		filter, where := o.review(w+"r", depth-1)
		return vars{"review": filter}, fmt.Sprintf("EXISTS { MATCH (%s)<-[:REVIEWS]-(%[1]sr) WHERE %s }", w, where)
	default:
		return o.descriptors(textsOf(w))
	}
}

// textsOf is the pattern from the wine w to its reviews, and the offers that are not withdrawn.
func textsOf(w string) string {
	return fmt.Sprintf("(%s)<-[:REVIEWS|OFFERS]-(text WHERE NOT coalesce(text.withdrawn, false))", w)
}

// offer is a filter, and its predicate on any variable.
func (o *oracle) offer() (vars, func(string) string) {
	const x = "<offer>"
	filter, where, withdrawn := vars{}, "", false
	switch o.IntN(9) {
	case 0, 1, 2:
		filter, where = o.named("seller", "seller", "("+x+")<-[:SELLS]-(n)")
	case 3, 4:
		filter["inStock"] = o.IntN(3) > 0
		where = "coalesce(" + x + ".inStock, false) = " + o.param(filter["inStock"])
	case 5, 6:
		filter, where = o.compared("price", shelfPrice(x), 10, 60)
	case 7:
		filter["tags"], where = "SALE", "'sale' IN coalesce("+x+".tags, [])"
	default:
		filter["withdrawn"], where, withdrawn = true, "true", true
	}
	where += " AND coalesce(" + x + ".withdrawn, false) = " + o.param(withdrawn)
	return filter, func(offer string) string { return strings.ReplaceAll(where, x, offer) }
}

func shelfPrice(offer string) string {
	return fmt.Sprintf("coalesce(%s.convertedPrice, %[1]s.price)", offer)
}

func isOffered(w string, holds func(string) string) string {
	return fmt.Sprintf("EXISTS { MATCH (%s)<-[:OFFERS]-(%[1]so) WHERE %s }", w, holds(w+"o"))
}

// offered is a filter of wines that ANDs conditions on offers with any other. It sets the shelf.
func (o *oracle) offered(w string, depth int) (vars, string) {
	a, holdsA := o.offer()
	b, holdsB := o.offer()
	c, holdsC := o.offer()
	filter, more := vars{"offer": a}, []vars{}
	switch o.shelf = holdsA; o.IntN(3) {
	case 0:
		more = append(more, vars{"and": vars{"offer": b}})
		o.shelf = func(x string) string { return holdsA(x) + " AND " + holdsB(x) }
	case 1:
		filter["or"] = []vars{{"offer": b}, {"offer": c}}
		o.shelf = func(x string) string { return fmt.Sprintf("%s AND (%s OR %s)", holdsA(x), holdsB(x), holdsC(x)) }
	}
	rest, where := o.compared("price", o.priceOf(w), 10, 60)
	if o.IntN(3) > 0 {
		rest, where = o.wine(w, depth-1)
	}
	filter["and"] = append(more, rest)
	return filter, isOffered(w, o.shelf) + " AND " + where
}

func (o *oracle) priceOf(w string) string {
	if o.shelf == nil {
		return w + ".price"
	}
	return fmt.Sprintf("head(COLLECT { MATCH (%s)<-[:OFFERS]-(%[1]sp) WHERE %s RETURN min(%s) })", w, o.shelf(w+"p"), shelfPrice(w+"p"))
}

// review is a filter, and its predicate on the variable r.
func (o *oracle) review(r string, depth int) (vars, string) {
	if depth > 0 && o.IntN(3) > 0 {
		return o.combined(depth, func(depth int) (vars, string) { return o.review(r, depth) })
	}
	switch o.IntN(7) {
	case 0:
		return o.named("taster", "taster", "("+r+")<-[:WROTE]-(n)")
	case 1:
		return o.compared("points", r+".points", 84, 95)
	case 2:
		return o.compared("price", trustedPrice(r), 10, 60)
	case 3:
		return o.compared("drinkUntil", r+".drinkUntil", 2024, 2035)
	case 4:
		value := 85 + o.IntN(8)
		return vars{"prediction": vars{"task": "POINTS", "value": vars{"gte": value}}},
			fmt.Sprintf("EXISTS { MATCH (%s)<-[:ABOUT]-(p {task: 'POINTS'}) WHERE p.value >= %s }", r, o.param(value))
	case 5:
		filter, where := o.wine(r+"w", depth-1)
		return vars{"wine": filter}, fmt.Sprintf("EXISTS { MATCH (%s)-[:REVIEWS]->(%[1]sw) WHERE %s }", r, where)
	default:
		return o.descriptors("(" + r + ")")
	}
}

// trustedPrice is the price of the wine or review x, unless it is suspect.
func trustedPrice(x string) string {
	return fmt.Sprintf("CASE WHEN %s.priceSuspect THEN null ELSE %[1]s.price END", x)
}
