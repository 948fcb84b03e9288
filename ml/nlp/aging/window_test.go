package aging_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/ml/nlp/aging"
)

// spell writes a window as "2020-2025", "now 2018-" or "none".
func spell(window *kg.DrinkingWindow) string {
	if window == nil {
		return "none"
	}
	year := func(y *int) string {
		if y == nil {
			return ""
		}
		return fmt.Sprint(*y)
	}
	spelled := year(window.From) + "-" + year(window.Until)
	if window.FromNow {
		return "now " + spelled
	}
	return spelled
}

var tasted = kg.NewDate(2018, time.September, 1)

func TestWindow(t *testing.T) {
	for want, notes := range map[string][]string{
		"2020-2040": {
			"Firm. Best from 2020 through 2040. 900 cases made.", "DRINK 2020-2040", "Drink 2020–40.", "Best 2020 to 2040",
			"Drinking window: 2020 - 2040.", "Enjoy between 2020 and 2040.", "Anticipated maturity: 2020-2040+",
			"Delicious now, but best from 2020—2040.", "Drink from 2020 and until at least 2040.",
			"Hold until 2020; it should last through 2040.", "Try 2020 to '40.",
			"Firm. 2020–2040.", "Long and fine (2020-2040).", "Firm plum; 2020 - 2040",
		},
		"now 2018-2022": {
			"Drink now–2022.", "Drink now through 2022", "drink now - 2022", "Drink now and until 2022.", "Enjoy now to 2022.",
			"Drink now or hold until 2022.", "Tempting now, and should improve through 2022.",
			"Drink over the next 3–4 years.", "Best now and over the next four years.", "Drink now or cellar for up to 4 years.",
		},
		"2020-": {
			"Drink after 2020.", "Best after 2020", "Drink from late 2020.", "Better from the end of 2020.", "Try in 2020.",
			"Wait until 2020.", "Hold until 2020–2022.", "It will not be ready to drink before 2020.", "Drink 2020+.",
			"Wait to enjoy until 2020.", "Given two years, it will sing.", "Two more years will help.", "Drink as of 2020.", "Perhaps best around 2020.", "By 2020 it should be a knockout.",
			"It shouldn't be opened until 2020.", "It will be ready to drink in 2020.", "Give it 2–3 years.",
			"This needs at least two more years.", "Keep for a couple of years.", "Better in 18 months.",
			"Age it for 5 years, or at any rate drink from 2020.", "It should be aged until 2020.", "Best five years from the vintage.",
		},
		"-2019": {
			"Enjoy through 2019.", "Drink by 2019.", "Drink before 2019.", "It should age until 2019.",
			"Drink this Malbec through 2019.", "It should deepen over the next year.", "It will keep for another year.", "Lacks the depth to age past 2019.",
		},
		"now 2018-": {
			"Drink now.", "Drinkable now.", "The wine is ready to drink.", "Drink up.", "Drink soon.", "Hard not to drink it now.",
			"Drink over the next few years.", "Drink this light, lemon and apple flavored wine now.", "It is ready for drinking.",
		},
		"none": {
			"", "The best wine from 2015.", "From vines planted in 1972.", "Disgorged in July 2017.", "Better than the 2014.",
			"Aged for 18 months in French oak.", "From 40-year-old vines.", "Very tight now.", "Too tannic to drink now.",
			"It is not ready to drink.", "2000 cases made.", "A warm year like 2015.", "(Tasted: May 3 2018)",
			"It needs a few years.", "Give it a few years, then drink up.", "Enjoy the young fruit.",
		},
	} {
		for _, note := range notes {
			assert.Equal(t, want, spell(aging.Window(note, new(2015), &tasted)), note)
		}
	}
}

func TestNowIsUnknownWithoutADate(t *testing.T) {
	for note, want := range map[string]string{
		"Drink now–2022.":                        "now -2022",
		"Drink over the next decade.":            "now -",
		"Give it five years.":                    "-",
		"Best from 2020 through 2040.":           "2020-2040",
		"Firm plum. 2020-2040.":                  "2020-2040",
		"A blend of three vintages (2008–2010).": "none",
		"Named after the founder (1921–1995).":   "none",
		"The best wine from 2010.":               "none",
	} {
		assert.Equal(t, want, spell(aging.Window(note, nil, nil)), note)
	}
}

func TestStrip(t *testing.T) {
	for note, want := range map[string]string{
		"Firm plum. Best from 2020 through 2040. 900 cases made.": "Firm plum. 900 cases made.",
		"Firm plum. 2020–2040.":                                   "Firm plum.",
		"Firm plum. Drink now–2022.":                              "Firm plum.",
		"Firm plum. Drink now through 2022.":                      "Firm plum.",
		"Firm plum, so drink from late 2017.":                     "Firm plum, .",
		"Give it a few years. Firm plum.":                         "Firm plum.",
		"From vines planted in 1972.":                             "From vines planted in 1972.",
	} {
		assert.Equal(t, want, aging.Strip(note))
	}
}

func TestLooserAdvice(t *testing.T) {
	date := kg.NewDate(2018, time.March, 1)
	for note, want := range map[string]string{
		"Drink or hold.":                                     "now 2018-",
		"Ripe. Hold or drink.":                               "now 2018-",
		"Whether you drink or keep wine":                     "none",
		"Will improve with five or more years in the cellar": "2023-",
		"It should soften with two years":                    "2020-",
		"Cellar well until the mid-2020's":                   "-2025",
		"It will last into the early 2030s":                  "-2032",
		"Drink through the late 2020s":                       "-2028",
		"It should last into the 2030s":                      "-2035",
		"Planted in the mid-1970s":                           "none",
	} {
		assert.Equal(t, want, spell(aging.Window(note, new(2015), &date)), note)
	}
}

func TestASpanIsKeptWithoutADate(t *testing.T) {
	window := aging.Window("Delicious now, it should only improve over the next decade", new(2015), nil)
	assert.Equal(t, &kg.DrinkingWindow{FromNow: true, UntilInYears: new(10)}, window)
	assert.Equal(t, aging.Life{AgingCapacity: new(10)}, aging.Measure(window, new(2015)))
	assert.Equal(t, &kg.DrinkingWindow{FromInYears: new(3)}, aging.Window("Give it 3–4 years.", nil, nil))
}

func TestLife(t *testing.T) {
	record := kg.Record{}
	record.Vintage, record.Text = new(2016), "Best from 2025 through 2040."
	assert.Equal(t, aging.Life{HoldingYears: new(9), ShelfLife: new(24), AgingCapacity: new(15)}, aging.LifeOf(&record))

	for threshold, want := range map[int]bool{aging.HoldThreshold: true, 9: true, 10: false} {
		hold, known := aging.LifeOf(&record).Hold(threshold)
		assert.True(t, known)
		assert.Equal(t, want, hold, threshold)
	}

	record.Text = "Drink now."
	_, known := aging.LifeOf(&record).Hold(aging.HoldThreshold)
	assert.False(t, known, "now is unknown without a date")
}

func FuzzWindow(f *testing.F) {
	for _, seed := range []string{"Drink now–2022.", "Best from 2020 through '25; give it 3 or 4 more years", "2020 years now up"} {
		f.Add(seed, 2015)
	}
	f.Fuzz(func(t *testing.T, note string, vintage int) {
		if window := aging.Window(note, &vintage, &tasted); window != nil && window.From != nil && window.Until != nil {
			require.LessOrEqual(t, *window.From, *window.Until)
		}
		require.LessOrEqual(t, len(aging.Strip(note)), len(note))
	})
}
