package ask

import "github.com/winegraph/winegraph/ml/nlp/text"

// comparison is how a quantity bounds its facet.
type comparison uint8

const (
	unstated comparison = iota
	below
	atMost
	above
	atLeast
	about
	exactly
	between
)

// unit is what the words around a number say of it.
type unit uint8

const (
	noUnit unit = iota
	amount
	points
	percent
	vintage
	yearsOld
	readyYear
	// otherUnit is one that no filter has: millilitres, stars, people.
	otherUnit
)

// cue is a phrase beside a number.
type cue struct {
	comparison comparison
	unit       unit
	// hint is the unit if nothing else tells: "cheaper than 20", but "cheaper than the 2015".
	hint unit
	// currency is an ISO 4217 code, or "$" for whichever dollar the graph has.
	currency string
}

// numberCues are the phrases that may stand before a number, and those that may follow it.
type numberCues struct{ before, after map[string]cue }

var currencies = map[string]string{
	"$": "$, dollar, dollars, buck, bucks, dolars", "USD": "usd, us $|dollars", "EUR": "€, eur, euro, euros", "GBP": "£, gbp, pound, pounds, quid, sterling",
	"JPY": "¥, jpy, yen", "CAD": "cad, c|ca|cad $, canadian dollars", "AUD": "aud, au|aud $, aussie|australian dollars", "NZD": "nzd, nz $|dollars",
	"CHF": "chf, francs, swiss francs", "INR": "₹, inr, rupees", "ZAR": "zar, rand", "CNY": "cny, rmb, yuan", "MXN": "mxn, pesos", "BRL": "brl, reais",
	"SEK": "sek, kr, kronor", "NOK": "nok, kroner", "DKK": "dkk", "PLN": "pln, zloty", "SGD": "sgd", "HKD": "hkd, hk $", "KRW": "krw",
}

func newNumberCues() numberCues {
	cues := numberCues{
		before: cuesOf(map[cue]string{
			{comparison: below}:                  "under, undr, below, less|lower|fewer than|then, <, sub, beneath",
			{comparison: below, hint: amount}:    "cheaper than, less expensive than",
			{comparison: below, hint: vintage}:   "before, pre, older|earlier than, prior to",
			{comparison: atMost}:                 "up to, upto, at most, max, cap, tops out at, maximum, <=, ≤, within, limit, capped at, until, through, no|not more|higher than",
			{comparison: above}:                  "over, above, more|higher|greater than, >, exceed, exceeding, north of, beyond",
			{comparison: above, hint: points}:    "better than",
			{comparison: above, hint: amount}:    "pricier than, more expensive than",
			{comparison: above, hint: vintage}:   "after, post, newer|younger|later than, more recent than",
			{comparison: atLeast}:                "at least, atleast, min, minimum, >=, ≥, since, starting at|from, upwards of, no|not less|lower|fewer than",
			{comparison: atLeast, hint: vintage}: "last, past",
			{comparison: about}:                  "around, about, roughly, like, ballpark, approximately, approx, near, close to, circa, ~",
			{comparison: exactly}:                "exactly, =, precisely",
			{comparison: between}:                "between",
			{hint: amount}:                       "price, priced, prices, cost, costs, costing, budget, spend, pay, for",
			{hint: points}:                       "rated, rating, ratings, score, scores, scored, scoring, points, pts",
			{hint: percent}:                      "alcohol, abv",
			{hint: vintage}:                      "vintage, vintages, year",
			{unit: readyYear}: `ready|drinkable|peaking|drink|drinking|open|opening in|by|during, ready to drink|open in|by, ready for,
				cellar|keep|hold|age|last until|till|through`,
		}),
		after: cuesOf(map[cue]string{
			{comparison: atLeast}:                "+, plus, or|and more|higher|above|up|over|greater, minimum, min, upwards",
			{comparison: atLeast, hint: points}:  "or|and better",
			{comparison: atLeast, hint: vintage}: "or|and newer|later|younger, onward, onwards",
			{comparison: atMost}:                 "or|and less|under|below|lower|fewer, max, maximum, tops, at most, limit, cap, ceiling",
			{comparison: atMost, hint: amount}:   "or|and cheaper, budget, to spend, each, apiece, a|per bottle, total",
			{comparison: atMost, hint: vintage}:  "or|and older|earlier",
			{comparison: about}:                  "ish, or so, range",
			{unit: points}:                       "point, points, pt, pts, pointer, pointers, / 100, out of 100",
			{hint: points}:                       "rating, rated, score",
			{unit: percent}:                      "%, percent",
			{hint: percent}:                      "alcohol, abv",
			{hint: vintage}:                      "vintage, vintages",
			{unit: yearsOld}:                     "year|years|yr|yrs old, years of age",
			{unit: otherUnit}:                    "ml, l, cl, star, stars, people, guests, bottles, wines, years, months, cases, k, th, nd, rd, ppl, adults, friends, pack",
		}),
	}
	for currency, names := range currencies {
		for _, phrase := range text.Phrases(names) {
			cues.before[phrase], cues.after[phrase] = cue{unit: amount, currency: currency}, cue{unit: amount, currency: currency}
		}
	}
	return cues
}

func cuesOf(lists map[cue]string) map[string]cue {
	cues := map[string]cue{}
	for c, list := range lists {
		for _, phrase := range text.Phrases(list) {
			cues[phrase] = c
		}
	}
	return cues
}
