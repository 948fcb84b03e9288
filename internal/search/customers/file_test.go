package customers

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/winegraph/winegraph/internal/testkit/shared"
	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/ingest"
	"github.com/winegraph/winegraph/kg/ingest/cell"
	"github.com/winegraph/winegraph/ml/eval/table"
)

func read(t *testing.T, content string, file File) (*Content, error) {
	file.Path = filepath.Join(t.TempDir(), "events")
	require.NoError(t, os.WriteFile(file.Path, []byte(content), 0o600))
	return file.Read(t.Context())
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	const rated = "17 007 RATING 4.5 2024-05-02T18:30:00Z"
	for _, c := range []struct {
		content, first string
		file           File
	}{
		{content: "RatingID,UserID,WineID,Vintage,Rating,Date\n1,17,007,1951,4.5,2024-05-02 18:30:00\n", first: rated},
		{content: "\ufeffRatings of May\n\nCustomer;SKU;Stars;Date\r\n17.0;=\"007\";4,5;02.05.2024 18:30\r\n18;1;3;13.05.2024\r\n", first: rated},
		{content: "user_id\tsku\tscore\ttime\n17\t'007\t9/10\t5/2/2024 6:30 PM\n18\t1\t3\t5/13/2024\n", first: rated},
		{content: `{"customer": 17, "sku": "007", "rating": 4.5, "timestamp": 1714674600000}`, first: rated},
		{content: "customer,sku,rating,date\n17,007,90,45414.770833333\n", first: rated, file: File{Options: ingest.Options{Scale: 100}}},
		{content: "customer,sku,kind,rating,date\n17,007,Purchased,0,2024-05-02 20:30:00 +0200\n", first: "17 007 PURCHASE none 2024-05-02T18:30:00Z"},
		{
			content: "Email,Lineitem sku,Created at\na@example.com,X,2024-05-02T13:30:00-05:00\n", first: "a@example.com X PURCHASE none 2024-05-02T18:30:00Z",
			file: File{Kind: kg.PurchaseEvent, Options: ingest.Options{Map: map[string]string{"customer": "Email"}}},
		},
	} {
		content, err := read(t, c.content, c.file)
		require.NoError(t, err, c.content)
		require.Empty(t, content.Rejections(), c.content)
		e, rating := content.events[0], "none"
		if e.Rating != nil {
			rating = fmt.Sprint(*e.Rating)
		}
		assert.Equal(t, c.first, fmt.Sprint(e.Customer, " ", e.SKU, " ", e.Kind, " ", rating, " ", e.Date.Format(time.RFC3339)), c.content)
	}
}

func TestFaultsAreToldAndNameNoCustomer(t *testing.T) {
	for content, cause := range map[string]string{
		"ann,1,VIEW\nann,2,VIEW\n":                      "no customer column",
		"customer,sku\nann,1\n":                         "--kind",
		"customer,sku,kind,date\nann,1,VIEW,1/2/2024\n": "--date-order",
	} {
		_, err := read(t, content, File{})
		require.ErrorContains(t, err, cause)
		assert.NotRegexp(t, `\bann\b`, err.Error())
	}
	for row, cause := range map[string]string{
		"ann,1,RATING,,": "no rating", "ann,1,,88,": "--scale", "ann,1,,NaN5,": "the rating", "ann,1,WISH,,": "the kind is", "ann,1,,,": "neither",
		"ann,1,VIEW,,soon": "the date", "ann,1,VIEW,,2099-01-01": "date", "8.5E+11,1,VIEW,,": "lost digits", "N/A,1,VIEW,,": "a customer is",
	} {
		content, err := read(t, "customer,sku,kind,rating,date\n"+row+"\n", File{})
		require.NoError(t, err)
		require.Len(t, content.Rejections(), 1, row)
		assert.Contains(t, content.Rejections()[0].Cause, cause)
		assert.NotRegexp(t, `\bann\b`, content.Rejections()[0].Cause)
	}
}

func FuzzParseTime(f *testing.F) {
	for _, seed := range []string{"2024-05-02 18:30:00", "5/2/24 12:05 am", "May 2, 2024 at 6:30pm GMT+0200", "45414.5", "1714674600"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		settle := func(string) (cell.DateOrder, error) { return cell.MonthFirst, nil }
		moment, err := ParseTime(text, settle)
		if day, notDay := cell.ParseDate(text, settle); err == nil && notDay == nil {
			assert.WithinDuration(t, time.Time(day), moment, 48*time.Hour)
		}
	})
}

func TestEachPersonsLastRatingIsOftenInTheTopTen(t *testing.T) {
	content, err := File{Path: shared.Path(t, "data/x-wines/ratings.csv.gz")}.Read(t.Context())
	require.NoError(t, err)
	require.Len(t, content.events, 148_000)
	result, err := EvaluateFiles(t.Context(), []*Content{content}, false)
	require.NoError(t, err)
	t.Log("\n", result)
	assert.InDelta(t, 0.098, result.Rows[0][1].(table.Number).Value, 0.005, "popularity")
	assert.GreaterOrEqual(t, result.Rows[1][1].(table.Number).Value, 0.24)
}
