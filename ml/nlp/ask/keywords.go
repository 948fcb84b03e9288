package ask

import (
	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/ml/nlp/text"
)

// What vague words mean, in dollars, points and percent.
const (
	cheapPrice      = 15
	affordablePrice = 25
	expensivePrice  = 50
	highPoints      = 90
	lowAlcohol      = 12
)

// keywords maps phrases, as lex spells them, to their parts.
type keywords map[string]piece

func (k keywords) add(p piece, list string) {
	for _, phrase := range text.Phrases(list) {
		k[phrase] = p
	}
}

func (k keywords) addRole(r role, list string) { k.add(piece{role: r}, list) }

func (k keywords) addCondition(c condition, list string) {
	k.add(piece{role: roleCondition, condition: c}, list)
}

func newKeywords() keywords {
	k := keywords{}
	k.addFillers()
	k.addGrammar()
	k.addFollowUps()
	k.addRankings()
	k.addStyles()
	k.addTastes()
	return k
}

func (k keywords) addFillers() {
	k.addRole(roleFiller, `wine, wines, vino, bottle, bottles, glass, something, anything, one, ones, thing, things, stuff,
		please, pls, thanks, thank, hi, hello, hey, ok, okay, yes, actually, now, just, only, maybe, perhaps, preferably,
		ideally, find, show, give, get, got, tell, list, recommend, recommended, recommendation, recommendations, suggest,
		suggestion, suggestions, pick, choose, help, looking, look, search, searching, want, wants, wanted, wanna, need,
		needs, like, likes, love, loves, prefer, prefers, enjoy, enjoys, fancy, buy, try, drink, drinks, drinking, sip, spend,
		spending, pay, go, cost, costs, costing, priced, price, prices, make, made, produced, grown, comes, come, keep, let, lets,
		see, know, think, must, options, option, choice, kind, kinds, sort, type, types, style, styles, grape, grapes, variety,
		varieties, varietal, region, regions, country, area, winery, producer, vintage, vintages, year, notes, note, flavor,
		flavors, flavour, flavours, flavored, aroma, aromas, hint, hints, taste, tastes, tasting, smell, smells, smelling,
		nose, palate, touch, character, finish, very, really, quite, fairly, rather, somewhat, slightly, bit, little, lot, lots,
		plenty, super, extra, overly, especially, particularly, more, much, even, still, again, same, other, else, ever,
		available, reviewed, reviews, review, tasted, rated, scored, according, per, whats, im, id, ive, side, way, mood,
		sure, either, up, big|huge fan, fan, fans, keen, full of, pretty much, not only|just, nothing but, why not, no doubt,
		what|how about, a bottle, money, tonight, today, someone, anyone, open, bring, point me, goes, usually, normally, often,
		always, many, few, several, each, apiece, raise, increase, reduce, new to, wondering, curious, interested, advice, idea, ideas,
		looking|look|searching|search|hoping|asking|hunting|shopping|mood|opt|go|going for, anywhere in|from`)
	k.addRole(roleAside, `gift, present, birthday, wedding, anniversary, party, celebration, celebrate, date night, dinner date, a date,
		christmas, holiday, holidays, weekend, weeknight, summer, winter, spring, autumn, fall, beach, pool, patio, porch,
		hot|warm|cold|cool day|days|night|evening|weather|climate, special occasion, mom, mum, mother, dad, father, wife, husband,
		partner, boss, friend, friends, family, guests, sister, brother, parents, beginner, beginners, cooking, dinner, lunch, supper,
		meal, food, dish, dishes, cuisine, headache, alcoholic free, non alcoholic, alcohol free, no|zero alcohol, near me,
		in stock, worse, sulfites, sulphites, low sugar|calorie|carb, new year s eve|day, new years eve|day, new year s, new years, valentine s day,
		valentines day, graduation, dinner party, sangria, mimosas, cocktail, cocktails, spritz, mulled, chilled, average, two, three,
		four, couple, dozen, different, domestic, imported, local, north, south, east, west, northern, southern, eastern, western`)
	k.add(piece{role: roleAside, ranks: true}, `organic, biodynamic, natural, vegan, kosher, sustainable, orange wine|wines,
		old vine|vines, magnum, screw cap, screwcap, late harvest, ice wine, single vineyard, grand|premier cru, gran reserva,
		reserva, riserva, reserve, brut, cru, blanc de blancs|noirs, skin contact`)
}

