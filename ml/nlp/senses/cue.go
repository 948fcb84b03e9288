package senses

import (
	"strings"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/ml/nlp/text"
	"github.com/winegraph/winegraph/ml/nlp/wheel"
)

// cue is a class of words. Cues are features beside the words, so that a few hundred labelled
// sentences teach a model about thousands of words. Saved models hold their numbers.
type cue uint8

const (
	noCue    cue = iota
	look         // names the appearance: "hue"
	tint         // a colour: "ruby"
	nose         // names the smell: "bouquet"
	fragrant     // "perfumed"
	mouth        // a place in the mouth, for taste or touch: "palate"
	flavor       // names the taste: "acidity"
	savor        // describes the taste: "fruity"
	note         // smelt or tasted: "cherry"
	feel         // names or describes the texture: "tannins", "velvety"
	heft         // often of the texture: "soft", "structured"
	vague        // sometimes of the texture: "rich", "big"
	opening      // "opens with" mostly brings in aromas
	serving      // what follows is food: "pair"
	scented      // a savor, note or heft in a sentence about the nose alone
	hefts        // a second heft in one sentence
	cueCount
)

// The words of cueWords outrank those that the wheel gives.
var cueWords = map[cue]string{
	look: `color colour colored coloured coloring hue hued appearance rim opaque translucent colorless limpid cloudy
		hazy tint tinted bricking looking`,
	tint: `ruby garnet pink gold golden amber pale inky copper coppery purple crimson magenta mahogany luminous
		brick scarlet brownish brassy`,
	nose: `aroma nose bouquet scent scented smell smelling smelled whiff sniff sniffing perfume fragrance aromatically
		nosing odor odour nostril inhale`,
	fragrant: `perfumed aromatic fragrant redolent`,
	mouth:    `palate mouth midpalate finish finishing tongue sip close attack end`,
	flavor: `flavor flavour flavored flavoured flavorful flavourful taste tasting aftertaste acidity acid acidic sweetness
		bitterness fruitiness tartness sugar sugary dryness tang saltiness sourness cloying`,
	savor: `sweet sweeter sweetly bitter sour tart fruity tangy zesty juicy crisp dry drier dryish salty savory savoury
		citric crispness freshness zingy zippy racy mouthwatering ripe ripeness overripe tasty spicy succulent minerality
		dilute diluted jammy fruit fruited oaky juiciness zestiness`,
	feel: `tannin tannic texture textured textural texturally mouthfeel feel feeling body bodied silky silken silkiness
		velvety satiny chewy grip grippy gripping astringent astringency supple creaminess viscous viscosity unctuous
		oily mousse perlage bubble bead fizz fizzy frothy foamy spritz spritzy effervescence effervescent prickle
		weight weighty lightweight heft hefty smooth smoothness smoothly softness roundness firmness plush grainy
		gritty drying clampy grabby scratchy raspy abrasive scouring mouthfilling mouthcoating consistency thickness
		puckering tingling density flabby heavy`,
	heft: `soft softer softly round rounded firm firmly structure structured dense densely lean taut fleshy creamy thick
		plump chunky rough hard polished sleek slender angular broad lush heat hot muscular sturdy burly thin watery
		syrupy sticky wiry coarse rugged tough lithe linear compact bulky blocky edgy backbone framework`,
	vague: `rich richness full big light powerful power concentrated concentration solid bold opulent warm warmth delicate
		gentle austere sharp robust extracted soften alcohol tight tightly flat`,
	opening: `open opening`,
	serving: `pair paired pairing serve served accompany accompaniment companion partner`,
	// The wheel's words that, alone, say nothing of a sense.
	noCue: `wine blend grape vine soil year young old age mature fresh clean long short white red black green yellow blue
		dark rose bright deep wood barrel steel stone table glass salmon straw lively pure`,
}

// cuesOf classes the single words of a wheel by their senses, and adds cueWords.
func cuesOf(vocabulary *wheel.Wheel) map[string]cue {
	cues := map[string]cue{}
	for _, descriptor := range vocabulary.Descriptors {
		category := vocabulary.Categories[vocabulary.Subcategories[descriptor.Subcategories[0]].Category]
		class := noCue
		switch {
		case descriptor.Sense == wheel.Touch:
			class = vague
		case (descriptor.Sense == wheel.Smell || descriptor.Sense == wheel.Taste) && !strings.EqualFold(category.Name, "overall"):
			class = note
		}
		for _, term := range descriptor.Terms {
			if class != noCue && !strings.ContainsAny(term, " -'") {
				cues[singular(term)] = class
			}
		}
	}
	for class, words := range cueWords {
		for word := range strings.FieldsSeq(words) {
			cues[singular(word)] = class
		}
	}
	return cues
}

func singular(word string) string { return string(text.Singular([]byte(kg.Fold(word)))) }
