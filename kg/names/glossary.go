package names

import (
	_ "embed"
	"iter"
	"strings"
	"sync"

	"github.com/winegraph/winegraph/kg"
)

var (
	//go:embed varieties.txt
	varietyList string
	//go:embed places.txt
	placeList string
	//go:embed publications.txt
	publicationList string

	varieties    = sync.OnceValue(readVarieties)
	places       = sync.OnceValue(readPlaces)
	publications = sync.OnceValue(readPublications)
)

// entry is one thing under all its names.
type entry struct {
	key string
	// spellings starts with the canonical one.
	spellings []string
	// parent is the grape that a clone belongs to, or the place that a place lies in.
	parent *entry

	style kg.Style
	// generic marks a variety such as Red Blend, which names no grape.
	generic bool

	level kg.Level
}

func (e *entry) name() string { return e.spellings[0] }

// glossary holds the entries of one kind. It never changes once read.
type glossary struct {
	kind    kg.Kind
	entries []*entry
	// byKey also holds each spelling as it is written, which spares folding it.
	byKey map[string]*entry
	// Countries have demonyms and ISO codes. A state's postal code follows its country's name.
	byDemonym, byCode map[string]*entry
}

func glossaryOf(kind kg.Kind) glossary {
	switch kind {
	case kg.KindVariety:
		return varieties()
	case kg.KindRegion:
		return places()
	case kg.KindPublication:
		return publications()
	}
	return glossary{}
}

// add enters a thing from its spellings, written "Syrah = Shiraz = Syrah/Shiraz".
func (g *glossary) add(spellings string) *entry {
	added := &entry{spellings: strings.Split(spellings, " = ")}
	added.key = fold(g.kind, added.name())
	for _, spelling := range added.spellings {
		g.byKey[spelling], g.byKey[fold(g.kind, spelling)] = added, added
	}
	g.entries = append(g.entries, added)
	return added
}

func readVarieties() glossary {
	g := glossary{kind: kg.KindVariety, byKey: map[string]*entry{}}
	for style, item := range items(varietyList) {
		item, generic := strings.CutPrefix(item, "*")
		spellings, parent, _ := strings.Cut(item, " < ")
		variety := g.add(spellings)
		variety.style, variety.generic = kg.Style(style), generic
		variety.parent = g.byKey[fold(g.kind, parent)]
	}
	return g
}

func readPlaces() glossary {
	g := glossary{
		kind: kg.KindRegion, byKey: map[string]*entry{},
		byDemonym: map[string]*entry{}, byCode: map[string]*entry{},
	}
	for within, item := range items(placeList) {
		if within == "" {
			facts := strings.Split(item, " | ")
			country := g.add(facts[0])
			country.level = kg.Country
			g.byCode[facts[1]] = country
			for demonym := range strings.SplitSeq(facts[2], " = ") {
				g.byDemonym[kg.Fold(demonym)] = country
			}
			continue
		}
		spellings, code, coded := strings.Cut(item, " | ")
		place := g.add(spellings)
		if coded {
			g.byCode[within+" "+code] = place
		}
		place.parent, place.level = g.byKey[fold(g.kind, within)], kg.Area
		if place.parent.level == kg.Country {
			place.level = kg.Province
		}
	}
	return g
}

func readPublications() glossary {
	g := glossary{kind: kg.KindPublication, byKey: map[string]*entry{}}
	for _, item := range items(publicationList) {
		g.add(item)
	}
	return g
}

// items yields each item of a list with the [heading] above it. Lines and semicolons part items.
func items(list string) iter.Seq2[string, string] {
	return func(yield func(heading, item string) bool) {
		heading := ""
		for line := range strings.Lines(list) {
			line = strings.TrimSpace(line)
			switch {
			case line == "" || line[0] == '#':
			case line[0] == '[':
				heading = strings.Trim(line, "[]")
			default:
				for item := range strings.SplitSeq(line, "; ") {
					if !yield(heading, item) {
						return
					}
				}
			}
		}
	}
}
