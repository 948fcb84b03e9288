package aging

import "github.com/winegraph/winegraph/ml/nlp/text"

// nowAt reads "drink now" and "delicious already", but not "tight now" or "too tannic to drink now".
func (s *sentence) nowAt(i int) (statement, int) {
	if s.is(i, "now", "already") && s.has(i+1, inviting) && !s.is(i+1, "good", "great", "fine", "well") {
		return s.covering(statement{now: true}, i, i+1)
	}
	verb := s.lastBefore(i, 4, drinking)
	if far := s.lastBefore(i, verbReach, drinking); verb < 0 && s.is(far+1, "this") && s.is(far, "drink", "enjoy") && i+1 == len(s.tokens) {
		verb = far // "Drink this light, lemony wine now."
	}
	if s.is(i, "now", "already") && (s.has(i-1, inviting|peaking) || s.has(i-2, inviting) && s.is(i-1, "right", "wine")) {
		verb = s.lastBefore(i, 2, inviting|peaking)
	}
	if s.is(i+1, "and") && s.is(i+2, "over", "for", "through") && s.is(i, "now") && verb < 0 {
		verb = i
	}
	if verb < 0 || s.tokens[i].Break > text.Space || s.deniesReadiness(verb) {
		return statement{}, 0
	}
	return s.covering(statement{now: true}, verb, i)
}

// soonAt reads "drink up", "drink soon" and "enjoy it young".
func (s *sentence) soonAt(i int) (statement, int) {
	verb := s.lastBefore(i, 3, drinking)
	switch {
	case verb < 0, s.tokens[i].Break > text.Space, s.deniesReadiness(verb),
		!s.is(verb, "drink", "drunk", "drinking", "enjoy", "enjoyed", "consume", "consumed"),
		s.is(verb-2, "ready") || s.has(verb-1, sequel) || s.is(i+1, "to", "until") && s.is(i, "up"),
		verb < i-1 && !s.is(verb+1, "it", "this", "while", "fairly", "relatively"),
		s.is(i, "young", "early") && i+1 < len(s.tokens) && s.tokens[i+1].Break <= text.Space && !text.IsStopWord(s.word(i+1)):
		return statement{}, 0
	}
	return s.covering(statement{now: true}, verb, i)
}

// eitherAt reads "drink or hold". It has no span: it names no time, so a model may read it.
func (s *sentence) eitherAt(i int) (statement, int) {
	isEither := s.has(i-1, drinking) && s.has(i+1, keeping) || s.has(i-1, keeping) && s.has(i+1, drinking)
	if !isEither || s.deniesReadiness(i-1) || i+2 < len(s.tokens) && s.tokens[i+2].Break <= text.Space && !s.is(i+2, "for", "until", "through") {
		return statement{}, 0
	}
	return statement{now: true}, i + 1
}

// readyAt reads "is ready to drink", but leaves "ready to drink from 2019" to its year.
func (s *sentence) readyAt(i int) (statement, int) {
	last := i
	if s.is(i+1, "to", "for") && s.has(i+2, drinking) {
		last += 2
	} else if i+1 < len(s.tokens) {
		return statement{}, 0
	}
	if s.is(last+1, "from", "in", "by", "after", "soon", "around", "before", "until", "now") || s.deniesReadiness(i) || s.clauseHas(i, 4, modal) {
		return statement{}, 0
	}
	return s.covering(statement{now: true}, i, last)
}

func (s *sentence) deniesReadiness(verb int) bool {
	if s.is(verb-2, "not") && s.is(verb-3, "hard", "impossible", "difficult") {
		return false
	}
	return s.clauseHas(verb, 4, negation) || s.is(verb-1, "almost", "nearly") ||
		s.is(verb-1, "to") && (s.is(verb-3, "too") || s.is(verb-2, "hard", "tough", "difficult", "shame", "pity", "crime"))
}
