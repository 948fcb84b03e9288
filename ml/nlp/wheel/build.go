package wheel

import (
	"slices"
	"strings"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/ml/nlp/text"
)

// matcherRevision goes up when the same wheel would tag a note differently, so graphs re-tag.
const matcherRevision = "3"

const maxKindDepth = 16

// draft is a wheel as it is being read, with everything still known by name.
type draft struct {
	entries []*entry
	byName  map[string]int
	ignored []string
}

type entry struct {
	name, sense, gloss string
	terms, kindOf      []string
	shelves            []shelf
}

// shelf is a subcategory within its category.
type shelf struct{ category, subcategory string }

func newDraft() *draft { return &draft{byName: map[string]int{}} }

// entry finds or starts the descriptor of that name.
func (d *draft) entry(name string) *entry {
	key := kg.Fold(name)
	if _, known := d.byName[key]; !known {
		d.byName[key] = len(d.entries)
		d.entries = append(d.entries, &entry{name: tidy(name)})
	}
	return d.entries[d.byName[key]]
}

func (d *draft) kindsOf(name string) []string {
	if i, known := d.byName[kg.Fold(name)]; known {
		return d.entries[i].kindOf
	}
	return nil
}

func tidy(phrase string) string { return strings.ToLower(strings.Join(strings.Fields(phrase), " ")) }

// distinct drops repeats and keeps the order.
func distinct[T comparable](values []T) []T {
	seen := make(map[T]bool, len(values))
	return slices.DeleteFunc(values, func(value T) bool {
		repeated := seen[value]
		seen[value] = true
		return repeated
	})
}

// build numbers everything in the order of the descriptors, so a wheel reads back as it was written.
func (d *draft) build() (*Wheel, error) {
	words := lexicon{}
	w := &Wheel{Ignored: distinct(d.ignored), byName: d.byName, terms: newPhrases(words), menu: newMenu(words)}
	rings := rings{wheel: w, categories: map[string]int{}, subcategories: map[shelf]int{}}
	for _, e := range d.entries {
		descriptor := Descriptor{Name: e.name, Sense: e.sense, Gloss: e.gloss, Terms: distinct(e.terms)}
		for _, place := range e.shelves {
			descriptor.Subcategories = append(descriptor.Subcategories, rings.number(place))
		}
		for _, name := range e.kindOf {
			parent, known := d.byName[kg.Fold(name)]
			if !known {
				return nil, kg.Errorf(kg.Invalid, "%.60q is a kind of %.60q, which is not in the wheel", e.name, name)
			}
			descriptor.KindOf = append(descriptor.KindOf, parent)
		}
		descriptor.Subcategories, descriptor.KindOf = distinct(descriptor.Subcategories), distinct(descriptor.KindOf)
		w.Descriptors = append(w.Descriptors, descriptor)
	}
	if err := w.checkKinds(); err != nil {
		return nil, err
	}
	w.indexTerms()
	var written strings.Builder
	if err := w.Write(&written); err != nil {
		return nil, err
	}
	w.version = kg.Digest(matcherRevision, foodList, written.String())
	return w, nil
}

// rings numbers categories and subcategories as they first appear.
type rings struct {
	wheel         *Wheel
	categories    map[string]int
	subcategories map[shelf]int
}

func (r rings) number(place shelf) int {
	key := shelf{kg.Fold(place.category), kg.Fold(place.subcategory)}
	if _, known := r.categories[key.category]; !known {
		r.categories[key.category] = len(r.wheel.Categories)
		r.wheel.Categories = append(r.wheel.Categories, Category{Name: place.category})
	}
	if _, known := r.subcategories[key]; !known {
		r.subcategories[key] = len(r.wheel.Subcategories)
		r.wheel.Subcategories = append(r.wheel.Subcategories, Subcategory{place.subcategory, r.categories[key.category]})
	}
	return r.subcategories[key]
}

// checkKinds refuses a cycle, and a chain of kinds too deep to be meant.
func (w *Wheel) checkKinds() error {
	depths := make([]int, len(w.Descriptors))
	for deepened := true; deepened; {
		deepened = false
		for i, descriptor := range w.Descriptors {
			for _, parent := range descriptor.KindOf {
				if depths[i] <= depths[parent] {
					depths[i], deepened = depths[parent]+1, true
				}
			}
			if depths[i] > maxKindDepth {
				return kg.Errorf(kg.Invalid, "the kinds above %.60q form a circle, or a chain of over %d", descriptor.Name, maxKindDepth)
			}
		}
	}
	return nil
}

// indexTerms adds phrases in order of precedence, since the first to claim a spelling keeps it.
func (w *Wheel) indexTerms() {
	for i, descriptor := range w.Descriptors {
		if slices.Contains(descriptor.Terms, descriptor.Name) {
			w.terms.add(descriptor.Name, i)
		}
	}
	for _, add := range []func(string, int){w.terms.add, w.terms.addClosed} {
		for i, descriptor := range w.Descriptors {
			for _, term := range descriptor.Terms {
				add(term, i)
			}
		}
	}
	for _, phrase := range w.Ignored {
		w.terms.add(phrase, ignored)
	}
}

// deriveKinds makes a descriptor a kind of those that its name ends or starts with, as whole
// words and within one category. So black cherry and cherry pie are cherry, while pineapple is
// no apple, bell pepper no pepper and orange blossom no orange.
func (d *draft) deriveKinds() {
	stems := make([][]string, len(d.entries))
	byStem := map[string]*entry{}
	for i, e := range d.entries {
		for _, word := range text.Words(e.name) {
			stems[i] = append(stems[i], string(text.Singular([]byte(word))))
		}
		if stem := strings.Join(stems[i], " "); byStem[stem] == nil {
			byStem[stem] = e
		}
	}
	for i, e := range d.entries {
		words := stems[i]
		adopt := func(part []string) bool {
			parent := byStem[strings.Join(part, " ")]
			// Oak is oak wherever a wheel files it: "spicy oak" may stand among the spices.
			if parent == nil || !e.sharesCategory(parent) && parent.name != "oak" {
				return false
			}
			e.kindOf = append(e.kindOf, parent.name)
			return true
		}
		for cut := 1; cut < len(words) && !adopt(words[cut:]); cut++ {
			continue
		}
		for cut := len(words) - 1; cut > 0 && !adopt(words[:cut]); cut-- {
			continue
		}
	}
}

func (e *entry) sharesCategory(other *entry) bool {
	return slices.ContainsFunc(e.shelves, func(mine shelf) bool {
		return slices.ContainsFunc(other.shelves, func(theirs shelf) bool {
			return strings.EqualFold(mine.category, theirs.category)
		})
	})
}
