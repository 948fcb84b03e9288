package taste_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/taste"
	"github.com/winegraph/winegraph/ml/nlp/palate"
	"github.com/winegraph/winegraph/ml/nlp/wheel"
)

var (
	builtIn = wheel.Default()
	reader  = palate.New(builtIn)
)

func noteBy(critic kg.ID, text string) taste.Note {
	return taste.Note{Impression: reader.Read(text, builtIn.Match(text), nil).String(), Critic: critic}
}

func heard(p taste.Profile, habits taste.Habits, notes ...taste.Note) taste.Profile {
	p.Hear(notes, habits)
	return p
}

func TestANoteMovesAWineAsFarAsItShould(t *testing.T) {
	for _, c := range []struct {
		title, note string
		scale       kg.Scale
		want        string
	}{
		{"Elm Chardonnay Napa Valley", "Made with no oak at all.", kg.Oak, "unoaked"},
		{"Elm Chablis", "Heavily oaked, with vanilla.", kg.Oak, "oaky"},
		{"Elm Riesling Mosel", "Bone dry and racy.", kg.Sweetness, "dry"},
		{"Elm Riesling Finger Lakes", "Off-dry, with peach.", kg.Sweetness, "off-dry"},
		{"Elm Sauvignon Blanc", "Off-dry, with peach.", kg.Sweetness, "off-dry"},
		{"Elm Cabernet Sauvignon", "Soft tannins.", kg.Tannin, "medium"},
		{"Elm Merlot", "Sweet cherry, sweet tannins and a sweet finish.", kg.Sweetness, "dry"},
		{"Elm Pinot Noir", "Full-bodied, dense and powerful.", kg.Body, "full"},
		{"Elm Vintage Port", "Firm and dry, with a dry finish.", kg.Sweetness, "sweet"},
		{"Elm Brut Champagne", "Toasty, and sweet on the palate.", kg.Sweetness, "dry"},
		{"Elm Brut Champagne", "Toast, butter and vanilla.", kg.Oak, "unoaked"},
	} {
		p := heard(titled(c.title), nil, noteBy("", c.note))
		assert.Equal(t, c.want, bandsOf(p)[slices.Index(kg.Scales[:], c.scale)], "%s: %s", c.title, c.note)
	}
	sweetest := titled("Elm Riesling Trockenbeerenauslese")
	assert.Equal(t, sweetest.Taste(), new(heard(sweetest, nil, noteBy("", "Sweet."))).Taste(), "it was sweet already")
}

func TestWhatACriticSaysOfEveryWineCountsForLess(t *testing.T) {
	merlot, chablis := titled("Elm Merlot"), titled("Elm Chablis")
	var tastings []taste.Tasting
	for i := range 200 {
		seldom := map[bool]string{true: "Tannic.", false: "Plum."}[i%10 == 0]
		tastings = append(tastings,
			taste.Tasting{Note: noteBy("always", "Tannic."), Typical: merlot},
			taste.Tasting{Note: noteBy("seldom", seldom), Typical: merlot},
			taste.Tasting{Note: noteBy("whites", "Lemon."), Typical: chablis})
	}
	habits := taste.LearnHabits(append(tastings, taste.Tasting{Note: noteBy("once", "Tannic."), Typical: merlot}))
	tannin := func(critic kg.ID) float64 {
		return *new(heard(merlot, habits, noteBy(critic, "Tannic."))).Taste().Tannin
	}
	assert.Greater(t, tannin("always"), *merlot.Taste().Tannin)
	assert.Less(t, tannin("always"), tannin(""))
	assert.Greater(t, tannin("seldom"), tannin(""))
	assert.Equal(t, tannin(""), tannin("whites"), "nobody speaks of tannin in those wines")
	assert.Equal(t, tannin(""), tannin("once"))
}

func TestTheOrderOfNotesDoesNotMatter(t *testing.T) {
	random, typical := rand.New(rand.NewPCG(1, 2)), titled("Elm Merlot")
	texts := []string{"Soft and light.", "Very tannic, with new oak.", "No oak; crisp.", "Medium-bodied, a bit sweet.", "Huge."}
	habits := taste.Habits{"a": {{Rate: 0.3}, {Bias: 0.07}, {Rate: -0.2, Bias: -0.03}}}
	for range 200 {
		notes := make([]taste.Note, 2+random.IntN(6))
		for i := range notes {
			notes[i] = noteBy([]kg.ID{"a", "b"}[random.IntN(2)], texts[random.IntN(len(texts))])
		}
		want := heard(typical, habits, notes...)
		random.Shuffle(len(notes), func(i, j int) { notes[i], notes[j] = notes[j], notes[i] })
		assert.Equal(t, want, heard(typical, habits, notes...))
	}
}

func FuzzParseImpression(f *testing.F) {
	for _, seed := range []string{"body:0.8-1*1.5 oak:0-0.1*4", "oak:NaN-1*1", "oak:0-1*Inf", "body:1-0*1", "tannin:0-1*NaN", ":-*"} {
		f.Add(seed)
	}
	typical := titled("Elm Merlot")
	f.Fuzz(func(t *testing.T, text string) {
		for _, value := range new(new(heard(typical, nil, taste.Note{Impression: text})).Taste()).Values() {
			assert.True(t, *value != nil && **value >= 0 && **value <= 1)
		}
	})
}
