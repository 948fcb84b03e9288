package gazetteer

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/winegraph/winegraph/kg"
)

// reader builds a gazetteer from lists, whose entries may refer to later ones.
type reader struct {
	*Gazetteer
	digests []string
	// references are resolved once every name is known.
	references []func() error
}

func newReader() *reader {
	return &reader{Gazetteer: &Gazetteer{
		placesByKey: map[string][]*Place{}, grapesByKey: map[string]*Grape{}, byCode: map[string]*Place{}, byAdjective: map[string]*Place{},
	}}
}

// line is one entry: "Name = Alias = ?Vague alias | key: value, value | flag".
type line struct {
	source string
	number int
	names  Names
	facts  []fact
	// mayExtend lets it add to an entry that an earlier list made.
	mayExtend bool
}

type fact struct {
	key    string
	values []string
}

func (l line) errorf(format string, args ...any) error {
	return kg.Errorf(kg.Invalid, "%s, line %d: %s", l.source, l.number, fmt.Sprintf(format, args...))
}

var styleWords = map[string]kg.Style{
	"red": kg.Red, "white": kg.White, "rose": kg.Rose, "sparkling": kg.Sparkling, "dessert": kg.Dessert, "fortified": kg.Fortified,
}

const maxDepth = 12

// read takes in one list. A heading says what its entries are, and indentation what each belongs to.
func (r *reader) read(source, text string, mayExtend bool) error {
	type level struct {
		indent int
		place  *Place
		grape  *Grape
	}
	var (
		heading = "places"
		open    []level
	)
	for i, raw := range strings.Split(strings.TrimPrefix(text, "\ufeff"), "\n") {
		raw, _, _ = strings.Cut(strings.ReplaceAll(raw, "\t", "    "), "#")
		content := strings.TrimSpace(raw)
		if content == "" {
			continue
		}
		r.digests = append(r.digests, strings.TrimRight(raw, " \r"))
		if content[0] == '[' {
			heading, open = kg.Fold(content), nil
			continue
		}
		l := parseLine(content)
		l.source, l.number, l.mayExtend = source, i+1, mayExtend
		next := level{indent: len(raw) - len(strings.TrimLeft(raw, " "))}
		for len(open) > 0 && open[len(open)-1].indent >= next.indent {
			open = open[:len(open)-1]
		}
		var above level
		if len(open) > 0 {
			above = open[len(open)-1]
		}
		style, ofGrapes := strings.CutSuffix(heading, " grapes")
		var err error
		switch {
		case Key(l.names.Name) == "" || len(content) > kg.MaxTextBytes || len(open) > maxDepth:
			err = l.errorf("an entry needs a name, and may be %d KiB long and %d levels deep", kg.MaxTextBytes>>10, maxDepth)
		case heading == "places":
			next.place, err = r.addPlace(l, above.place)
		case ofGrapes && (styleWords[style] != "" || style == "other"):
			next.grape, err = r.addGrape(l, styleWords[style], above.grape)
		default:
			err = l.errorf("the heading above it must be [places], [other grapes], or a style's, such as [red grapes]")
		}
		if err != nil {
			return err
		}
		open = append(open, next)
	}
	return nil
}

func parseLine(content string) (l line) {
	parts := strings.Split(content, "|")
	for i, spelling := range trimmedParts(parts[0], "=") {
		spelling, isVague := strings.CutPrefix(spelling, "?")
		if isVague {
			l.names.Vague = append(l.names.Vague, spelling)
		}
		if i == 0 {
			l.names.Name = spelling
		} else {
			l.names.Aliases = append(l.names.Aliases, spelling)
		}
	}
	for _, part := range parts[1:] {
		key, values, _ := strings.Cut(part, ":")
		l.facts = append(l.facts, fact{kg.Fold(key), trimmedParts(values, ",")})
	}
	return l
}

func trimmedParts(text, separator string) (parts []string) {
	for part := range strings.SplitSeq(text, separator) {
		if part = strings.TrimSpace(part); part != "" {
			parts = append(parts, part)
		}
	}
	return parts
}

func (n *Names) add(more Names) {
	for _, spelling := range more.Spellings() {
		if spelling != n.Name {
			n.Aliases = appendNew(n.Aliases, spelling)
		}
	}
	n.Vague = appendNew(n.Vague, more.Vague...)
}

func (r *reader) addPlace(l line, parent *Place) (*Place, error) {
	place, err := r.placeOf(l, parent)
	if err != nil {
		return nil, err
	}
	place.add(l.names)
	for _, spelling := range l.names.Spellings() {
		r.placesByKey[Key(spelling)] = appendNew(r.placesByKey[Key(spelling)], place)
	}
	for _, f := range l.facts {
		if err := r.addPlaceFact(l, place, f); err != nil {
			return nil, err
		}
	}
	return place, nil
}

// placeOf finds the place that a line extends, or makes a new one. A country has one place of a name.
func (r *reader) placeOf(l line, parent *Place) (*Place, error) {
	if namesakes := r.PlacesNamed(l.names.Name); l.mayExtend {
		within := slices.DeleteFunc(slices.Clone(namesakes), func(p *Place) bool { return parent != nil && !p.IsIn(parent) })
		if len(within) > 1 && parent == nil && r.CountryNamed(l.names.Name) == nil {
			return nil, l.errorf("several places are called %.80q; indent it under its country", l.names.Name)
		}
		if parent == nil && r.CountryNamed(l.names.Name) != nil {
			return r.CountryNamed(l.names.Name), nil
		}
		if len(within) > 0 {
			return within[0], nil
		}
	}
	for _, other := range r.PlacesNamed(l.names.Name) {
		sameScope := parent == nil && other.Parent == nil || parent != nil && other.Parent != nil && other.Country() == parent.Country()
		if sameScope && Key(other.Name) == Key(l.names.Name) {
			return nil, l.errorf("%.80q is listed already, under %s", l.names.Name, cmp.Or(other.Parent, other).Name)
		}
	}
	place := &Place{Names: Names{Name: l.names.Name}, Parent: parent}
	r.Places = append(r.Places, place)
	return place, nil
}

