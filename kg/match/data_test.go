package match_test

import (
	"crypto/sha256"
	"flag"
	"slices"
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/winegraph/winegraph/internal/testkit/shared"
	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/facts"
	"github.com/winegraph/winegraph/kg/gazetteer"
	"github.com/winegraph/winegraph/kg/ingest"
	"github.com/winegraph/winegraph/kg/match"
	"github.com/winegraph/winegraph/kg/names"
)

var tuning = flag.Bool("tuning", false, "measure the half of the names that is for tuning, and list its errors")

// halfOf keeps the rows that are for tuning or else those for reporting, by the hash of one column.
func halfOf(t *testing.T, file string, column int) [][]string {
	return slices.DeleteFunc(rowsOf(t, shared.Path(t, "data/linking/"+file)), func(row []string) bool {
		return sha256.Sum256([]byte(row[column]))[0]%2 == 0 != *tuning
	})
}

type wine struct {
	facts.Facts
	name match.Name
}

// winesOf reads a source's distinct wines.
func winesOf(t *testing.T, source string) (wines []*wine) {
	files, err := ingest.Files([]string{shared.Path(t, "data/"+source)})
	require.NoError(t, err)
	seen := map[string]bool{}
	for _, file := range files {
		_, err := ingest.Read(t.Context(), file, ingest.Options{DateOrder: "mdy"}, func(row ingest.Row) error {
			stated := row.Record.Statement()
			w := &wine{Facts: facts.BuiltIn().Derive(facts.Evidence{Statements: []kg.Statement{stated}})}
			w.name = match.NameOf(&w.Facts)
			if id := w.Title + w.name.Key() + string(w.Style); !seen[id] {
				seen[id], wines = true, append(wines, w)
			}
			return nil
		})
		require.NoError(t, err)
	}
	return wines
}

// join finds the wine that a name would join. A source's own titles for one wine count as one.
func join(byKey map[string][]*wine, name match.Name) (joined []*wine) {
	for _, w := range byKey[name.Key()] {
		if !match.Compare(name, w.name).Sure {
			continue
		}
		if len(joined) > 0 && !match.Compare(joined[0].name, w.name).Sure {
			return nil
		}
		joined = append(joined, w)
	}
	return joined
}

func TestLabelledWinesJoin(t *testing.T) {
	corpus, byKey := winesOf(t, "wine-enthusiast.csv.gz"), map[string][]*wine{}
	for _, w := range corpus {
		byKey[w.name.Key()] = append(byKey[w.name.Key()], w)
	}
	perKey := float64(len(corpus)) / float64(len(byKey))
	t.Logf("%.2f wines to a key", perKey)
	assert.Less(t, perKey, 1.5)

	var pairs, joins, right float64
	for _, row := range halfOf(t, "wines-model-labelled.csv", 1) {
		vintage, err := strconv.Atoi(row[3])
		require.NoError(t, err)
		style, _ := names.ParseStyle(row[4])
		name := nameOfRecord(kg.Record{WineFacts: kg.WineFacts{Title: row[1], Vintage: &vintage, Style: style}, Winery: row[2]})
		isLabelled := func(w *wine) bool { return row[5] != "" && kg.Fold(w.Title) == kg.Fold(row[5]) }
		joined := join(byKey, name)
		if row[5] != "" {
			pairs++
		}
		if len(joined) > 0 {
			joins++
		}
		switch {
		case slices.ContainsFunc(joined, isLabelled):
			right++
		case *tuning && len(joined) > 0:
			t.Logf("wrong: %q joins %s", row, joined[0].Title)
		case *tuning && row[5] != "":
			want := corpus[slices.IndexFunc(corpus, isLabelled)]
			t.Logf("missed: %q: %+v\n%s\n%s", row, match.Compare(name, want.name), name.CuveeKey(), want.name.CuveeKey())
		}
	}
	t.Logf("%.0f of %.0f true pairs join (%.1f%%), and %.0f others (precision %.1f%%)", right, pairs, 100*right/pairs, joins-right, 100*right/joins)
	assert.GreaterOrEqual(t, right/pairs, 0.85)
	assert.GreaterOrEqual(t, right/joins, 0.98)
}

func TestLabelledWineriesJoin(t *testing.T) {
	places := map[string][]*gazetteer.Place{}
	for _, w := range winesOf(t, "wine-enthusiast.csv.gz") {
		if place := w.Location.Place; place != nil && !slices.Contains(places[w.Winery], place) {
			places[w.Winery] = append(places[w.Winery], place)
		}
	}
	var pairs, right, wrong float64
	for _, row := range halfOf(t, "wineries-model-labelled.csv", 0) {
		verdict := match.CompareWineries(match.Winery{Name: row[0], Places: places[row[0]]}, match.Winery{Name: row[1], Places: places[row[1]]})
		isSame := row[3] == "1"
		if isSame {
			pairs++
		}
		if verdict.Sure && isSame {
			right++
		} else if verdict.Sure {
			wrong++
		}
		if verdict.Sure && !isSame || *tuning && isSame && !verdict.Sure {
			t.Logf("%q: %+v %v %v", row, verdict, placeNames(places[row[0]]), placeNames(places[row[1]]))
		}
	}
	t.Logf("%.0f of %.0f true pairs join (%.1f%%), and %.0f others", right, pairs, 100*right/pairs, wrong)
	assert.GreaterOrEqual(t, right/pairs, 0.7)
	assert.Zero(t, wrong)
}

func placeNames(places []*gazetteer.Place) (names []string) {
	for _, place := range places {
		names = append(names, place.Name)
	}
	return names
}
