package cell

import (
	"errors"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/winegraph/winegraph/kg"
)

func point(string) (byte, error)           { return '.', nil }
func monthFirst(string) (DateOrder, error) { return MonthFirst, nil }

func TestParsePrice(t *testing.T) {
	for text, want := range map[string]Price{
		"15.0": {Amount: 15}, "1.50E+01": {Amount: 15}, "12,50": {Amount: 12.5}, "1 200,5": {Amount: 1200.5},
		"$1,200": {1200, Dollars, 0}, "$1,200.50": {1200.5, Dollars, 0}, "1.200,50 €": {1200.5, "EUR", 0},
		"$50/375ml": {50, Dollars, 375}, "$90 (1.5 L)": {90, Dollars, 1500}, "$20 per bottle": {20, Dollars, 0},
		"$NA/375 ml": {BottleML: 375}, "$NA": {},
		"€20": {20, "EUR", 0}, "20,- €": {20, "EUR", 0}, "CHF 1'200": {1200, "CHF", 0}, "A$30": {30, "AUD", 0}, "$30 CAD": {30, "CAD", 0},
	} {
		got, err := ParsePrice(text, point)
		require.NoError(t, err, text)
		assert.Equal(t, want, got, text)
	}
	for _, text := range []string{"$20-25", "-5", "(5)", "$20/6", "about 20", "20 kr", "$240/case", "1.2.3", "12,34,56", "1e99", "Inf"} {
		_, err := ParsePrice(text, point)
		assert.Error(t, err, text)
	}
}

func TestNumberAsksOnlyWhenItCouldGoBothWays(t *testing.T) {
	errAsked := errors.New("asked")
	for text, asks := range map[string]bool{"1,200": true, "12.345": true, "0.750": false, "1234.567": false, "1,200,000": false, "12,50": false} {
		_, err := Number(text, func(string) (byte, error) { return 0, errAsked })
		assert.Equal(t, asks, errors.Is(err, errAsked), text)
	}
}

func TestSizes(t *testing.T) {
	for text, want := range map[string]int{"750ML": 750, "75 cl": 750, "1.5 L": 1500, "0,375 l": 375, "1,500 ml": 1500, "750": 750, "0.75": 750, "Magnum": 1500} {
		got, err := ParseSize(text)
		require.NoError(t, err, text)
		assert.Equal(t, want, got, text)
	}
	_, err := ParseSize("12 oz")
	assert.Error(t, err)
	assert.Equal(t, 1500, SizeInTitle("Elm Merlot (1.5 Liter Magnum) 2017"))
	assert.Equal(t, 375, SizeInTitle("Elm Merlot (375ML half-bottle)"))
	assert.Zero(t, SizeInTitle("Elm 2017 L Cuvée, Block 3 Little Hill"))
	assert.Equal(t, 3000, SizeInTitle("Elm Merlot 2017 (Double Magnum)"))
	assert.Zero(t, SizeInTitle("Elm Magnum Vineyard Merlot"))
}

func TestParseScore(t *testing.T) {
	for text, want := range map[string]Score{
		"92": {92, 92, 0}, "92.0": {92, 92, 0}, "92 pts": {92, 92, 0}, "91-93": {91, 93, 0}, "(91–93)+": {91, 93, 0},
		"95+": {95, 95, 0}, "4,2": {4.2, 4.2, 0}, "17/20": {17, 17, 20}, "4 out of 5 stars": {4, 4, 5},
	} {
		got, err := ParseScore(text)
		require.NoError(t, err, text)
		assert.Equal(t, want, got, text)
	}
	for _, text := range []string{"good", "93-91", "-3", "9 2"} {
		_, err := ParseScore(text)
		assert.Error(t, err, text)
	}
}

func TestParseAlcohol(t *testing.T) {
	for _, text := range []string{"13.5%", "13,5 % vol", "13.5", "0.135"} {
		got, err := ParseAlcohol(text)
		require.NoError(t, err, text)
		assert.Equal(t, 13.5, got, text)
	}
	_, err := ParseAlcohol("135%")
	assert.Error(t, err)
}

func TestParseDate(t *testing.T) {
	for text, want := range map[string]string{
		"2021-05-01": "2021-05-01", "2021-05-01T23:30:00-07:00": "2021-05-01", "2021/5/1": "2021-05-01", "20210501": "2021-05-01",
		"5/1/2021": "2021-05-01", "5/1/21 3:04 PM": "2021-05-01", "13/1/2021": "2021-01-13",
		"Feb 29, 2016": "2016-02-29", "29-Feb-16": "2016-02-29", "Monday, February 29th, 2016": "2016-02-29", "mardi 1 juin 2021": "2021-06-01",
		"44500": "2021-10-31", "1619827200": "2021-05-01", "1619827200000": "2021-05-01",
	} {
		got, err := ParseDate(text, monthFirst)
		require.NoError(t, err, text)
		assert.Equal(t, want, got.String(), text)
	}
	for _, text := range []string{"Feb 29, 2015", "2021", "May 2021", "13/13/2021", "soon", "0001-01-01"} {
		_, err := ParseDate(text, monthFirst)
		assert.Error(t, err, text)
	}
}

func TestParseVintage(t *testing.T) {
	for text, want := range map[string]Vintage{
		"2017.0": {Year: 2017}, `"2008"`: {Year: 2008}, "2,017": {Year: 2017}, "NV": {NonVintage: true}, "N.V.": {NonVintage: true},
	} {
		got, err := ParseVintage(text)
		require.NoError(t, err, text)
		assert.Equal(t, want, got, text)
	}
	for _, text := range []string{"0", "17", "2017.5", "9999", "old"} {
		_, err := ParseVintage(text)
		assert.Error(t, err, text)
	}
}

