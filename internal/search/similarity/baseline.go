package similarity

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/winegraph/winegraph/kg"
)

// tfidf finds texts by the cosine of their words, each weighted by its count and by its smoothed
// inverse document frequency.
type tfidf struct {
	// texts have their words, and words their texts.
	texts, words [][]weighted
}

type weighted struct {
	number int
	weight float64
}

func newTFIDF(texts []string) *tfidf {
	t, numbers := &tfidf{texts: make([][]weighted, len(texts))}, map[string]int{}
	var having []float64
	for i, text := range texts {
		words := slices.Sorted(slices.Values(strings.Fields(kg.Fold(text))))
		for at, word := range words {
			if at > 0 && word == words[at-1] {
				t.texts[i][len(t.texts[i])-1].weight++
				continue
			}
			if _, known := numbers[word]; !known {
				numbers[word], having = len(having), append(having, 0)
			}
			having[numbers[word]]++
			t.texts[i] = append(t.texts[i], weighted{numbers[word], 1})
		}
	}
	t.words = make([][]weighted, len(having))
	for i, words := range t.texts {
		var length float64
		for at, word := range words {
			words[at].weight *= 1 + math.Log(float64(1+len(texts))/(1+having[word.number]))
			length = math.Hypot(length, words[at].weight)
		}
		for at, word := range words {
			words[at].weight /= length
			t.words[word.number] = append(t.words[word.number], weighted{i, words[at].weight})
		}
	}
	return t
}

// nearest lists the other texts that are most like one, by the sum of their cosines in some collections.
func nearest(text, size int, in ...*tfidf) []int {
	cosines := make([]float64, len(in[0].texts))
	for _, t := range in {
		for _, word := range t.texts[text] {
			for _, other := range t.words[word.number] {
				cosines[other.number] += word.weight * other.weight
			}
		}
	}
	top := kg.NewTop(size, func(a, b int) int { return cmp.Or(cmp.Compare(cosines[b], cosines[a]), a-b) })
	for other, cosine := range cosines {
		if other != text && cosine > 0 {
			top.Offer(other)
		}
	}
	return top.Sorted()
}
