package aging_test

import (
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/winegraph/winegraph/internal/testkit/shared"
	"github.com/winegraph/winegraph/kg/ingest"
	"github.com/winegraph/winegraph/ml/nlp/aging"
)

// The commonest spellings are regular enough for a pattern to say what they mean.
func TestRegularSpellingsInRealNotes(t *testing.T) {
	spellings := map[string]*regexp.Regexp{
		"$1-$2":   regexp.MustCompile(`(?:Best from|Drink) (\d{4})(?: through |–)(\d{4})\.`),
		"now -$1": regexp.MustCompile(`Drink now(?: through |–)(\d{4})\.`),
		"$1-":     regexp.MustCompile(`(?:Best|Drink) (?:after|from) (\d{4})\.`),
		"-$1":     regexp.MustCompile(`(?:Enjoy|Drink) through (\d{4})\.`),
	}
	files, err := ingest.Files([]string{shared.Path(t, "data/wine-enthusiast.csv.gz"), shared.Path(t, "data/wine-spectator-top100")})
	require.NoError(t, err)

	stated, right := 0, 0
	check := func(row ingest.Row) error {
		note := row.Record.Text
		for template, pattern := range spellings {
			if match := pattern.FindString(note[max(0, len(note)-80):]); match != "" {
				stated++
				if strings.Contains(spell(aging.Window(note, row.Record.Vintage, nil)), pattern.ReplaceAllString(match, template)) {
					right++
				}
				assert.NotContains(t, aging.Strip(note), match)
			}
		}
		return nil
	}
	for _, file := range files {
		_, err := ingest.Read(t.Context(), file, ingest.Options{}, check)
		require.NoError(t, err)
	}
	t.Logf("%d of %d", right, stated)
	assert.Greater(t, stated, 7000)
	assert.Greater(t, float64(right)/float64(stated), 0.995)
}
