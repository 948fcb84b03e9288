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
	money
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
	// sign is that of the currency, if the cue names one.
	sign string
}

// numberCues are the phrases that may stand before a number, and those that may follow it.
type numberCues struct{ before, after map[string]cue }

func newNumberCues() numberCues {
	return numberCues{
		before: cuesOf(map[cue]string{
			{comparison: below}:                  "under, below, less|lower|fewer than, <, sub, beneath",
			{comparison: below, hint: money}:     "cheaper than, less expensive than",
			{comparison: below, hint: vintage}:   "before, pre, older|earlier than, prior to",
			{comparison: atMost}:                 "up to, at most, max, maximum, <=, ≤, within, limit, capped at, until, through, no|not more|higher than",
			{comparison: above}:                  "over, above, more|higher|greater than, >, exceed, exceeding, north of, beyond",
			{comparison: above, hint: points}:    "better than",
			{comparison: above, hint: money}:     "pricier than, more expensive than",
			{comparison: above, hint: vintage}:   "after, post, newer|younger|later than, more recent than",
			{comparison: atLeast}:                "at least, atleast, min, minimum, >=, ≥, since, starting at|from, upwards of, no|not less|lower|fewer than",
			{comparison: atLeast, hint: vintage}: "last, past",
			{comparison: about}:                  "around, about, roughly, approximately, approx, near, close to, circa, ~",
			{comparison: exactly}:                "exactly, =, precisely",
			{comparison: between}:                "between",
			{unit: money, sign: "$"}:             "$, us $, usd",
			{unit: money, sign: "€"}:             "€, eur",
			{unit: money, sign: "£"}:             "£, gbp",
			{unit: money, sign: "¥"}:             "¥",
			{hint: money}:                        "price, priced, prices, cost, costs, costing, budget, spend, pay, for",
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
			{comparison: atMost}:                 "or|and less|under|below|lower|fewer, max, maximum, tops, at most, limit",
			{comparison: atMost, hint: money}:    "or|and cheaper, budget",
			{comparison: atMost, hint: vintage}:  "or|and older|earlier",
			{comparison: about}:                  "ish, or so, range",
			{unit: money, sign: "$"}:             "$, dollar, dollars, buck, bucks, usd",
			{unit: money, sign: "€"}:             "€, euro, euros, eur",
			{unit: money, sign: "£"}:             "£, pound, pounds, quid, gbp",
			{unit: money, sign: "¥"}:             "¥, yen",
			{unit: points}:                       "point, points, pt, pts, pointer, pointers, / 100, out of 100",
			{hint: points}:                       "rating, rated, score",
			{unit: percent}:                      "%, percent",
			{hint: percent}:                      "alcohol, abv",
			{hint: vintage}:                      "vintage, vintages",
			{unit: yearsOld}:                     "year|years|yr|yrs old, years of age",
			{unit: otherUnit}:                    "ml, l, cl, star, stars, people, guests, bottles, wines, years, months, cases, calories, k",
		}),
	}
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
