package identity

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/facts"
)

type change = func(*kg.Record)

// planned imports one record for each change into an empty graph.
func planned(changes ...change) *Plan {
	p := newPlanner(facts.BuiltIn(), "import_1")
	for _, apply := range changes {
		record := &kg.Record{WineFacts: kg.WineFacts{Title: "Reserve 2015"}}
		apply(record)
		entry := NewEntry(facts.BuiltIn(), record, Tags{})
		p.Add(&entry)
	}
	return &p.Plan
}

func TestFewWordsDoNotMakeTwoTastingsOne(t *testing.T) {
	const long = "Plum and fig over firm tannins, with a long and smoky finish."
	for name, differences := range map[string][2]change{
		"winery": {func(r *kg.Record) { r.Winery = "Elm" }, func(r *kg.Record) { r.Winery = "Oak" }},
		"colour": {func(r *kg.Record) { r.Style = kg.Red }, func(r *kg.Record) { r.Style = kg.White }},
		"date":   {func(r *kg.Record) { r.Date = new(kg.NewDate(2018, 1, 1)) }, func(r *kg.Record) { r.Date = new(kg.NewDate(2021, 1, 1)) }},
	} {
		for text, want := range map[string]int{"": 2, "Lovely.": 2, long: 1} {
			saying := func(apply change) change {
				return func(r *kg.Record) { r.Text, r.Points = text, new(90); apply(r) }
			}
			first, second := saying(differences[0]), saying(differences[1])
			assert.Len(t, kg.ByNodeID(planned(first, second, second, first).Reviews.Added), want, "%s, %q", name, text)
		}
	}
}

func TestAnotherScoreIsAnotherReview(t *testing.T) {
	scoring := func(score, scale float64) change {
		return func(r *kg.Record) { r.Text, r.Score, r.Scale = "Lovely.", &score, &scale }
	}
	assert.Len(t, planned(scoring(4, 5), scoring(5, 5), scoring(4, 5)).Reviews.Added, 2)
	assert.Len(t, planned(scoring(4, 5), scoring(16, 20)).Reviews.Added, 1)
}

func TestADeletionSparesItsNamesake(t *testing.T) {
	p := newPlanner(facts.BuiltIn(), "import_1")
	add := func(winery string) Outcome {
		entry := NewEntry(facts.BuiltIn(), &kg.Record{WineFacts: kg.WineFacts{Title: "Reserve"}, ReviewFacts: kg.ReviewFacts{Points: new(90)}, Winery: winery}, Tags{})
		p.Add(&entry)
		return p.Outcomes[len(p.Outcomes)-1]
	}
	deleted, kept := add("Elm"), add("Oak")
	fingerprint := p.Reviews.Added[0].Fingerprint
	p.reviews[fingerprint], p.retired[fingerprint] = p.Reviews.Added[1:], []*kg.Review{{Identity: kg.Identity{ID: deleted.ReviewID}}}
	p.importID = "import_2"
	assert.Equal(t, Outcome{Status: Retired, ReviewID: deleted.ReviewID}, add("Elm"))
	assert.Equal(t, Outcome{Status: Present, ReviewID: kept.ReviewID}, add("Oak"))
}

func TestABlendsNameAgreesWithItsGrapes(t *testing.T) {
	of := func(text string, varieties ...string) change {
		return func(r *kg.Record) { r.Title, r.Text, r.Varieties = "Château Essai 2015 (Graves)", text, varieties }
	}
	white := of("Lime.", "Bordeaux-style White Blend")
	assert.Len(t, planned(white, of("Fig.", "Sauvignon Blanc", "Sémillon")).Wines.Added, 1)
	assert.Len(t, planned(white, of("Fig.", "Merlot")).Wines.Added, 2)
}
