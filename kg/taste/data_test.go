package taste_test

import (
	"crypto/sha256"
	"encoding/csv"
	"flag"
	"fmt"
	"math"
	"os"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"github.com/winegraph/winegraph/internal/testkit/shared"
	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/ingest"
	"github.com/winegraph/winegraph/kg/taste"
)

var tuning = flag.Bool("tuning", false, "measure the half of X-Wines that is for tuning, and list its wines")

func recordsIn(t *testing.T, source string) (records []kg.Record) {
	_, err := ingest.Read(t.Context(), shared.Path(t, "data/"+source), ingest.Options{}, func(row ingest.Row) error {
		if row.Record.Title != "" {
			records = append(records, row.Record)
		}
		return nil
	})
	require.NoError(t, err)
	return records
}

// labelled is a wine of X-Wines. Those whose ID has an even hash are for tuning, and the others for reporting.
type labelled struct {
	kg.Record
	levels      map[kg.Scale]float64
	isForTuning bool
}

func xWines(t *testing.T) (wines []labelled) {
	file, err := os.Open(shared.Path(t, "data/x-wines/wines.csv"))
	require.NoError(t, err)
	defer file.Close()
	rows, err := csv.NewReader(file).ReadAll()
	require.NoError(t, err)
	bodies := []string{"Very light-bodied", "Light-bodied", "Medium-bodied", "Full-bodied", "Very full-bodied"}
	for _, record := range recordsIn(t, "x-wines/wines.csv") {
		row := rows[slices.IndexFunc(rows, func(row []string) bool { return slices.Contains(record.SKUs, row[0]) })]
		levels := map[kg.Scale]float64{
			kg.Body: float64(slices.Index(bodies, row[7])), kg.Acidity: float64(slices.Index([]string{"Low", "Medium", "High"}, row[8])),
		}
		wines = append(wines, labelled{record, levels, sha256.Sum256([]byte(row[0]))[sha256.Size-1]%2 == 0})
	}
	return wines
}

func TestBodyAndAcidityAgreeWithXWines(t *testing.T) {
	wines := xWines(t)
	for _, scale := range []kg.Scale{kg.Body, kg.Acidity} {
		ofStyle := map[kg.Style][]float64{}
		for _, w := range wines {
			if w.isForTuning {
				ofStyle[w.Style] = append(ofStyle[w.Style], w.levels[scale])
			}
		}
		var theirs, ours, byStyle []float64
		for _, w := range wines {
			if w.isForTuning != *tuning {
				continue
			}
			value := **new(new(typicalOf(w.Statement())).Taste()).Values()[slices.Index(kg.Scales[:], scale)]
			theirs, ours, byStyle = append(theirs, w.levels[scale]), append(ours, value), append(byStyle, stat.Mean(ofStyle[w.Style], nil))
			if *tuning {
				t.Log("|", scale, "|", w.levels[scale], "|", value, "|", w.Style, "|", w.Varieties, "|", w.Origin, "|", w.Title)
			}
		}
		r, baseline := stat.Correlation(theirs, ours, nil), stat.Correlation(theirs, byStyle, nil)
		t.Logf("%s of %d wines: r = %.3f, and by style alone %.3f", scale, len(theirs), r, baseline)
		if scale == kg.Acidity {
			// It calls three wines in four high in acid, Malbec and Port among them, and the lists do not follow it there.
			assert.Greater(t, r, 2/math.Sqrt(float64(len(theirs))), "better than chance")
		} else {
			assert.Greater(t, r, baseline+0.05)
		}
	}
}

// movesOf is how far a note moves each scale.
func movesOf(t taste.Tasting, habits taste.Habits) (moves [len(kg.Scales)]float64) {
	before, after := t.Typical.Taste(), new(heard(t.Typical, habits, t.Note)).Taste()
	for i, value := range before.Values() {
		if *value != nil {
			moves[i] = **after.Values()[i] - **value
		}
	}
	return moves
}

func TestTwoCriticsAgreeBetterOnceTheirHabitsAreAllowedFor(t *testing.T) {
	var all []taste.Tasting
	byWine := map[string][]taste.Tasting{}
	for _, r := range recordsIn(t, "wine-com-critics.csv") {
		tasting := taste.Tasting{Note: noteBy(kg.ID(r.Publication), r.Text), Typical: typicalOf(r.Statement())}
		all, byWine[r.Title] = append(all, tasting), append(byWine[r.Title], tasting)
	}
	// Moving less would shrink any gap, so the measure is a correlation.
	agreement := func(habits taste.Habits) (mean float64) {
		var firsts, seconds [len(kg.Scales)][]float64
		for _, tastings := range byWine {
			for _, a := range tastings {
				for _, b := range tastings {
					for i := 0; i < len(firsts) && a.Critic != b.Critic; i++ {
						firsts[i], seconds[i] = append(firsts[i], movesOf(a, habits)[i]), append(seconds[i], movesOf(b, habits)[i])
					}
				}
			}
		}
		report := fmt.Sprint(len(firsts[0])/2, " pairs:")
		for i, scale := range kg.Scales {
			r := stat.Correlation(firsts[i], seconds[i], nil)
			gap := floats.Distance(firsts[i], seconds[i], 2) / math.Sqrt(float64(len(firsts[i])))
			report, mean = report+fmt.Sprintf(" %s r = %.3f, gap %.3f;", scale.Name(), r, gap), mean+r/float64(len(kg.Scales))
		}
		t.Logf("%s mean r = %.3f", report, mean)
		return mean
	}
	before := agreement(nil)
	assert.Greater(t, agreement(taste.LearnHabits(all)), before)
}
