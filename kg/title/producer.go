package title

import (
	"slices"
	"strings"

	"github.com/winegraph/winegraph/kg"
)

// maxWineryWords bounds the names that Hints.KnownWinery is asked about.
const maxWineryWords = 6

// WineryKeys lists the keys that Parse may ask Hints.KnownWinery about, to be fetched in one batch.
func (p *Parser) WineryKeys(title string) (keys []string) {
	r := p.newReading(title, Hints{})
	r.findProducer(func(key string) (string, bool) {
		keys = append(keys, key)
		return "", false
	})
	return keys
}

// findProducer sets the producer, and returns the range of its words.
func (r *reading) findProducer(known func(string) (string, bool)) (from, to int) {
	if r.hints.Winery != "" {
		r.Producer = r.hints.Winery
		return r.findStatedWinery()
	}
	head := r.head()
	if len(head) == 0 {
		return 0, 0
	}
	count, isMarked := r.producerLength(head)
	if count == 0 {
		// "Chablis Domaine Exemple" has its producer last.
		start := slices.IndexFunc(head, func(p phrase) bool { return p.is(producerStart) && !p.is(cuveeStart) })
		if start < 0 {
			return 0, 0
		}
		head = head[start:]
		if count, isMarked = r.producerLength(head); count == 0 {
			return 0, 0
		}
	}
	from, to = head[0].from, head[count-1].to
	r.Producer, r.ProducerIsGuess = r.spelling(from, to), !isMarked
	if known == nil {
		return from, to
	}
	for n := min(len(head), maxWineryWords); n > 0; n-- {
		if n != count && (r.isMagazineOrder || n < count && r.key(from, from+1) == "chateau" && count < len(head) || !r.mayEndName(head, n)) {
			continue
		}
		spelling := r.spelling(from, head[n-1].to)
		for i, key := range slices.Compact([]string{kg.Fold(spelling), r.key(from, head[n-1].to)}) {
			if winery, isKnown := known(key); isKnown {
				// The title's own spelling is kept unless it abbreviates, so that it does not matter which row came first.
				if i == 0 {
					winery = spelling
				}
				r.Producer, r.ProducerIsGuess = winery, false
				return from, r.skipProducerEnds(head[n-1].to)
			}
		}
	}
	return from, to
}

// head is the title's first clause, up to a vintage that does not lead it.
func (r *reading) head() []phrase {
	from := 0
	if r.vintageFrom == 0 {
		from = r.vintageTo
	}
	to := min(from+1, len(r.words))
	for to < len(r.words) && to != r.vintageFrom && (!r.words[to].startsClause || r.isMagazineOrder) {
		to++
	}
	return r.vocabulary.phrases(&r.text, from, to)
}

// producerLength counts the phrases of the head that name the producer. It is marked if they
// are unlikely to hold a cuvée too.
func (r *reading) producerLength(head []phrase) (count int, isMarked bool) {
	if r.isMagazineOrder {
		return len(head), true
	}
	// A château's wines bear its whole name, and few have a cuvée before their place.
	isChateau, names := r.key(head[0].from, head[0].to) == "chateau", 0
	for i, p := range head {
		switch {
		case p.is(producerEnd) && names > 0:
			for i+1 < len(head) && head[i+1].is(producerEnd) {
				i++
			}
			return i + 1, true
		case names > 0 && p.is(cuveeStart) && r.mayEndName(head, i) && (!isChateau || !p.is(producerStart)):
			return i, isChateau || names == 1
		case p.describes() && !r.isProducerWord(head, i, names > 0), names > 0 && r.isPlaceOfGrape(head, i):
			return i, isChateau || names == 1
		case !p.is(producerStart | preposition | article):
			names++
		}
	}
	end := head[len(head)-1].to
	return len(head), isChateau || names == 1 || end < len(r.words) && end != r.vintageFrom && !r.words[end].inBrackets
}

