package ask

import (
	"cmp"
	"slices"
	"strings"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/index"
	"github.com/winegraph/winegraph/kg/match"
	"github.com/winegraph/winegraph/ml/nlp/text"
)

// Wines go by all manner of ordinary words, so a name competes with the other readings of its words.
// It wins if its score is above 0. These are what each word adds to it, by how else it is read.
const (
	unknownWord  = 3
	ordinaryWord = 1.25
	placeOrGrape = 0.5
	otherWord    = 0.25
)

// nameFinder looks for the names of wines and wineries in a question.
type nameFinder struct {
	*scanner
	pieces []piece
	words  []nameWord
}

// nameWord is a word as the index splits it, which covers items[from:to].
type nameWord struct {
	text     string
	from, to int
	piece    piece
	weight   float64
	follows  text.Break
}

// nameSpan is words[from:to] read as a name.
type nameSpan struct {
	from, to int
	index.Naming
	score float64
}

// findNames gives a piece for each name, from left to right.
func (s *scanner) findNames(pieces []piece) (names []piece) {
	f := &nameFinder{scanner: s, pieces: pieces}
	for _, token := range new(text.Tokenizer).Split(s.question.Text) {
		from := slices.IndexFunc(s.items, func(it item) bool { return it.end > token.Start })
		if from < 0 {
			break
		}
		w := nameWord{text: string(token.Word), from: from, to: from + 1, follows: token.Break}
		for w.to < len(s.items) && s.items[w.to].start < token.End {
			w.to++
		}
		w.piece = pieces[slices.IndexFunc(pieces, func(p piece) bool { return from < p.to })]
		w.weight = f.weightOf(w)
		f.words = append(f.words, w)
	}
	for _, span := range slices.SortedStableFunc(slices.Values(f.spans()), func(a, b nameSpan) int { return cmp.Compare(b.score, a.score) }) {
		from, to := f.words[span.from].from, f.words[span.to-1].to
		if !slices.ContainsFunc(names, func(p piece) bool { return p.from < to && from < p.to }) {
			names = append(names, f.pieceOf(span))
		}
	}
	slices.SortFunc(names, func(a, b piece) int { return a.from - b.from })
	return names
}

func (f *nameFinder) weightOf(w nameWord) float64 {
	switch c := w.piece.condition; {
	case w.piece.role == roleUnknown && slices.ContainsFunc(f.pieces, func(p piece) bool { return p.isFood() && (p.to == w.from || p.from == w.to) }):
		return otherWord
	case w.piece.role == roleUnknown && f.items[w.from].kind == word && !f.isOrdinary(w.text):
		return unknownWord
	case w.piece.role == roleUnknown || f.items[w.from].isMended:
		return ordinaryWord
	case c.facet == facetPlace || c.facet == facetVariety:
		return placeOrGrape
	case c.facet == facetVintage || c.facet == facetStyle || text.IsStopWord([]byte(w.text)):
		return 0
	}
	return otherWord
}

// spans are all the stretches that win as names, the shorter first.
func (f *nameFinder) spans() (spans []nameSpan) {
	const longest = 12
	var namer *index.Namer
	for from := range f.words {
		for to := from + 1; to <= len(f.words); to++ {
			if isAll := to-from == len(f.words); !isAll && to-from > longest || !f.mayBeName(from, to) {
				continue
			}
			if namer == nil {
				namer = f.graph.Namer(mapped(f.words, func(w nameWord) string { return w.text }), func(i int) bool { return f.words[i].weight >= ordinaryWord })
			}
			if naming, found := namer.Match(from, to); found {
				if span := (nameSpan{from, to, naming, f.score(from, to, naming)}); span.score > 0 {
					spans = append(spans, span)
				}
			}
		}
	}
	slices.SortStableFunc(spans, func(a, b nameSpan) int { return (a.to - a.from) - (b.to - b.from) })
	return spans
}

// mayBeName spares the index the stretches that are well explained without a name.
func (f *nameFinder) mayBeName(from, to int) bool {
	const shortTitle = 4
	words, isAll := f.words[from:to], to-from == len(f.words)
	switch first, last := words[0].piece, words[len(words)-1].piece; {
	case first.from == last.from && first.role != roleUnknown && first.role != roleEveryday:
		return false
	case slices.ContainsFunc(words, func(w nameWord) bool { return w.weight >= ordinaryWord }):
		return true
	case every(words, func(w nameWord) bool { return w.piece.isSubject() }):
		return isAll && (len(words) >= shortTitle || f.findsNothing())
	case isAll && words[0].piece.role == roleWine && every(words, func(w nameWord) bool { return w.piece.isSubject() || w.piece.role.isFiller() }):
		return f.findsNothing()
	}
	return isAll || len(words) == 1 && f.isMarked(from, to) || f.isPhraseOfNames(from, to)
}

func (f *nameFinder) findsNothing() bool {
	return f.wines(f.graph.AllWines(), conditionsIn(f.pieces)...).Count() == 0
}

func (f *nameFinder) isPhraseOfNames(from, to int) bool {
	if to-from < 2 || f.words[from].weight == 0 && f.words[from].text != "the" || f.words[to-1].weight == 0 {
		return false
	}
	phrase := strings.Join(mapped(f.words[from:to], func(w nameWord) string { return w.text }), " ")
	inNames := f.graph.InNames(phrase)
	return inNames > 0 && f.graph.InNotes(phrase) <= 2*inNames
}

