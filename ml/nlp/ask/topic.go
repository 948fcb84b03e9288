package ask

import (
	"slices"
	"strings"
	"unicode"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/ml/nlp/text"
)

// Intent is what a question is after.
type Intent string

// The intents.
const (
	Find    Intent = "FIND"
	Similar Intent = "SIMILAR"
	Explain Intent = "EXPLAIN"
	None    Intent = "NONE"
)

// Topic is a finer Intent. Most are headings of intents.txt.
type Topic string

// The topics.
const (
	Wines    Topic = "wines"
	Likeness Topic = "similar"

	Service  Topic = "service"
	Chat     Topic = "chat"
	Language Topic = "language"

	Taste      Topic = "taste"
	Scale      Topic = "scale"
	Grapes     Topic = "grapes"
	Where      Topic = "where"
	Difference Topic = "difference"
	Years      Topic = "years"
	Keeping    Topic = "keeping"
	Serving    Topic = "serving"
	Food       Topic = "food"
	Value      Topic = "value"
	Ranking    Topic = "ranking"
	Term       Topic = "term"
)

// Intent is that of the topic.
func (t Topic) Intent() Intent {
	switch t {
	case Wines:
		return Find
	case Likeness:
		return Similar
	case Service, Chat, Language:
		return None
	}
	return Explain
}

// finding is a question's topic, and how that parts its pieces.
type finding struct {
	topic     Topic
	subjects  []Subject
	asked     *Quality
	dimension kg.Dimension
	// wantsChange is set by "something new".
	wantsChange bool
	// rest are the pieces that are still to be read, and conditions what the others ask for.
	rest       []piece
	conditions []condition
}

func (s *scanner) findTopic(pieces []piece) finding {
	if s.isForeign(pieces) {
		return finding{topic: Language}
	}
	m := s.newMatcher(pieces)
	for _, p := range s.patterns {
		if m.fits(p) {
			if found, holds := m.finding(p.topic); holds {
				return found
			}
		}
	}
	if !s.isAboutWine(pieces) {
		return finding{topic: Chat}
	}
	return finding{topic: Wines, rest: pieces}
}

// finding checks that the rest of the question bears a topic out.
func (m *matcher) finding(topic Topic) (found finding, holds bool) {
	has := func(holds func(piece) bool) bool { return slices.ContainsFunc(m.pieces, holds) }
	switch topic {
	case Service:
		describes := func(p piece) bool {
			return p.isFood() || p.condition.facet.isScale() || p.condition.facet == facetPrice && ceilingOf(p.condition.bounds) != nil
		}
		return finding{topic: topic}, !has(describes) || !has(func(p piece) bool { return p.isSubject() && p.condition.facet != facetPlace })
	case Chat:
		return finding{topic: topic}, !has(func(p piece) bool {
			return p.role == roleWine && p.from != m.start || p.isSubject() && p.condition.facet != facetPlace
		})
	case Likeness:
		return m.examples(), true
	}
	asksForWines := has(func(p piece) bool { return p.isFood() || p.order.Field == kg.ByVintage && topic == Years })
	found = m.explained(topic)
	least := map[Topic]int{Difference: 2, Ranking: 0, Serving: 0}
	needed, isListed := least[topic]
	if !isListed {
		needed = 1
	}
	return found, len(found.subjects) >= needed && (!asksForWines || topic == Term)
}

// isForeign is true of another script, and of a text with more common words of another language than of English.
func (s *scanner) isForeign(pieces []piece) bool {
	var foreign, english int
	for _, p := range pieces {
		switch word := s.items[p.from].text; {
		case p.role == roleUnknown && strings.ContainsFunc(word, func(r rune) bool { return unicode.IsLetter(r) && !unicode.Is(unicode.Latin, r) }):
			foreign += 2
		case p.role == roleForeign:
			foreign++
		case p.role == roleEveryday || len(word) > 1 && text.IsStopWord([]byte(word)):
			english++
		}
	}
	return foreign >= 2 && foreign > english
}

// isAboutWine is also true of no words at all, and of bare words that notes have.
func (s *scanner) isAboutWine(pieces []piece) bool {
	if len(pieces) == 0 || s.question.ByMeaning {
		return true
	}
	has := func(roles ...role) bool {
		return slices.ContainsFunc(pieces, func(p piece) bool { return slices.Contains(roles, p.role) })
	}
	strange := count(pieces, func(p piece) bool { return p.role == roleUnknown || p.role.isAside() })
	switch {
	case has(roleWine, roleOccasion, roleAny, roleOther, roleReset):
		return true
	case has(roleCondition):
		// "I need a long nap" has a word of tasting notes by chance.
		return strange < 2 || slices.ContainsFunc(pieces, func(p piece) bool { return p.role == roleCondition && p.condition.facet != facetDescriptor })
	case has(roleOrder, roleShift, rolePraise):
		return strange == 0 || s.question.Previous != nil
	}
	return every(pieces, func(p piece) bool {
		return (p.role == roleUnknown || p.role == roleEveryday) && s.question.Among.Saying(s.phrase(p.from, p.to)).Count() > 0
	})
}
