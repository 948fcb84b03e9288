package prices_test

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/prices"
)

// Each case is one winery. A quote is "cuvée vintage points price", with 0 for unknown points, and
// ends in ! and its peers' price if it is suspect.
var cases = map[string]string{
	"Mouton cut at the comma":          "a 2006 95 820; a 2007 93 420; a 2009 98 1 !545; a 2010 99 1 !545; a 2011 95 545",
	"most of Le Pin cut at the comma":  "a 2001 96 550; a 2002 93 700; a 2005 94 2 !550; a 2007 90 1 !550; a 2009 98 3 !550; a 2010 99 3 !550",
	"the same without points":          "a 2001 0 550; a 2005 0 2 !550; a 2009 0 3 !550; a 2010 0 3 !550",
	"Pétrus by two critics":            "a 2011 91 1 !2000; a 2011 97 2000; a 2014 96 2500",
	"Pétrus with no peers":             "a 2005 100 4 !250",
	"a lost decimal point":             "a 2008 88 40; a 2009 90 55; a 2011 89 400 !42; a 2012 89 42; a 2014 88 40",
	"two lost decimals, in one wine":   "a 2015 88 25; a 2015 88 2500 !25; a 2015 89 2500 !25",
	"the same in a wine's one review":  "a 2015 92 4500 !60; b 2015 90 30; c 2014 93 60",
	"the same with no peers":           "a 2015 87 2500 !20",
	"the same at a fine wine":          "a 2014 93 60; a 2015 94 6500 !70; a 2016 93 70; b 2016 96 400",
	"the vintage as the price":         "a 2013 91 2013 !35",
	"the same at a dear winery":        "a 2013 96 2013 !200; b 2013 95 200; c 2013 93 90",
	"a wine's reviews outvote the one": "a 2015 90 20 !400; a 2015 90 400; a 2015 91 420",

	"a Best Buy":                    "a 2011 85 4; a 2012 86 5; b 2012 90 6",
	"a winery's one icon":           "a 2009 91 780; b 2010 88 37; c 2010 90 25",
	"a rare sweet wine":             "a 2007 90 700; b 2007 88 25; c 2007 87 18",
	"Romanée-Conti alone":           "a 1999 100 37870",
	"Romanée-Conti in a poor year":  "a 1992 86 9000; b 2005 100 7580",
	"an old bottle":                 "a 1982 100 16995; a 2005 99 840; a 2009 97 799; a 2010 98 679",
	"a release price of long ago":   "a 1982 94 80; a 2004 95 600; a 2006 96 800; a 2007 95 550",
	"Haut-Brion then and now":       "a 1989 100 90; a 1989 100 3499; a 1988 98 95; a 1990 96 110",
	"Lafleur then and now":          "a 2000 91 6975; a 2000 100 425; a 2001 93 200; a 2005 94 2885",
	"a dear wine at its own year":   "a 2009 98 2009; a 2010 98 1340",
	"two prices that bear each out": "a 1990 89 300; a 1990 89 280; a 1989 88 30; a 1988 88 25; a 1985 87 20",
}

func parse(t *testing.T, name, text string) (quotes []prices.Quote, want []float64) {
	t.Helper()
	for item := range strings.SplitSeq(text, "; ") {
		var (
			cuvee            string
			vintage, points  int
			price, peerPrice float64
		)
		item, peers, _ := strings.Cut(item, " !")
		_, err := fmt.Sscan(item+" "+cmp.Or(peers, "0"), &cuvee, &vintage, &points, &price, &peerPrice)
		require.NoError(t, err)
		quote := prices.Quote{Wine: kg.ID(fmt.Sprint(name, cuvee, vintage)), Cuvee: kg.ID(name + cuvee), Winery: kg.ID(name), Price: price, Vintage: &vintage}
		if points > 0 {
			quote.Points = &points
		}
		quotes, want = append(quotes, quote), append(want, peerPrice)
	}
	return quotes, want
}

func TestSuspects(t *testing.T) {
	for name, text := range cases {
		quotes, want := parse(t, name, text)
		assert.Equal(t, want, prices.Suspects(quotes, quotes), name)
	}
}

func TestVerdictsDoNotDependOnOrder(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 300 {
		var items []string
		for range 1 + random.IntN(12) {
			price := []int{1, 3, 8, 20, 25, 200, 250, 900, 2010, 2500}[random.IntN(10)]
			items = append(items, fmt.Sprintf("%c %d %d %d", 'a'+random.IntN(2), 1995+5*random.IntN(5), 84+random.IntN(17), price))
		}
		quotes, _ := parse(t, "winery", strings.Join(items, "; "))
		want := prices.Suspects(quotes, quotes)
		random.Shuffle(len(quotes), func(i, j int) { quotes[i], quotes[j], want[i], want[j] = quotes[j], quotes[i], want[j], want[i] })
		require.Equal(t, want, prices.Suspects(quotes, quotes), items)
	}
}

func TestDropSuspect(t *testing.T) {
	record := func(title string, points int, price float64) kg.Record {
		return kg.Record{WineFacts: kg.WineFacts{Title: title}, ReviewFacts: kg.ReviewFacts{Points: &points, Price: &price}}
	}
	records := []kg.Record{record("Mouton", 99, 1), {}, record("Best Buy", 85, 4)}
	prices.DropSuspect(records)
	assert.Nil(t, records[0].Price)
	assert.Equal(t, new(4.0), records[2].Price)
}
