package match

import (
	"iter"
	"slices"
	"strings"
)

// mostNeighbours bounds the work on a name that very many share: each is paired with this many.
const mostNeighbours = 100

// NearWines yields the positions of those Keys that are equal, or differ by one word, a typo or a tier.
func NearWines(keys []string) iter.Seq2[int, int] {
	return near(len(keys), func(i int) (scope string, words set) {
		vintage, rest, _ := strings.Cut(keys[i], "|")
		rest, _, _ = strings.Cut(rest, "|")
		return vintage, strings.Fields(rest)
	})
}

// NearWineries yields the positions of those names that are equal but for their spaces, words such
// as Domaine, one other word or a typo.
func NearWineries(names []string) iter.Seq2[int, int] {
	return func(yield func(int, int) bool) {
		words, keys := make([]set, len(names)), make([]string, len(names))
		for i, name := range names {
			words[i], keys[i] = setOf(wineryWords(wordsOf(name))), WineryKey(name)
		}
		for i, j := range near(len(names), func(i int) (string, set) { return "", words[i] }) {
			if keys[i] != keys[j] && !yield(i, j) {
				return
			}
		}
		near(len(names), func(i int) (string, set) { return keys[i], set{""} })(yield)
	}
}

// near does not compare all pairs. It files each name under its words, and under each set of all
// but one of them, so that near names share a block.
func near(count int, nameAt func(int) (scope string, words set)) iter.Seq2[int, int] {
	type entry struct {
		position int
		dropped  string
	}
	return func(yield func(int, int) bool) {
		blocks := map[string][]entry{}
		file := func(block string, e entry) bool {
			for _, other := range blocks[block][max(len(blocks[block])-mostNeighbours, 0):] {
				isNear := e.dropped == "" || other.dropped == "" || e.dropped != other.dropped && isTypo(e.dropped, other.dropped)
				if isNear && e.position != other.position && !yield(other.position, e.position) {
					return false
				}
			}
			blocks[block] = append(blocks[block], e)
			return true
		}
		for i := range count {
			scope, words := nameAt(i)
			if len(words) > 0 && !file(scope+"|"+words.String(), entry{position: i}) {
				return
			}
			for j, dropped := range words {
				rest := slices.Concat(words[:j], words[j+1:]).String()
				if rest == "" {
					rest = "|" + dropped[:min(len(dropped), 2)] // A typo in a name of one word is found only after its start.
				}
				if dropped != "" && !file(scope+"|"+rest, entry{i, dropped}) {
					return
				}
			}
		}
	}
}