func (f *nameFinder) score(from, to int, n index.Naming) float64 {
	words, score := f.words[from:to], -1.5*float64(n.Typos)
	// Sassicaia is a part of its appellation's name.
	if n.Winery.Has+n.Cuvee.Has == 0 {
		isStrange := every(words, func(w nameWord) bool { return w.weight == unknownWord }) && (n.Typos == 0 || len(words) == len(f.words))
		return 0.5 * flag(isStrange && every(n.Words, func(w index.NamingWord) bool { return !match.IsGeneric(w.Text) && f.titled(w.Text) > 0 }))
	}
	for i, w := range words {
		score += w.weight - flag(i > 0 && w.follows == text.Sentence)
	}
	if n.IsTitle() && len(words) > 1 {
		return score + 10
	}
	for i, w := range words {
		if f.isStatedLimit(w.piece) && (!n.Words[i].OfWinery || !n.Winery.IsWhole() || n.Winery.Has < 2) {
			return 0
		}
	}
	if len(words) == len(f.words) && f.findsNothing() {
		score += 2
	}
	switch {
	case n.Winery.IsWhole() && n.Cuvee.IsWhole():
		score -= 1.25
	case n.Winery.IsWhole():
		score -= 2.5 - flag(n.Cuvee.Has > 0)
	case n.Cuvee.IsWhole() || n.Winery.Has > 0:
		score -= 2.875 - flag(n.Cuvee.IsWhole() && n.Winery.Has > 0) - 1.25*flag(n.Winery.Has > 1 && n.Words[0].OfWinery && n.Words[1].Follows)
	default:
		score -= 4.25
	}
	if n.Winery.Has+n.Cuvee.Has > 1 && (n.Winery.IsWhole() || n.Cuvee.IsWhole()) && f.isPhraseOfNames(from, to) {
		score += 1.5 + 0.75*flag(n.Winery.Has > 1)
	}
	first, last := words[0], words[len(words)-1]
	cutsPieces := flag(first.piece.from < first.from && !first.piece.role.isFiller()) + flag(last.piece.to > last.to)
	isOwned := len(words) == 1 && f.is(first.from-1, "my", "our", "his", "her", "their", "for")
	// One word among others that are just as strange is no more likely a name than they are.
	isStrange := func(i int) bool {
		return i >= 0 && i < len(f.words) && f.words[i].weight >= ordinaryWord && f.words[max(i, from)].follows < text.Comma
	}
	score -= flag(len(words) == 1 && !n.Winery.IsWhole() && (isStrange(from-1) || isStrange(to)))
	return score + 1.5*flag(f.isMarked(from, to)) + 1.5*flag(f.isAllThatIsAsked(first.from, last.to)) - 2*cutsPieces - 2*flag(isOwned)
}

// isStatedLimit is true of a budget or a demand, which only a whole title or winery may take the words of.
func (f *nameFinder) isStatedLimit(p piece) bool {
	return p.role == roleCondition && (p.condition.facet == facetPrice && !p.condition.vague || p.condition.facet == facetOffer)
}

func (f *nameFinder) isMarked(from, to int) bool {
	first, end := f.words[from].from, f.words[to-1].to
	return f.is(first-1, "by", "from", "like", "love", "loved", "loves", "called", "named", "vs", "than") ||
		f.is(end, "winery", "dupe", "alternative", "vs") || first > 0 && f.items[first-1].kind != sign && f.isCapitalised(first)
}

func (f *nameFinder) isAllThatIsAsked(from, to int) bool {
	return every(f.pieces, func(p piece) bool {
		isOutside := p.to <= from || p.from >= to
		return !isOutside || p.role != roleUnknown && p.role != roleOccasion && p.role != roleCondition || p.condition.facet.isQuantity()
	})
}

// pieceOf reads a name as just a winery, if the rest of it says what the wine is, and that finds wines.
func (f *nameFinder) pieceOf(span nameSpan) piece {
	words := f.words[span.from:span.to]
	p := piece{role: roleCondition, from: words[0].from, to: words[len(words)-1].to}
	p.name = mapped(span.Words, func(w index.NamingWord) string { return w.Text })
	var parts []condition
	if len(span.Wineries) > 0 {
		parts = []condition{named(facetWinery, kg.Distinct(mapped(span.Wineries, nameOf))...)}
		start := slices.IndexFunc(span.Words, func(w index.NamingWord) bool { return w.OfWinery })
		end := start + 1
		for end < len(words) && span.Words[end].OfWinery {
			end++
		}
		rest := mapped(slices.Concat(words[:start], words[end:]), func(w nameWord) piece { return w.piece })
		isApart := func(other piece) bool {
			return other.isSubject() && other.condition.facet != facetNamed && (other.to <= words[start].from || other.from >= words[end-1].to)
		}
		if len(rest) == 0 || !span.IsTitle() && span.Cuvee.Has == 0 && every(rest, isApart) && f.wines(f.graph.AllWines(), append(conditionsIn(rest), parts...)...).Count() > 0 {
			p.from, p.to, words, span.Words = words[start].from, words[end-1].to, words[start:end], span.Words[start:end]
		}
	}
	var phrases []string
	for i, w := range span.Words {
		if w.Text != words[i].text {
			f.noteMended(f.typed(words[i].from, words[i].to), w.Text)
		}
		switch isCovered := func(w index.NamingWord) bool { return w.OfWinery && parts != nil }; {
		case isCovered(w):
		case w.Follows && !isCovered(span.Words[i-1]):
			phrases[len(phrases)-1] += " " + w.Text
		default:
			phrases = append(phrases, w.Text)
		}
	}
	for _, phrase := range phrases {
		if !match.IsGeneric(phrase) || len(parts) == 0 {
			parts = append(parts, named(facetNamed, phrase))
		}
	}
	p.condition = allOf(parts...)
	return p
}

func conditionsIn(pieces []piece) (conditions []condition) {
	for _, p := range pieces {
		if p.role == roleCondition {
			conditions = append(conditions, p.condition)
		}
	}
	return conditions
}
