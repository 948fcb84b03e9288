package ask

import "github.com/winegraph/winegraph/kg"

func (k keywords) addStyles() {
	for style, list := range map[kg.Style]string{
		kg.Red:       "red, reds, rouge, rosso, tinto",
		kg.White:     "white, whites, bianco, blanco",
		kg.Rose:      "rose, roses, rosado, rosato, pink, blush",
		kg.Sparkling: "sparkling, sparkler, sparklers, bubbly, bubblies, bubbles, fizz, fizzy, spumante",
		kg.Dessert:   "dessert, desserts, desert, pudding wine, stickies",
		kg.Fortified: "fortified",
	} {
		k.addCondition(named(facetStyle, string(style)), list)
	}
	k.addCondition(named(facetStyle, string(kg.Sparkling)).negation(), "still wine|wines")
	k.addCondition(either([]condition{named(facetStyle, string(kg.Rose)), named(facetVariety, "Zinfandel")}), "white zinfandel|zinfandels|zin")
	k.addCondition(condition{facet: facetNonVintage}, "nv, n v, non vintage, nonvintage, multi vintage, no vintage")
}

// addTastes covers the words that mean more, or less, in a question than in a note.
func (k keywords) addTastes() {
	taste := func(c condition, wishes []condition, list string) {
		k.add(piece{role: roleCondition, condition: c, wishes: wishes}, list)
	}
	has := func(names ...string) condition { return named(facetDescriptor, names...) }
	taste(has("oak"), nil, "woody, wooded, wood, barrel aged|fermented, oak aged")
	taste(has("oak").negation(), []condition{has("unoaked")}, "unoaked, un oaked, unwooded, naked")
	taste(has("oak").negation(), nil, "low oak")
	taste(has("tannic").negation(), []condition{has("soft tannins", "light tannins", "smooth tannins", "silky tannins")},
		"low|little|few|lower|fewer tannin|tannins, low in tannin|tannins")
	taste(has("tannic"), nil, "high|heavy|strong|big tannin|tannins, high in tannin|tannins")
	taste(has("acidic").negation(), []condition{has("low acidity", "soft acidity", "soft")}, "low|lower acid|acidity, low in acid|acidity")
	taste(has("light-bodied", "light"), []condition{has("light-bodied")}, "light, lighter")
	taste(has("full-bodied"), nil, "full, fuller, heavier")
	taste(has("sweet"), []condition{named(facetStyle, string(kg.Dessert), string(kg.Fortified)), has("semisweet", "residual sugar", "honey")},
		"sweet, sweeter, sweetness")
	k.addCondition(named(facetFood, "cream sauce"), "white sauce")
	k.addCondition(named(facetFood, "tomato sauce"), "red sauce")
	taste(has("age-worthy"), nil, "cellar, cellaring, to|can|will age|keep, age|ages well, lay down, for aging|ageing")
	taste(has("rose"), nil, "rose notes|aromas|aroma|scent|scented, of|like roses")
	taste(has("ready"), nil, "drink|drinking|drinkable|enjoy|open now, drink|open right away|now")
	taste(has("spice"), nil, "spicey")
	taste(has("oak"), nil, "oakey")
	k.addCondition(either(
		[]condition{{facet: facetAlcohol, bounds: kg.Range{Lte: new(float64(lowAlcohol))}}}, []condition{has("low alcohol")},
	), "low|lower alcohol|abv, low in alcohol")
}
