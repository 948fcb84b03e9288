package palate

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/taste"
	"github.com/winegraph/winegraph/ml/nlp/wheel"
)

var (
	builtIn = wheel.Default()
	reader  = New(builtIn)
)

func read(note string) taste.Impression { return reader.Read(note, builtIn.Match(note), nil) }

func TestEveryCueIsADescriptorOfItsOwn(t *testing.T) {
	seen := map[[2]int]string{}
	for _, c := range listedCues() {
		n, found := builtIn.Lookup(c.term)
		if assert.True(t, found, c.term) {
			assert.Empty(t, seen[[2]int{n, c.scale}], "%s repeats it", c.term)
			seen[[2]int{n, c.scale}] = c.term
		}
	}
}

// gist puts each claim in a word.
func gist(im taste.Impression) string {
	var parts []string
	for i, c := range im {
		switch name := kg.Scales[i].Name(); {
		case c.Weight == 0:
		case c.High <= 0.15:
			parts = append(parts, "no "+name)
		case c.High <= 0.45:
			parts = append(parts, "low "+name)
		case c.Low >= 0.6:
			parts = append(parts, "high "+name)
		default:
			parts = append(parts, "some "+name)
		}
	}
	return strings.Join(parts, ", ")
}

func TestNotesAreReadWithNegationAndDegree(t *testing.T) {
	for note, want := range map[string]string{
		"Made with no oak.":                       "no oak",
		"An unoaked Chardonnay.":                  "no oak",
		"Just a hint of oak.":                     "low oak",
		"Lots of oak.":                            "high oak",
		"Not too oaky.":                           "some oak",
		"It doesn't lack acidity.":                "some acidity",
		"It lacks acidity.":                       "low acidity",
		"Soft tannins.":                           "low tannin",
		"The tannins are quite soft.":             "low tannin",
		"Its tannins feel massive.":               "high tannin",
		"Plenty of tannin.":                       "high tannin",
		"Bone dry.":                               "no sweetness",
		"A dry Riesling.":                         "no sweetness",
		"Off-dry.":                                "low sweetness",
		"Slightly sweet.":                         "low sweetness",
		"Sweet and simple.":                       "high sweetness",
		"A very sweet wine.":                      "high sweetness",
		"It is not sweet.":                        "no sweetness",
		"Sweet tannins.":                          "some tannin",
		"Sweet cherry.":                           "",
		"Sweet, ripe fruit.":                      "",
		"The fruit is sweet.":                     "",
		"The sweetness of the fruit.":             "",
		"Sweet red cherry.":                       "",
		"Dry herbs from Dry Creek.":               "",
		"Light gold, and light in color.":         "",
		"Light and racy.":                         "low body, high acidity",
		"Full-bodied, with crème brûlée and oak.": "high body, high oak",
		"Medium-bodied.":                          "some body",
		"Serve it with sweet and sour pork.":      "",
	} {
		assert.Equal(t, want, gist(read(note)), note)
	}
}

func TestASourcesOwnDescriptorsCountOnce(t *testing.T) {
	full, _ := builtIn.Lookup("full-bodied")
	alone := reader.Read("", nil, []int{full, full})
	assert.Equal(t, "high body", gist(alone))
	assert.Equal(t, alone, reader.Read("Full-bodied.", builtIn.Match("Full-bodied."), []int{full}))
}

func FuzzRead(f *testing.F) {
	for _, seed := range []string{"", "sweet", "très très sweet é dry", "tannins are", "no oak, very low acidity; the tannins are not soft", "\xffoak½dry"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, note string) {
		im := read(note)
		kept := taste.ParseImpression(im.String())
		for i, c := range im {
			assert.InDelta(t, c.Low, kept[i].Low, 0.006)
			assert.InDelta(t, c.High, kept[i].High, 0.006)
			assert.Equal(t, c.Weight > 0, kept[i].Weight > 0)
		}
	})
}
