package ingest_test

import (
	"errors"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/export"
	"github.com/winegraph/winegraph/kg/ingest"
)

func TestCleanDerivesWhatFollows(t *testing.T) {
	given := kg.Record{Varieties: []string{"shiraz"}, Origin: []kg.Place{{Name: "barossa valley"}}}
	given.Title, given.Text = " Elm  2015 ", "Plum <b>\n& fig."
	given.ListPrice, given.BottleML = new(10.0), new(375)
	cleaned, err := ingest.Clean(given)
	require.NoError(t, err)
	assert.Subset(t, flat(t, cleaned), values{
		"title": "Elm 2015", "text": "Plum <b> & fig.", "vintage": 2015.0, "varieties": []any{"Syrah"}, "style": "RED", "styleInferred": true,
		"country": "Australia", "province": "South Australia", "areas": []any{"Barossa Valley"}, "price": 20.0,
	})
	assert.Equal(t, "shiraz", given.Varieties[0], "the caller's record is left alone")
}

func TestCleanBlamesTheField(t *testing.T) {
	for field, spoil := range map[string]func(*kg.Record){
		"title":     func(r *kg.Record) { r.Title = " - " },
		"winery":    func(r *kg.Record) { r.Winery = strings.Repeat("x", kg.MaxNameBytes+1) },
		"taster":    func(r *kg.Record) { r.Taster = "\xff" },
		"text":      func(r *kg.Record) { r.Text = " " },
		"points":    func(r *kg.Record) { r.Points = new(101) },
		"pointsLow": func(r *kg.Record) { r.PointsLow = new(90) },
		"score":     func(r *kg.Record) { r.Score, r.Scale = new(6.0), new(5.0) },
		"price":     func(r *kg.Record) { r.Price = new(math.NaN()) },
		"currency":  func(r *kg.Record) { r.Currency = "beads" },
		"vintage":   func(r *kg.Record) { r.Vintage = new(0) },
		"alcohol":   func(r *kg.Record) { r.Alcohol = new(135.0) },
		"style":     func(r *kg.Record) { r.Style = "BLUE" },
		"url":       func(r *kg.Record) { r.URL = "javascript:run()" },
		"origin":    func(r *kg.Record) { r.Origin = []kg.Place{{Name: "Elm", Level: "PLANET"}} },
	} {
		var record kg.Record
		record.Title, record.Text = "Elm", "Plum."
		spoil(&record)
		_, err := ingest.Clean(record)
		blamed, ok := errors.AsType[*kg.Error](err)
		require.True(t, ok, field)
		assert.Equal(t, field, blamed.Field)
	}
}

func pick[T any](random *rand.Rand, choices ...T) T { return choices[random.IntN(len(choices))] }

// randomRecord draws each field from values that a reader might take for something else.
func randomRecord(random *rand.Rand) kg.Record {
	word := func() string {
		return pick(random, "", "", "Elm", "N/A", "=1+2", "'@elm", "-x", "a;b", `"a", b`, "<i>Plum</i> &amp; fig. —JM", "ChÃ¢teau", "007")
	}
	var r kg.Record
	r.Title, r.Text = "Elm "+pick(random, "2015", "NV", "(1.5 L) Brut")+word(), word()+"Plum."
	r.Winery, r.Designation, r.Taster, r.TasterHandle, r.Publication = word(), word(), word(), word(), word()
	for range random.IntN(4) {
		r.Varieties = append(r.Varieties, pick(random, "Shiraz-Viognier", "Zinfandel", "Primitivo", "Red Blends", word()))
		r.Descriptors, r.SKUs = append(r.Descriptors, word()), append(r.SKUs, word())
		r.Origin = append(r.Origin, kg.Place{
			Name:  pick(random, "USA", "Georgia", "California", "Napa", "France Other", "Toscana", "Etna (IT)", "fr", word()),
			Level: pick(random, "", kg.Country, kg.Province, kg.Area),
		})
	}
	r.Vintage, r.Style, r.Alcohol = pick(random, nil, new(1999)), pick(random, "", kg.Rose), pick(random, nil, new(0.1), new(13.125))
	r.Points, r.Score, r.Scale = pick(random, nil, new(0), new(40), new(92)), pick(random, nil, new(4.125)), pick(random, nil, new(5.0))
	if random.IntN(3) == 0 {
		r.PointsLow, r.PointsHigh = new(91), new(94)
	}
	r.Price, r.ListPrice = pick(random, nil, new(0.0), new(1.234)), pick(random, nil, new(1200.0))
	r.Currency, r.BottleML = pick(random, "", "usd", "€"), pick(random, nil, new(750), new(375))
	r.Date, r.URL = pick(random, nil, new(kg.NewDate(1970, 1, 1))), pick(random, "", "https://example.com/a?b=1&amp;c")
	return r
}

func randomCleanRecords(t *testing.T) []kg.Record {
	t.Helper()
	random := rand.New(rand.NewPCG(1, 2))
	cleaned := make([]kg.Record, 2000)
	for i := range cleaned {
		var err error
		cleaned[i], err = ingest.Clean(randomRecord(random))
		require.NoError(t, err)
	}
	return cleaned
}

func TestCleaningTwiceChangesNothing(t *testing.T) {
	for _, once := range randomCleanRecords(t) {
		twice, err := ingest.Clean(once)
		require.NoError(t, err)
		require.Equal(t, once, twice)
	}
}

func TestTheFlatLayoutLosesNothing(t *testing.T) {
	want := randomCleanRecords(t)
	for _, format := range []export.Format{export.CSV, export.JSONLines, export.Parquet} {
		got := records(t, exported(t, format, want...), ingest.Options{})
		require.Len(t, got, len(want))
		for i := range want {
			require.Equal(t, want[i], got[i])
		}
	}
}
