package taste

import (
	"embed"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/winegraph/winegraph/kg"
)

//go:embed lists/*.txt
var lists embed.FS

// A rule is what one line of the lists says of the wines that meet all its conditions.
type rule struct {
	// order is its place in the lists. A later rule overrules an earlier one.
	order      int
	conditions []condition
	effects    [scaleCount]effect
	flavours   []string
}

type conditionKind uint8

const (
	ofStyle conditionKind = iota
	ofGrape
	inPlace
	onLabel
	underAlcohol
	overAlcohol
)

// condition has the name of a style, a grape or a place, the folded words of a label, or else a percentage.
type condition struct {
	kind    conditionKind
	name    string
	percent float64
}

// effect sets a scale, or adds to it.
type effect struct {
	amount float64
	sets   bool
}

// Version changes with anything in the lists.
var Version = sync.OnceValue(func() string {
	return kg.Digest(slices.Concat(linesOf("grapes.txt"), linesOf("places.txt"), linesOf("labels.txt"))...)
})

// ruleBook has the lists, ready for looking up.
type ruleBook struct {
	// usual has the one rule of each style and grape.
	usual map[condition]*rule
	// adjustments are found by their first condition.
	adjustments map[condition][]*rule
}

var builtIn = sync.OnceValue(func() *ruleBook {
	book := &ruleBook{usual: map[condition]*rule{}, adjustments: map[condition][]*rule{}}
	for _, r := range mustRead("grapes.txt") {
		book.usual[r.conditions[0]] = r
	}
	for i, r := range slices.Concat(mustRead("places.txt"), mustRead("labels.txt")) {
		r.order, book.adjustments[r.conditions[0]] = i, append(book.adjustments[r.conditions[0]], r)
	}
	return book
})

// linesOf has a list's lines, but for comments and blank ones.
func linesOf(file string) (lines []string) {
	text, err := lists.ReadFile("lists/" + file)
	if err != nil {
		panic(err) // The lists are ours, and tested.
	}
	for line := range strings.Lines(string(text)) {
		if line = strings.TrimSpace(line); line != "" && line[0] != '#' {
			lines = append(lines, line)
		}
	}
	return lines
}

func mustRead(file string) (rules []*rule) {
	for _, line := range linesOf(file) {
		more, err := parseRules(line)
		if err != nil {
			panic(fmt.Errorf("%s: %q: %w", file, line, err))
		}
		rules = append(rules, more...)
	}
	return rules
}

// parseRules reads "subjects | effects | flavours" into one rule for each subject.
func parseRules(line string) (rules []*rule, err error) {
	subjects, rest, _ := strings.Cut(line, "|")
	effects, flavours, _ := strings.Cut(rest, "|")
	var shared rule
	if shared.effects, err = parseEffects(effects); err != nil {
		return nil, err
	}
	shared.flavours = split(flavours, ",")
	for _, subject := range split(subjects, ";") {
		r := shared
		for _, term := range split(subject, "+") {
			r.conditions = append(r.conditions, parseCondition(term))
		}
		rules = append(rules, &r)
	}
	return rules, nil
}

func parseEffects(text string) (effects [scaleCount]effect, _ error) {
	cells := strings.Fields(text)
	if len(cells) != scaleCount {
		return effects, fmt.Errorf("%d values for %d scales", len(cells), scaleCount)
	}
	for i, cell := range cells {
		if cell == "." {
			continue
		}
		amount, err := strconv.Atoi(cell)
		if err != nil {
			return effects, err
		}
		effects[i] = effect{float64(amount) / 100, cell[0] != '+' && cell[0] != '-'}
	}
	return effects, nil
}

func parseCondition(term string) condition {
	first, rest, _ := strings.Cut(term, " ")
	percent, _ := strconv.ParseFloat(strings.TrimSuffix(rest, "%"), 64)
	switch {
	case term[0] == '"':
		return condition{kind: onLabel, name: kg.Fold(term)}
	case first == "in":
		return condition{kind: inPlace, name: rest}
	case first == "under":
		return condition{kind: underAlcohol, percent: percent}
	case first == "over":
		return condition{kind: overAlcohol, percent: percent}
	case term == anyStyle, slices.Contains(kg.Styles(), kg.Style(term)):
		return condition{kind: ofStyle, name: term}
	}
	return condition{kind: ofGrape, name: term}
}

// anyStyle stands in the lists for a wine whose style is unknown.
const anyStyle = "UNKNOWN"

func split(text, separator string) (items []string) {
	for item := range strings.SplitSeq(text, separator) {
		if item = strings.TrimSpace(item); item != "" {
			items = append(items, item)
		}
	}
	return items
}
