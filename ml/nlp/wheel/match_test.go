package wheel_test

import (
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/winegraph/winegraph/ml/nlp/wheel"
)

// describe lists what a note mentions, with a minus before what it negates.
func describe(w *wheel.Wheel, note string) string {
	var names []string
	for _, mention := range w.Match(note) {
		name := w.Descriptors[mention.Descriptor].Name
		if mention.Negated {
			name = "-" + name
		}
		names = append(names, name)
	}
	return strings.Join(names, ", ")
}

func TestMatch(t *testing.T) {
	for note, want := range map[string]string{
		"BLACK-CHERRIES and Crème Brûlée":                       "black cherry, creme brulee",
		"Notes Of Black Cherry Abound Here":                     "black cherry",
		"blackcurrant, passionfruit":                            "black currant, passion fruit",
		"Not for aging.":                                        "-age-worthy",
		"It isn't really meant for cellaring":                   "-age-worthy",
		"A wine for aging":                                      "age-worthy",
		"Short on acid":                                         "low acidity",
		"short on charm":                                        "-charming",
		"matured in oak":                                        "oak",
		"Leans toward spice; they lean into cedar":              "spice, cedar",
		"Ripe but not overripe black cherry":                    "ripe, -overripe, black cherry",
		"soft, not too sweet plum":                              "soft, -sweet, plum",
		"no ripe black cherry":                                  "-ripe, -black cherry",
		"no oak\nblack cherry\r\nplum":                          "-oak, black cherry, plum",
		"This sentence was wrapped by its editor, with no\noak": "-oak",
		"Cherry is absent. Oak is nowhere to be found.":         "-cherry, -oak",
		"Oak and vanilla are not evident":                       "-oak, -vanilla",
		"The plum is lacking in depth":                          "plum, -deep",
		"The oak is nowhere near":                               "oak",
		"black, cherry":                                         "cherry",
		"pineapple soaked":                                      "pineapple",
		"No oak, and it lacks acidity":                          "-oak, -acidity",
		"not only ripe but fresh":                               "ripe, fresh",
		"This rosé smells of roses":                             "rose",
		"A decomposed rose\u0301":                               "",
		"Petite Sirah and Pinot Noir from Dry Creek":            "",
		"from the James Berry Vineyard, with berries":           "berry",
		"Ripe Cabernet that leans on cedar":                     "ripe, cedar",
		"Smoky. Pair it with grilled, peppery steak.":           "smoke",
		"cherry flavors paired with bacon":                      "cherry, bacon",
		"":                                                      "",
	} {
		assert.Equal(t, want, describe(builtIn(), note), note)
	}
}

func TestOffsetsCountCodePoints(t *testing.T) {
	const note = "🍷 Côte: crème brûlée, no oak"
	var found []string
	for _, mention := range builtIn().Match(note) {
		found = append(found, string([]rune(note)[mention.Start:mention.End]))
	}
	assert.Equal(t, []string{"crème brûlée", "oak"}, found)
}

func TestLongestPhraseClaimsItsWordsFirst(t *testing.T) {
	w, err := wheel.Read(strings.NewReader("F\tT\tripe black\tripe\nF\tT\tblack cherry pie\tpie\nF\tT\tripe\tripe\n"))
	require.NoError(t, err)
	assert.Equal(t, "ripe, pie", describe(w, "ripe black cherry pie"))
}

func TestFoods(t *testing.T) {
	for note, want := range map[string][]string{
		"Pair it with grilled lamb chops, rib-eyes or aged cheeses.": {"lamb", "steak", "hard cheese"},
		"A natural partner for mushrooms.":                           {"mushrooms"},
		"It would go well with bacon.":                               {"bacon"},
		"Perfect with oysters, it tastes of chocolate.":              {"oysters"},
		"Roast duck would be a fine match.":                          {"duck"},
		"Plum notes pair with bacon and chocolate.":                  nil,
		"It smells of steak and pizza.":                              nil,
		"Don't serve it with fish.":                                  nil,
	} {
		assert.Equal(t, want, builtIn().Foods(note), note)
	}
}

func TestTheWordsOfAPairingAreNoDescriptors(t *testing.T) {
	for note, want := range map[string][2]string{
		"Ripe. Superb with roast lamb.":                         {"ripe, superb", "lamb"},
		"Crisp, and terrific with grilled steak.":               {"crisp, terrific", "steak"},
		"A ripe wine for barbecue.":                             {"ripe", "barbecue"},
		"It needs rich, spicy dishes to soften its oak.":        {"oak", "spicy food"},
		"Have it with smoked cheese or seafood.":                {"", "cheese, seafood"},
		"Serve it with grilled figs and honey; it is sweet.":    {"sweet", ""},
		"Pair with lamb, or olive tapenade.":                    {"", "lamb"},
		"Fresh oysters would pair well.":                        {"", "oysters"},
		"Best with a Sunday roast.":                             {"", "roast"},
		"Ripe, with cherry and cedar for pizza nights.":         {"ripe, cherry, cedar", "pizza"},
		"Ripe, with lemon and food-friendly acidity.":           {"ripe, lemon, food-friendly, acidity", ""},
		"It opens with plum, duck and brioche notes.":           {"plum, brioche", ""},
		"The finish is smoky with chocolate.":                   {"smoke, chocolate", ""},
		"The cherry will pair with vanilla notes from the oak.": {"cherry, vanilla, oak", ""},
		"For starters, it smells of lime.":                      {"lime", ""},
	} {
		assert.Equal(t, want, [2]string{describe(builtIn(), note), strings.Join(builtIn().Foods(note), ", ")}, note)
	}
}

func FuzzMatch(f *testing.F) {
	f.Add("No rosé oak; pair with steak. Duck would be a match for Dry Creek \xff black-cherries")
	f.Fuzz(func(t *testing.T, note string) {
		end := 0
		for _, mention := range builtIn().Match(note) {
			require.LessOrEqual(t, end, mention.Start)
			require.Less(t, mention.Start, mention.End)
			end = mention.End
		}
		require.LessOrEqual(t, end, utf8.RuneCountInString(note))
		require.NotContains(t, builtIn().Foods(note), "")
	})
}