func (k keywords) addGrammar() {
	k.addRole(roleNot, `not, no, non, un, nothing, none, neither, less, zero, isn t, isnt, aren t, arent, hardly, barely,
		too much, minimal, low|light|easy on, low in, very little, little to|or no, skip, minus, sans, far from`)
	k.addRole(roleDislike, `never, don|doesn|didn|can|won|wouldn|shouldn|mustn|couldn t, dont, doesnt, cant, wont, cannot,
		do|does|would|will|should|must not, rather not, not a|an fan, not into|keen|fond|interested|crazy`)
	k.addRole(roleWithout, `without, w / o, except, excepting, excluding, exclude, excludes, avoid, avoiding, hate, hates, hated, dislike,
		dislikes, detest, loathe, despise, anything|anywhere|everything|all|any but, any wine|red|white|grape|country|region but,
		other|rather than, apart|aside|away from, instead of, outside, besides, free of|from, tired|sick|bored of|with,
		allergic to, leave out, rule out, lacks, lacking, enough of, had enough, steer clear, can t stand|bear, cant|cannot stand|bear`)
	k.addRole(roleFree, `free, excluded, is|are out, no thanks`)
	k.addRole(roleLike, `similar to, something|anything|wine|wines|more like, alternative|alternatives to, substitute for,
		reminiscent of, comparable to`)
	k.addRole(roleWith, `with, w /`)
	k.addRole(roleServing, `for, alongside, pair, pairs, paired, pairing, pairings, match, matches, accompany, complement, serve,
		serving, served, eat, eating, having, making, grilling, roasting, go|goes|going|drink|work|works|pair|pairs|serve|well|good|best|great|perfect with`)
	k.addRole(roleToo, `too`)
	k.addRole(roleOr, `or, /, and / or, nor, versus, vs`)
	k.addRole(roleAnd, `and, &, +`)
	k.addRole(roleStop, `but, yet, though, although, however, because, ., ;, :, !, ?, (, ), -`)
	k[","], k["\n"] = piece{role: roleComma}, piece{role: roleStop}
}

func (k keywords) addFollowUps() {
	k.addRole(roleAlso, `also, as well, add, include, including, plus`)
	k.addRole(roleInstead, `instead, switch|change to`)
	k.addRole(roleReset, `start over|again, reset, new search, forget everything|that|it, never mind, nevermind`)
	k.addRole(roleRelax, `don|doesn t mind|care, dont mind|care, do not mind|care, forget, drop, remove, ignore, regardless of,
		doesn t have|need to, need not, not necessarily, with or without, never mind the`)
	for facet, nouns := range map[facet]string{
		facetPrice: "price|budget|cost", facetPoints: "score|rating|points", facetVintage: "vintage|year|age",
		facetPlace: "country|region|place|origin", facetVariety: "grape|variety|varietal", facetStyle: "color|colour|style",
		facetWinery: "winery|producer", facetTaster: "taster|critic|reviewer", facetDescriptor: "flavor|flavors|flavour|taste",
	} {
		for _, phrase := range []string{
			"any|whatever|forget|ignore|drop|remove " + nouns, "forget|ignore|drop|remove|whatever the " + nouns,
			"regardless of " + nouns, "no " + nouns + " limit|cap|preference|restriction", "forget about " + nouns,
			"don t care|mind about|the " + nouns, "don t care about the " + nouns, "dont care about " + nouns,
			nouns + " doesn t matter", nouns + " doesnt matter", nouns + " does not matter",
			nouns + " is no object|issue", nouns + " is not important",
		} {
			k.add(piece{role: roleAny, condition: condition{facet: facet}}, phrase)
		}
	}
	k.add(piece{role: roleAny, condition: condition{facet: facetPrice}}, "money is no object, money no object, no budget|limit")
	k.add(piece{role: roleAny, condition: condition{facet: facetPlace}}, "anywhere")
	for facet, nouns := range map[facet]string{
		facetPlace: "region|regions|place|area|country|countries", facetVariety: "grape|grapes|variety|varieties|varietal",
		facetWinery: "winery|wineries|producer|producers", facetStyle: "color|colour",
	} {
		k.add(piece{role: roleOther, condition: condition{facet: facet}}, "different|another "+nouns)
	}
	k.add(piece{role: roleOther, condition: condition{facet: facetPlace}}, "elsewhere, somewhere|anywhere|someplace else")

	shift := func(facet facet, rises bool, list string) {
		k.add(piece{role: roleShift, condition: condition{facet: facet}, rises: rises}, list)
	}
	shift(facetPrice, false, "cheaper, less expensive|pricey|costly, more affordable, lower price|priced, spend less")
	shift(facetPrice, true, "pricier, dearer, fancier, more expensive|premium|upscale, higher price|priced|end, spend more")
	shift(facetPoints, true, "better, higher|better rated|scoring|score|scores|rating|points|quality, more points")
	shift(facetVintage, false, "older, earlier, more mature|aged, too young")
	shift(facetVintage, true, "newer, younger, more recent, too old")
}

