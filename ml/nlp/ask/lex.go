package ask

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/winegraph/winegraph/kg"
)

// item is a word, a number or a sign.
type item struct {
	// text is a folded word, or a number or sign as typed.
	text       string
	start, end int
	kind       itemKind
	value      float64
	isMended   bool
}

type itemKind uint8

const (
	sign itemKind = iota
	word
	number
)

var itemPattern = regexp.MustCompile(`([\pL\pM]+)|(\d{1,3}(?:,\d{3})+\b(?:\.\d+)?|\d+(?:\.\d+)?)|<=|>=|[-–—$€£¥₹+%<>≤≥~=/&,;:.!?()\n]`)

// chatSpellings are too short to be mended as typos.
var chatSpellings = map[string]string{"wat": "what", "wut": "what", "wht": "what", "wats": "whats", "wich": "which", "wen": "when", "hw": "how", "iz": "is"}

// lex drops what can carry no meaning, such as apostrophes, quotation marks and emoji.
func lex(question string) []item {
	var items []item
	for _, at := range itemPattern.FindAllStringSubmatchIndex(question, -1) {
		it := item{text: question[at[0]:at[1]], start: at[0], end: at[1]}
		switch {
		case at[2] >= 0:
			it.kind, it.text = word, kg.Fold(it.text)
			it.text = cmp.Or(chatSpellings[it.text], it.text)
		case at[4] >= 0:
			it.kind = number
			it.value, _ = strconv.ParseFloat(strings.ReplaceAll(it.text, ",", ""), 64) // Too large is +Inf, which no unit takes.
		case it.text == "–" || it.text == "—":
			it.text = "-"
		}
		if it.text != "" {
			items = append(items, it)
		}
	}
	return spellNumbers(joinWords(items))
}

// joinWords drops the hyphen of "full-bodied" and "90-point", and the point of "St. Julien" and "U.S.".
func joinWords(items []item) []item {
	var kept []item
	for i, it := range items {
		if i > 0 && items[i-1].end == it.start {
			before := items[i-1]
			touchesNext := i+1 < len(items) && items[i+1].start == it.end
			isHyphen := it.text == "-" && touchesNext && (items[i+1].kind == word || before.kind == word && before.text != "k")
			isAbbreviation := it.text == "." && before.kind == word &&
				(len(before.text) == 1 && before.text != "t" && (i < 2 || items[i-2].end != before.start-1 || items[i-2].text == ".") ||
					slices.Contains([]string{"st", "ste", "sta", "mt", "ch", "dr", "approx", "max", "min"}, before.text))
			if isHyphen || isAbbreviation {
				continue
			}
		}
		kept = append(kept, it)
	}
	return kept
}

// spellNumbers reads "twenty five" and "a hundred". Words below five stay words: "one from Spain".
func spellNumbers(items []item) []item {
	small := strings.Fields("one two three four five six seven eight nine ten eleven twelve thirteen fourteen " +
		"fifteen sixteen seventeen eighteen nineteen")
	tens := strings.Fields("twenty thirty forty fifty sixty seventy eighty ninety")
	var read []item
	for _, it := range items {
		var last *item
		if n := len(read); n > 0 {
			last = &read[n-1]
		}
		units, ten := slices.Index(small, it.text)+1, slices.Index(tens, it.text)
		switch {
		case last != nil && units > 0 && units < 10 && slices.Contains(tens, last.text):
			last.text, last.value, last.end = last.text+" "+it.text, last.value+float64(units), it.end
			continue
		case last != nil && it.text == "hundred" && (last.text == "a" || slices.Contains(small, last.text)):
			hundreds := max(slices.Index(small, last.text)+1, 1)
			*last = item{text: last.text + " hundred", start: last.start, end: it.end, kind: number, value: float64(100 * hundreds)}
			continue
		case units >= 5:
			it.kind, it.value = number, float64(units)
		case it.text == "fiver" || it.text == "tenner":
			it.kind, it.value = number, 5+5*flag(it.text == "tenner")
		case ten >= 0:
			it.kind, it.value = number, float64(20+10*ten)
		}
		read = append(read, it)
	}
	return read
}