func TestVintageInTitle(t *testing.T) {
	none, nv := Vintage{}, Vintage{NonVintage: true}
	for _, c := range []struct {
		title, winery string
		want          Vintage
	}{
		{"Hazlitt 1852 Vineyards 2013 Riesling", "Hazlitt 1852 Vineyards", Vintage{Year: 2013}},
		{"Hazlitt 1852 Vineyards 2013 Riesling", "", Vintage{Year: 2013}},
		{"Hazlitt 1852 Vineyards Riesling", "", none},
		{"Elm Cuvée 2000 NV", "Elm", nv},
		{"Elm NV Cuvée 2000", "", nv},
		{"Elm Cuvée 2000 2015", "", Vintage{Year: 2015}},
		{"Elm Grande Cuvée 2015", "", Vintage{Year: 2015}},
		{"Elm 2011 1865 Syrah", "Elm", Vintage{Year: 2011}},
		{"Elm 1929 2015 Merlot", "", Vintage{Year: 2015}},
		{"Elm 1999 Merlot", "Elm 1999", none},
		{"Elm 2015 NV Cabernet", "NV", Vintage{Year: 2015}},
		{"Elm Solera 1927 Cream", "", none},
		{"Elm Colheita 1935", "", Vintage{Year: 1935}},
		{"Elm 7200 Merlot (2012)", "", Vintage{Year: 2012}},
		{"Elm Merlot '19", "", Vintage{Year: 2019}},
		{"’97 Elm Merlot", "", Vintage{Year: 1997}},
		{"Elm 2012 Class of '97", "", Vintage{Year: 2012}},
		{"Elm 10'19 Merlot", "", none},
	} {
		assert.Equal(t, c.want, VintageInTitle(c.title, c.winery), c.title)
	}
}

func TestPlain(t *testing.T) {
	for text, want := range map[string]string{
		"Real <i>terroir</i>.<br>Salt &amp; pepper": "Real terroir. Salt & pepper",
		"Salt &amp;amp; pepper":                     "Salt & pepper",
		"<script>run()</script>Plum":                "Plum",
		"Sugar <2 g/l, pH >3, <yum>, fruit&notes":   "Sugar <2 g/l, pH >3, <yum>, fruit&notes",
		"ChÃ¢teau dÂ’Orme Ã\u00a0 vendre":           "Château d’Orme à vendre",
		"ChÌ¢teau d‰ÛªOrme":                         "Château d’Orme",
		"Château SÃO JOÃO, Âgé, på ön":              "Château SÃO JOÃO, Âgé, på ön",
		" Cha\u0302teau\u00a0 d'Orme\u200b\x00\n":   "Château d'Orme",
	} {
		assert.Equal(t, want, Squeeze(Plain(text)), text)
	}
}

func TestSplitSignature(t *testing.T) {
	for text, want := range map[string][2]string{
		"Firm. 500 cases made. —JM":                {"Firm. 500 cases made.", "JM"},
		"Firm.--M.S.":                              {"Firm.", "M.S."},
		"Firm. — Sample Taster":                    {"Firm.", "Sample Taster"},
		"\n    Firm.          Sample A. Taster \n": {"Firm.", "Sample A. Taster"},
		"Firm.\n\n   Anne-Sample O’Taster MW":      {"Firm.", "Anne-Sample O’Taster MW"},
	} {
		note, taster := splitSignature(text)
		assert.Equal(t, want, [2]string{note, taster}, text)
	}
	for _, text := range []string{
		"A classic blend—GSM", "Firm. —Best Buy", "Firm.  Cabernet Sauvignon", "Firm.      Drink now.", "From Haut-Médoc Cru Bourgeois", "—JM",
	} {
		note, taster := splitSignature(text)
		assert.Equal(t, [2]string{text, ""}, [2]string{note, taster})
	}
}

func FuzzValues(f *testing.F) {
	for _, seed := range []string{"$1,200.50/1.5 L", "91-93+", "5/1/2021 3:04", "Feb 29, 2016", "13,5 %", "2,017", "Elm 1852 NV (375 ml)"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if price, err := ParsePrice(text, point); err == nil {
			require.True(t, price.Amount >= 0 && price.Amount <= kg.MaxPrice, price)
		}
		if size, err := ParseSize(text); err == nil {
			require.True(t, size >= kg.MinBottleML && size <= kg.MaxBottleML, size)
		}
		if score, err := ParseScore(text); err == nil {
			require.True(t, 0 <= score.Low && score.Low <= score.High, score)
		}
		if alcohol, err := ParseAlcohol(text); err == nil {
			require.True(t, alcohol >= 0 && alcohol <= kg.MaxAlcohol, alcohol)
		}
		if date, err := ParseDate(text, monthFirst); err == nil {
			again, err := ParseDate(date.String(), monthFirst)
			require.NoError(t, err)
			require.Equal(t, date, again)
		}
		stated, _ := ParseVintage(text)
		for _, vintage := range []Vintage{stated, VintageInTitle(text, "Elm")} {
			require.True(t, vintage.Year == 0 || kg.IsVintage(vintage.Year) && !vintage.NonVintage, vintage)
		}
		require.LessOrEqual(t, SizeInTitle(text), kg.MaxBottleML)
	})
}

func FuzzText(f *testing.F) {
	for _, seed := range []string{"<i>Plum</i> &amp; fig. —JM", "ChÃ¢teau", "Firm.      Sample Taster", "e\u200b\u0301"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if !utf8.ValidString(text) {
			return
		}
		note, taster := splitSignature(Plain(text))
		require.True(t, utf8.ValidString(note) && utf8.ValidString(taster))
		require.Equal(t, Squeeze(note), Squeeze(Squeeze(note)))
	})
}