func (k keywords) addRankings() {
	order := func(field kg.OrderField, direction kg.Direction, list string) {
		k.add(piece{role: roleOrder, order: kg.WineOrder{Field: field, Direction: direction}}, list)
	}
	order(kg.ByPoints, kg.Descending, "best, top, finest, greatest, highest|best|top rated|scoring|score|scores|rating|points|reviewed")
	order(kg.ByPoints, kg.Ascending, "worst, lowest|worst rated|scoring|score|scores|rating|points")
	order(kg.ByPrice, kg.Ascending, "cheapest, cheapest to most expensive, least expensive, lowest price|priced|cost, most affordable")
	order(kg.ByPrice, kg.Descending, "priciest, dearest, most expensive, highest price|priced")
	order(kg.ByVintage, kg.Ascending, "oldest, old")
	order(kg.ByVintage, kg.Descending, "newest, youngest, latest, most recent, recent")
	order(kg.ByValue, kg.Descending, `value, values, bargain, bargains, steal, qpr, best|good|great|top|better|excellent value|values|buy|buys|deal|deals,
		value for money, bang for the|my|your buck, bang for buck, underrated, hidden gem|gems`)
	for _, by := range []struct {
		field kg.OrderField
		nouns string
		usual kg.Direction
	}{
		{kg.ByPrice, "price|cost", kg.Ascending},
		{kg.ByPoints, "points|score|rating", kg.Descending},
		{kg.ByVintage, "vintage|year", kg.Descending},
	} {
		for _, sorted := range []string{"by " + by.nouns, "sort|sorted|order|ordered|rank|ranked by " + by.nouns} {
			order(by.field, by.usual, sorted)
			order(by.field, kg.Ascending, sorted+" ascending|asc|increasing, "+sorted+" low|lowest to high|highest")
			order(by.field, kg.Descending, sorted+" descending|desc|decreasing, "+sorted+" high|highest to low|lowest")
		}
	}
	k.addRole(rolePraise, `good, great, nice, fine, lovely, decent, excellent, amazing, awesome, fantastic, wonderful, delicious,
		tasty, perfect, ideal, quality, special, pretty good, solid, outstanding, superb, favorite, popular, impress, impressive`)

	atMost := func(price float64) *condition {
		return &condition{facet: facetPrice, bounds: kg.Range{Lte: &price}, vague: true}
	}
	atLeast := func(price float64) *condition {
		return &condition{facet: facetPrice, bounds: kg.Range{Gte: &price}, vague: true}
	}
	k.add(piece{role: roleCondition, condition: *atMost(cheapPrice), opposite: atLeast(affordablePrice)}, "cheap, cheaply, low cost|price|priced")
	k.add(piece{role: roleCondition, condition: *atMost(affordablePrice), opposite: atLeast(affordablePrice)},
		"inexpensive, affordable, budget, economical, budget|wallet friendly, reasonably priced, reasonable price")
	k.add(piece{role: roleCondition, condition: *atLeast(expensivePrice), opposite: atMost(affordablePrice)},
		"expensive, pricey, pricy, costly, splurge, premium, luxury, high end, upscale, break|breaks|breaking the bank, a fortune")
	k.addCondition(condition{facet: facetPrice, bounds: kg.Range{Gte: new(20.0), Lte: new(float64(expensivePrice))}, vague: true},
		"mid range|priced|price, medium priced|price, midrange, moderately priced")
	k.addCondition(condition{facet: facetPoints, bounds: kg.Range{Gte: new(float64(highPoints))}, vague: true},
		"highly|well|high rated|scoring|reviewed|scored, high|good|great score|scores|rating|ratings|points, high quality, acclaimed")
	k.addCondition(condition{facet: facetPoints, bounds: kg.Range{Gte: new(float64(maxPoints))}}, "perfect score|scores|rating")
}