func (r *reader) addPlaceFact(l line, place *Place, f fact) error {
	mostly, isMostly := strings.CutPrefix(f.key, "mostly ")
	switch style := styleWords[mostly]; {
	case style != "":
		if isMostly {
			place.Mostly = style
		}
		place.Makes = slices.DeleteFunc(place.Makes, func(p Product) bool { return p.Style == style })
		place.Makes = append(place.Makes, Product{Style: style})
		r.refer(l, f.values, func(grapes []*Grape) {
			place.Makes[slices.IndexFunc(place.Makes, func(p Product) bool { return p.Style == style })].Grapes = grapes
		})
	case f.key == "grows":
		r.refer(l, f.values, func(grapes []*Grape) { place.Grows = appendNew(place.Grows, grapes...) })
	case f.key == "in":
		r.references = append(r.references, func() error { return r.addParents(l, place, f.values) })
	case f.key == "grouping":
		place.IsGrouping = true
	case f.key == "adjective":
		for _, adjective := range f.values {
			r.byAdjective[Key(adjective)] = place
		}
	case f.key == "code" && len(f.values) == 1:
		place.Code = f.values[0]
		code := place.Code
		if place.Parent != nil {
			code = place.Country().Code + "-" + code
		}
		r.byCode[code] = place
	default:
		return l.errorf("%.40q is none of in, grows, grouping, adjective, code, a style such as red, or mostly and a style", f.key)
	}
	return nil
}

// addParents prefers the place that has just that name, in the same country.
func (r *reader) addParents(l line, place *Place, names []string) error {
	for _, name := range names {
		wider, _ := bestOf(r.PlacesNamed(name), name, nil)
		for _, namesake := range r.PlacesNamed(name) {
			if namesake.Country() == place.Country() && (wider == nil || Key(namesake.Name) == Key(name)) {
				wider = namesake
			}
		}
		if wider == nil && len(r.PlacesNamed(name)) == 1 {
			wider = r.PlacesNamed(name)[0]
		}
		switch {
		case wider == nil:
			return l.errorf("there is no one place called %.80q", name)
		case wider.IsIn(place):
			return l.errorf("%s lies within %s, and so cannot contain it", wider.Name, place.Name)
		case wider != place.Parent:
			place.AlsoIn = appendNew(place.AlsoIn, wider)
		}
	}
	return nil
}

// refer hands over the grapes of some names, once all are known.
func (r *reader) refer(l line, names []string, use func([]*Grape)) {
	r.references = append(r.references, func() error {
		var grapes []*Grape
		for _, name := range names {
			if r.GrapeNamed(name) == nil {
				return l.errorf("there is no grape called %.80q; list it under a heading such as [red grapes]", name)
			}
			grapes = appendNew(grapes, r.GrapeNamed(name))
		}
		use(grapes)
		return nil
	})
}

func (r *reader) addGrape(l line, style kg.Style, parent *Grape) (*Grape, error) {
	grape := r.GrapeNamed(l.names.Name)
	if grape == nil || !l.mayExtend {
		grape = &Grape{Names: Names{Name: l.names.Name}, Style: style, Parent: parent}
		r.Grapes = append(r.Grapes, grape)
	}
	grape.add(l.names)
	for _, spelling := range l.names.Spellings() {
		if other := r.GrapeNamed(spelling); other != nil && other != grape {
			return nil, l.errorf("%.80q is a name of %s already", spelling, other.Name)
		}
		r.grapesByKey[Key(spelling)] = grape
	}
	for _, f := range l.facts {
		if f.key != "blend" {
			return nil, l.errorf("a grape takes only blend, not %.40q", f.key)
		}
		grape.IsBlend = true
		r.refer(l, f.values, func(grapes []*Grape) { grape.BlendOf = appendNew(grape.BlendOf, grapes...) })
	}
	return grape, nil
}

func (r *reader) finish() (*Gazetteer, error) {
	var faults []error
	for _, resolve := range r.references {
		if err := resolve(); err != nil && len(faults) < maxFaultsShown {
			faults = append(faults, err)
		}
	}
	if len(faults) > 0 {
		return nil, kg.Errorf(kg.Invalid, "%v", errors.Join(faults...))
	}
	for _, place := range r.Places {
		place.inherit()
	}
	r.Version = kg.Digest(r.digests...)
	return r.Gazetteer, nil
}

const maxFaultsShown = 100

// inherit gives a place with no styles of its own those of its parent, and a style with no grapes
// those that it has further up. Parents come first in the lists.
func (p *Place) inherit() {
	if p.Parent != nil && len(p.Makes) == 0 && len(p.Grows) == 0 {
		p.Makes, p.Mostly = p.Parent.Makes, p.Parent.Mostly
		return
	}
	for i := range p.Makes {
		for wider := p.Parent; wider != nil && p.Makes[i].Grapes == nil; wider = wider.Parent {
			p.Makes[i].Grapes = wider.GrapesOf(p.Makes[i].Style)
		}
	}
	if len(p.Makes) == 1 {
		p.Mostly = p.Makes[0].Style
	}
}
