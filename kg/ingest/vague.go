package ingest

import (
	"maps"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/gazetteer"
	"github.com/winegraph/winegraph/kg/ingest/cell"
	"github.com/winegraph/winegraph/kg/ingest/table"
	"github.com/winegraph/winegraph/kg/names"
)

// proofOf is what shows that a column holds what its name usually stands for, where that name has
// other uses too: a "location" may be a rack, a "body" full, and a French "note" 17. It is nil for
// a name that leaves no doubt.
func proofOf(usualName string) func(text string) bool {
	switch usualName {
	case "note", "nota", "notes", "review":
		return func(text string) bool { return !isScore(text) }
	case "body":
		return func(text string) bool { return !weightPattern.MatchString(kg.Fold(text)) }
	case "location":
		return func(text string) bool {
			return slices.ContainsFunc(splitPath(text), func(place kg.Place) bool { return len(gazetteer.BuiltIn().PlacesNamed(place.Name)) > 0 })
		}
	case "type", "category", "style":
		return func(text string) bool {
			_, known := names.ParseStyle(text)
			return known || names.ParseCategory(text).Holds != 0
		}
	case "area", "item", "product", "wine":
		return func(text string) bool { return strings.ContainsFunc(text, unicode.IsLetter) }
	}
	return nil
}

var weightPattern = regexp.MustCompile(`^((light|medium|med|full|heavy|very|body|bodied|to|plus|minus|\d+) ?)*$`)

func isScore(text string) bool {
	_, err := cell.ParseScore(text)
	return err == nil
}

// findMisnamed finds the columns with a vague name that have values in the first rows, none of
// which bears the name out.
func (t *tableReader) findMisnamed(first table.Row) error {
	proofs := map[string]func(string) bool{}
	for _, name := range first.Header.Names {
		if meant, _, known := t.finder.meaningOf(name); known && proofOf(meant.name) != nil && !t.attributeNames[name] &&
			meant.field != fieldProductType && meant.field != fieldPostType {
			proofs[name] = proofOf(meant.name)
		}
	}
	t.misnamed = map[string]bool{}
	rows := 0
	settled := func(row table.Row) bool {
		for i, text := range row.Cells {
			name := row.Header.Names[i]
			if text = strings.TrimSpace(text); proofs[name] == nil || cell.IsUnknown(text) {
				continue
			}
			if t.misnamed[name] = !proofs[name](text); !t.misnamed[name] {
				delete(proofs, name)
			}
		}
		rows++
		return len(proofs) == 0 || rows > sampleRows
	}
	if settled(first) {
		return nil
	}
	return t.lookAhead(settled)
}

// checkNoNotesAreLost refuses to take a table for a list of wines if a column that is not used holds sentences.
func (t *tableReader) checkNoNotesAreLost(first table.Row) error {
	if t.finder.isFeed || t.finder.exporter != nil || t.finder.isMapped(fieldText) {
		return nil
	}
	// Each sentence in a column counts for it, and each other value against.
	balance, unused := map[string]int{}, map[*layout][]string{}
	rows, reviewed := 0, false
	isLast := func(row table.Row) bool {
		l := t.layoutOf(row)
		if reviewed = l.holdsReview() || len(l.attributes) > 0 || l.flat != nil; reviewed {
			return true
		}
		if unused[l] == nil {
			unused[l] = l.unused()
		}
		for i, text := range row.Cells {
			if name, text := row.Header.Names[i], strings.TrimSpace(text); isSentence(text) && slices.Contains(unused[l], name) {
				balance[name] += 2
			} else if !cell.IsUnknown(text) {
				balance[name]--
			}
		}
		rows++
		return rows > sampleRows
	}
	if l := t.layoutOf(first); l.holdsReview() || len(l.attributes) > 0 {
		return nil
	}
	if err := t.lookAhead(isLast); err != nil || reviewed {
		return err
	}
	for _, name := range slices.Sorted(maps.Keys(balance)) {
		if balance[name] > 0 {
			return kg.Errorf(kg.Invalid, "the column %.60q seems to hold notes. Read them with --map text=%.60q, or only the wines with --map text=", name, name)
		}
	}
	return nil
}

// isSentence tells prose from names, codes and addresses: it has a few words in lower case, or ends as a sentence does.
func isSentence(text string) bool {
	words, lower := strings.Fields(text), 0
	for _, word := range words {
		if first, _ := utf8.DecodeRuneInString(word); unicode.IsLower(first) && len(word) > 3 && !strings.Contains(word, "/") {
			lower++
		}
	}
	ends := strings.HasSuffix(text, ".") || strings.HasSuffix(text, "!")
	return lower >= 2 && 3*lower >= len(words) || ends && (lower > 0 || len(words) == 1 && len(text) > len("Inc.") && strings.Count(text, ".") <= 1)
}

// misnamedScore is the index of a column that is called a note or a review and holds scores, or -1.
func (t *tableReader) misnamedScore(header []string) int {
	return slices.IndexFunc(header, func(name string) bool {
		if !t.misnamed[name] {
			return false
		}
		meant, _, _ := t.finder.meaningOf(name)
		return meant.field == fieldText && meant.name != "body"
	})
}
