package senses

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/ml/eval/table"
)

// ResultsTable shows what Test or CrossValidate measured.
func ResultsTable(title string, results [Count]Result) table.Table {
	t := table.New(title, "Sense", "Sentences", "Features", "Precision", "Recall", "F1", "Accuracy", "Calibration error")
	for sense := range Count {
		r := &results[sense]
		t.Add(sense.String(), r.TruePositive+r.FalseNegative, r.TopN, table.Fixed(r.Precision(), 3), table.Fixed(r.Recall(), 3),
			table.Fixed(r.F1(), 3), table.Fixed(r.Accuracy(), 3), table.Fixed(r.CalibrationError(), 3))
	}
	return t
}

// PaperTables repeats the paper's tables 1 and 2 on labelled sentences.
func PaperTables(ctx context.Context, sentences []Sentence) ([]table.Table, error) {
	model, err := Train(ctx, sentences, Options{WordsOnly: true, TopN: AllFeatures})
	if err != nil {
		return nil, err
	}
	var results [3][Count]Result
	for i, options := range []Options{{WordsOnly: true, TopN: AllFeatures}, {WordsOnly: true}, {}} {
		if results[i], err = CrossValidate(ctx, sentences, options); err != nil {
			return nil, err
		}
	}
	selection := table.New("Table 2. Feature selection: F1 in five folds",
		"Sense", "All words", "Paper", "Top N words", "Paper", "N", "Paper", "With word classes")
	for sense := range Count {
		var paperAll, paperTop, paperN any
		if sense == Smell {
			paperAll, paperTop, paperN = table.Fixed(0.59, 2), table.Fixed(0.63, 2), 500
		}
		selection.Add(sense.String(), table.Fixed(results[0][sense].F1(), 3), paperAll,
			table.Fixed(results[1][sense].F1(), 3), paperTop, results[1][sense].TopN, paperN, table.Fixed(results[2][sense].F1(), 3))
	}
	selection.Notef("%d sentences. The paper's 992 are not public, and its text gives figures for smell alone.", len(sentences))
	selection.Notef("The paper ranks words and picks N on all its sentences. Here each fold does both without its test sentences.")
	return []table.Table{model.wordsTable(Smell), selection}, nil
}

func (m *Model) wordsTable(sense Sense) table.Table {
	const shown = 10
	weight := func(word string) float64 { return m.machines[sense].Weights.Of(m.words[word].Column) }
	words := slices.SortedFunc(maps.Keys(m.words), func(a, b string) int {
		return cmp.Or(cmp.Compare(weight(b), weight(a)), cmp.Compare(a, b))
	})
	t := table.New("Table 1. The words that weigh most for and against "+sense.String(), "For", "Weight", "Against", "Weight")
	for i := range min(shown, len(words)/2) {
		last := words[len(words)-1-i]
		t.Add(words[i], table.Fixed(weight(words[i]), 2), last, table.Fixed(weight(last), 2))
	}
	return t
}

// MinRegionReviews keeps the probability wording of a few notes from making a region extreme.
const MinRegionReviews = 20

// RegionsTable repeats the paper's figures 2 and 3: the regions with extreme radar scores.
func (m *Model) RegionsTable(records []kg.Record) table.Table {
	notes := map[string][]string{}
	for _, record := range records {
		if last := len(record.Origin) - 1; last > 0 {
			region := record.Origin[last].Name + ", " + record.Origin[0].Name
			notes[region] = append(notes[region], record.Text)
		}
	}
	var profiles []Profile
	for _, region := range slices.Sorted(maps.Keys(notes)) {
		if len(notes[region]) >= MinRegionReviews {
			profiles = append(profiles, Profile{region, m.Scores(notes[region]...)})
		}
	}
	published := map[string]string{
		"largest": "Pelješac", "smallest": "Primorska", "vision": "Alto Adige Valle Isarco", "smell": "Ioannina",
		"taste": "Sonoma County, Santa Barbara County", "touch": "Barossa Valley, Clare Valley",
	}
	t := table.New("Figures 2 and 3. The regions with extreme radar scores", "Extreme", "Region", "Reviews", "Vision", "Smell", "Taste", "Touch", "Paper")
	for _, extreme := range Extremes(profiles) {
		p := profiles[extreme.Index]
		t.Add(extreme.In, p.Name, len(notes[p.Name]),
			table.Fixed(p.Vision, 3), table.Fixed(p.Smell, 3), table.Fixed(p.Taste, 3), table.Fixed(p.Touch, 3), published[extreme.In])
	}
	t.Notef("%d regions with at least %d reviews. The paper ranks all 4,675 regions of its 91,010 notes, however few a region has.",
		len(profiles), MinRegionReviews)
	return t
}
