package sentiment

import (
	"slices"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/ml/nlp/text"
)

// Aspect is a side of a wine that a note can praise or blame.
type Aspect string

// The aspects. Overall takes the opinions that name no other.
const (
	Appearance Aspect = "APPEARANCE"
	Aroma      Aspect = "AROMA"
	Flavor     Aspect = "FLAVOR"
	Acidity    Aspect = "ACIDITY"
	Tannin     Aspect = "TANNIN"
	Texture    Aspect = "TEXTURE"
	Oak        Aspect = "OAK"
	Balance    Aspect = "BALANCE"
	Finish     Aspect = "FINISH"
	Aging      Aspect = "AGING"
	Value      Aspect = "VALUE"
	Overall    Aspect = "OVERALL"
)

var aspectPhrases = map[Aspect]string{
	Appearance: `color colour colored coloured hue appearance`,
	Aroma:      `aroma aromatic nose bouquet whiff scent scented smell smelling perfume perfumed fragrance fragrant`,
	Flavor:     `flavor flavour flavored flavorful taste tasty palate mouth fruit fruitiness sweetness`,
	Acidity:    `acidity acid acidic flabby high_acid low_acid`,
	Tannin:     `tannin tannic astringent astringency grip`,
	Texture:    `texture textured mouthfeel feel body bodied full_bodied weight structure mousse bubble perlage`,
	Oak:        `oak oaky oaked overoaked over_oaked wood woody`,
	Balance:    `balance balanced unbalanced harmony harmonious disjointed out_of_balance off_balance`,
	Finish:     `finish finishing aftertaste length long_finish the_close the_end`,
	Aging:      `age aging ageing age_well will_age ageworthy age_worthy cellar cellaring potential future past_its_prime`,
	Value:      `value price priced pricey overpriced bargain affordable good_value great_value best_buy well_priced`,
}

// AspectSentiment is what a note thinks of one aspect, and the words that say so.
type AspectSentiment struct {
	Aspect Aspect `json:"aspect"`
	kg.Sentiment
	Opinions []Passage `json:"opinions"`
}

// Aspects scores each aspect on which a note has an opinion, in order of first mention.
func (a *Analyzer) Aspects(note string) []AspectSentiment {
	aspects, totals := []AspectSentiment{}, map[Aspect]float64{}
	offsets := text.NewOffsets(note)
	for tokens := range text.BySentence(note) {
		found := a.weigh(nil, note, tokens)
		for i, opinion := range found {
			if opinion.weight == 0 {
				continue
			}
			aspect := aspectOf(found, i, tokens)
			at := slices.IndexFunc(aspects, func(known AspectSentiment) bool { return known.Aspect == aspect })
			if at < 0 {
				at, aspects = len(aspects), append(aspects, AspectSentiment{Aspect: aspect})
			}
			totals[aspect] += opinion.weight
			aspects[at].Sentiment = sentimentOf(totals[aspect])
			span := text.Span{Start: tokens[opinion.first].Start, End: tokens[opinion.last].End}
			aspects[at].Opinions = append(aspects[at].Opinions, passage(note, span, &offsets, opinion.weight))
		}
	}
	return aspects
}

// No aspect is further than this many words from an opinion on it.
const aspectReach = 8

// aspectOf finds what found[i] is an opinion on: the noun that it stands before ("fine, silky
// tannins"), or else the subject of its clause ("the finish is short and bitter").
func aspectOf(found []finding, i int, tokens []text.Token) Aspect {
	opinion := found[i]
	if opinion.aspect != "" {
		return opinion.aspect
	}
	isAspect := func(f finding) bool { return f.aspect != "" }
	after := found[i+1 : min(len(found), i+1+aspectReach)]
	if at := slices.IndexFunc(after, isAspect); at >= 0 && describes(tokens[opinion.last+1:after[at].first+1]) {
		return after[at].aspect
	}
	for _, subject := range slices.Backward(found[max(0, i-aspectReach):i]) {
		if isAspect(subject) && subject.aspect != Balance {
			if isSubject(tokens[subject.last+1 : opinion.first+1]) {
				return subject.aspect
			}
			break
		}
	}
	return Overall
}

// describes reports whether the words after an opinion, up to a noun, tie the two together:
// "fine, silky tannins", "shy on the nose".
func describes(words []text.Token) bool {
	if n := len(words); n >= 3 && string(words[n-2].Word) == "the" && (string(words[n-3].Word) == "on" || string(words[n-3].Word) == "in") {
		words = words[:n-3]
	}
	return len(words) <= aspectReach && !slices.ContainsFunc(words, func(token text.Token) bool {
		switch string(token.Word) {
		case "and", "in":
			return token.Break >= text.Comma
		case "wine", "alongside":
			return true
		}
		return token.Break >= text.Clause || text.IsStopWord(token.Word)
	})
}

// isSubject reports whether the words after a noun, up to an opinion, start no new subject.
func isSubject(words []text.Token) bool {
	return len(words) <= aspectReach && !slices.ContainsFunc(words, func(token text.Token) bool {
		switch string(token.Word) {
		case "this", "it", "wine", "while", "make", "makes":
			return true
		}
		return token.Break >= text.Clause
	})
}