// isProducerWord reports whether a phrase that could describe the wine belongs to the producer's name.
func (r *reading) isProducerWord(head []phrase, i int, hasName bool) bool {
	p, after := head[i], r.after(head, i)
	switch {
	case i > 0 && !hasName, r.isInName(head, i):
		return true
	case p.colour != "" && p.grape == nil:
		return !r.isColour(head, i) || i == 0 && after != nil && !after.describes() || after != nil && after.isFirmPlace() && !mayMake(after.places[0].Place, p.colour)
	case i > 0:
		// Château Latour à Pomerol Pomerol names its place twice.
		return len(p.places) > 0 && after == p.term
	case after == nil || after.describes() || p.grape != nil || p.tiers != 0:
		return false
	}
	// Sonoma Example Chardonnay starts with a producer, and Barolo Esempio does not.
	return after.is(site) || slices.ContainsFunc(head[1:], func(later phrase) bool {
		return later.isFirmPlace() || later.isFirmGrape() && p.to == p.from+1
	})
}

// isPlaceOfGrape reports whether a later grape vouches for a vague place: Dry Creek Zinfandel.
// One word may still be a surname.
func (r *reading) isPlaceOfGrape(head []phrase, i int) bool {
	p := head[i]
	return len(p.places) > 0 && p.to > p.from+1 && !r.isInName(head, i) && slices.ContainsFunc(head[i+1:], func(later phrase) bool {
		return later.isFirmGrape() && slices.ContainsFunc(p.places[0].KnownFor(), later.grape.Is)
	})
}

// mayEndName reports whether a producer's name may be the first n phrases of the head.
func (r *reading) mayEndName(head []phrase, n int) bool {
	last := head[n-1]
	if last.is(preposition|article) || n == 1 && (last.describes() || last.is(producerStart)) {
		return false
	}
	return n == len(head) || !r.words[head[n].from].isJoined && !head[n].is(preposition)
}

func (r *reading) skipProducerEnds(to int) int {
	for _, p := range r.vocabulary.phrases(&r.text, to, min(to+maxWineryWords, len(r.words))) {
		if !p.is(producerEnd) {
			break
		}
		to = p.to
	}
	return to
}

// findStatedWinery finds the row's winery in the title, which may lack or add a word such as Domaine.
func (r *reading) findStatedWinery() (from, to int) {
	winery := r.vocabulary.split(r.hints.Winery)
	if len(winery.words) == 0 {
		return 0, 0
	}
	if from, to = r.find(winery.keys, len(winery.words)); to == 0 {
		core := r.vocabulary.phrases(&winery, 0, len(winery.words))
		for len(core) > 1 && core[0].is(producerStart|preposition) {
			core = core[1:]
		}
		for len(core) > 1 && (core[len(core)-1].is(producerEnd|site) || winery.words[core[len(core)-1].from].inBrackets) {
			core = core[:len(core)-1]
		}
		// The wine of Château Margaux may be called just Margaux, which is its place.
		if len(core) == 1 && core[0].describes() {
			return 0, 0
		}
		first, last := core[0].from, core[len(core)-1].to
		if from, to = r.find(winery.key(first, last), last-first); to == 0 {
			return 0, 0
		}
	}
	lead := r.vocabulary.phrases(&r.text, 0, from)
	for i := len(lead) - 1; i >= 0 && lead[i].is(producerStart|preposition|article); i-- {
		if lead[i].is(producerStart) {
			from = lead[i].from
		}
	}
	// Elsewhere than first, it is part of the cuvée: Les Forts de Latour.
	if from > 0 && lead[len(lead)-1].is(preposition) && lead[len(lead)-1].to == from {
		return 0, 0
	}
	return from, r.skipProducerEnds(to)
}

// find gives the range of the first words that have a key, or zeros.
func (t *text) find(key string, words int) (from, to int) {
	for i := 0; i+words <= len(t.words); i++ {
		if strings.HasPrefix(t.keys[t.words[i].keyStart:], key) && t.key(i, i+words) == key {
			return i, i + words
		}
	}
	return 0, 0
}
