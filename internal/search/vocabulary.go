package search

import (
	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/index"
	"github.com/winegraph/winegraph/ml/nlp/ask"
)

// vocabulary shows the parser the names in one snapshot.
type vocabulary struct{ snapshot *index.Snapshot }

func (v vocabulary) Find(kind kg.Kind, phrase string) []ask.Name {
	return v.names(v.snapshot.Resolve(kind, phrase))
}

func (v vocabulary) Containing(kind kg.Kind, phrase string) []ask.Name {
	return v.names(v.snapshot.TermsContaining(kind, phrase))
}

func (v vocabulary) names(terms []*kg.Term) []ask.Name {
	names := make([]ask.Name, len(terms))
	for i, term := range terms {
		names[i] = ask.Name{Name: term.Name, Level: term.Level, InGazetteer: term.InGazetteer}
		if term.Kind == kg.KindRegion || term.Kind == kg.KindVariety || term.Kind == kg.KindWinery {
			names[i].Wines = v.snapshot.Linked(term.ID, kg.KindWine).Count()
		}
		for _, wider := range v.snapshot.Above(term.ID) {
			names[i].Within = append(names[i].Within, wider.Name)
		}
	}
	return names
}

// IsOrdinary allows for notes that name the winery, as about one in four does.
func (v vocabulary) IsOrdinary(word string) bool {
	inNames, inNotes := v.snapshot.Usage(word)
	return inNotes > 2*inNames
}

// Mend leaves alone a word that the graph has more than a few times: it is no typo.
func (v vocabulary) Mend(word string) []string {
	const rare, mostCures = 3, 5
	if inNames, inNotes := v.snapshot.Usage(word); inNames+inNotes > rare {
		return nil
	}
	cures := v.snapshot.Cures(word)
	return cures[:min(len(cures), mostCures)]
}
