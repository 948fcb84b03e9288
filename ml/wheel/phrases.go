package wheel

import (
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/winegraph/winegraph/ml/text"
)

const (
	// ignored is the value of a phrase that claims its words and mentions nothing.
	ignored = -1
	noValue = -2
	// maxPhraseWords bounds the work at each word of a note.
	maxPhraseWords = 16
)

// phrases is a trie over singular words.
type phrases struct {
	// words numbers each word from 1. The number is also the node of phrases that start with it.
	words map[string]int32
	edges map[edge]int32
	nodes []node
}

type edge struct{ from, word int32 }

type node struct {
	value int32
	// extends saves a look-up for the many words that start no longer phrase.
	extends bool
	// except are spellings that fold to this phrase but mean something else: "rosé" is no rose.
	except []string
}

// hit is a phrase found at tokens[from:to].
type hit struct{ from, to, value int }

func newPhrases() *phrases {
	return &phrases{words: map[string]int32{}, edges: map[edge]int32{}, nodes: []node{{value: noValue}}}
}

// add gives a phrase its value, unless it has one.
func (p *phrases) add(phrase string, value int) {
	at := p.nodeOf(text.Words(phrase))
	switch n := &p.nodes[at]; {
	case at == 0:
	case n.value == noValue:
		n.value = int32(value)
	case value == ignored && n.value != ignored:
		n.except = append(n.except, phrase)
	}
}

// addClosed adds a two-word phrase as one word, so that "blackcurrant" is "black currant".
func (p *phrases) addClosed(phrase string, value int) {
	if words := text.Words(phrase); len(words) == 2 && len(words[0]) > 2 && len(words[1]) > 2 {
		p.add(words[0]+words[1], value)
	}
}

func (p *phrases) nodeOf(words []string) int32 {
	newNode := func() int32 {
		p.nodes = append(p.nodes, node{value: noValue})
		return int32(len(p.nodes) - 1)
	}
	var at int32
	for i, word := range words {
		word = string(text.Singular([]byte(word)))
		if p.words[word] == 0 {
			p.words[word] = newNode()
		}
		if i == 0 {
			at = p.words[word]
			continue
		}
		step := edge{at, p.words[word]}
		if p.edges[step] == 0 {
			p.edges[step] = newNode()
			p.nodes[at].extends = true
		}
		at = p.edges[step]
	}
	return at
}

// lookup is the value of exactly this phrase.
func (p *phrases) lookup(phrase string) (int, bool) {
	var at int32
	for i, word := range text.Words(phrase) {
		number := p.words[string(text.Singular([]byte(word)))]
		if i > 0 {
			number = p.edges[edge{at, number}]
		}
		if at = number; at == 0 {
			break
		}
	}
	value := p.valueAt(at, phrase)
	return value, value != noValue
}

func (p *phrases) valueAt(at int32, spelling string) int {
	for _, exception := range p.nodes[at].except {
		if strings.EqualFold(exception, norm.NFC.String(spelling)) {
			return ignored
		}
	}
	return int(p.nodes[at].value)
}

// search holds the buffers of one search for phrases.
type search struct {
	// numbers has the number of each token's word, or 0 if no phrase has that word.
	numbers    []int32
	singular   []byte
	candidates []hit
	// owners has, for each token, 1 + the index of the candidate that claimed it.
	owners []int32
	hits   []hit
}

// find returns the phrases in tokens, in order and without overlap. Longer phrases claim their
// words first; none reaches over punctuation.
func (p *phrases) find(s *search, note string, tokens []text.Token) []hit {
	s.numbers, s.owners, s.candidates, s.hits = s.numbers[:0], s.owners[:0], s.candidates[:0], s.hits[:0]
	for i := range tokens {
		word := tokens[i].Word
		if word[len(word)-1] == 's' {
			s.singular = text.AppendSingular(s.singular[:0], word)
			word = s.singular
		}
		s.numbers, s.owners = append(s.numbers, p.words[string(word)]), append(s.owners, 0)
	}
	longest := 0
	for from, at := range s.numbers {
		for to := from + 1; at != 0; to++ {
			if value := p.valueAt(at, note[tokens[from].Start:tokens[to-1].End]); value != noValue {
				s.candidates, longest = append(s.candidates, hit{from, to, value}), max(longest, to-from)
			}
			if !p.nodes[at].extends || to == len(tokens) || s.numbers[to] == 0 || tokens[to].Break > text.Space {
				break
			}
			at = p.edges[edge{at, s.numbers[to]}]
		}
	}
	for length := longest; length > 0; length-- {
		for i, candidate := range s.candidates {
			// What has been claimed is no shorter, so any overlap covers one of the two ends.
			if candidate.to-candidate.from == length && s.owners[candidate.from] == 0 && s.owners[candidate.to-1] == 0 {
				for token := candidate.from; token < candidate.to; token++ {
					s.owners[token] = int32(i + 1)
				}
			}
		}
	}
	for i, candidate := range s.candidates {
		if s.owners[candidate.from] == int32(i+1) && candidate.value != ignored {
			s.hits = append(s.hits, candidate)
		}
	}
	return s.hits
}
