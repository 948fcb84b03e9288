package page

import (
	"encoding/json"
	"maps"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/PuerkitoBio/goquery"
	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// item is a schema.org thing, from JSON-LD or microdata alike. Its values are strings and items.
type item struct {
	types      []string
	id         string
	properties map[string][]any
}

func (i *item) is(types ...string) bool {
	return slices.ContainsFunc(i.types, func(own string) bool { return slices.Contains(types, own) })
}

// markup is every item of a page, each after the one that holds it.
type markup struct {
	items []*item
	byID  map[string]*item
}

var jsonStart = regexp.MustCompile(`(\[ *)?\{`)

func readMarkup(document *goquery.Document) *markup {
	m := &markup{byID: map[string]*item{}}
	for _, script := range document.Find(`script[type*="ld+json" i]`).EachIter() {
		// Sites leave line breaks in strings, and comments around the whole. A block that is still broken is ignored.
		source := strings.Map(func(r rune) rune { return max(r, ' ') }, script.Text())
		if start := jsonStart.FindStringIndex(source); start != nil {
			source = source[start[0]:]
		}
		var value any
		if json.NewDecoder(strings.NewReader(source)).Decode(&value) == nil {
			m.addJSON(value)
		}
	}
	m.addMicrodata(document.Get(0), nil)
	return m
}

func (m *markup) newItem(types []string, id string) *item {
	created := &item{id: id, properties: map[string][]any{}}
	for _, name := range types {
		created.types = append(created.types, path.Base(strings.TrimPrefix(name, "schema:")))
	}
	m.items = append(m.items, created)
	if id != "" && len(types) > 0 && m.byID[id] == nil {
		m.byID[id] = created
	}
	return created
}

func (m *markup) addJSON(value any) []any {
	switch value := value.(type) {
	case string:
		return []any{strings.TrimSpace(value)}
	case float64:
		return []any{strconv.FormatFloat(value, 'f', -1, 64)}
	case []any:
		var values []any
		for _, element := range value {
			values = append(values, m.addJSON(element)...)
		}
		return values
	case map[string]any:
		if literal, ok := value["@value"]; ok {
			return m.addJSON(literal)
		}
		var types []string
		for _, name := range m.addJSON(value["@type"]) {
			if name, ok := name.(string); ok {
				types = append(types, name)
			}
		}
		id, _ := value["@id"].(string)
		created := m.newItem(types, id)
		for _, name := range slices.Sorted(maps.Keys(value)) {
			if name != "@type" {
				created.properties[name] = m.addJSON(value[name])
			}
		}
		return []any{created}
	}
	return nil
}

func (m *markup) addMicrodata(node *html.Node, owner *item) {
	for child := range node.ChildNodes() {
		if child.Type != html.ElementNode {
			continue
		}
		within := owner
		var value any
		if _, scoped := attribute(child, "itemscope"); scoped {
			types, _ := attribute(child, "itemtype")
			id, _ := attribute(child, "itemid")
			within = m.newItem(strings.Fields(types), id)
			value = within
		}
		if names, named := attribute(child, "itemprop"); named && owner != nil {
			if value == nil {
				value = element{child}
			}
			for name := range strings.FieldsSeq(names) {
				owner.properties[name] = append(owner.properties[name], value)
			}
		}
		m.addMicrodata(child, within)
	}
}

// element is a microdata value, whose text is gathered only if it is asked for.
type element struct{ *html.Node }

func (e element) text(property string) string {
	sources := []string{"content", "datetime"}
	switch {
	case property == "url":
		sources = append(sources, "href")
	case e.DataAtom == atom.Data || e.DataAtom == atom.Meter:
		sources = append(sources, "value")
	}
	for _, source := range sources {
		if value, ok := attribute(e.Node, source); ok {
			return strings.TrimSpace(value)
		}
	}
	return textOf(e.Node, nil)
}

func attribute(node *html.Node, name string) (string, bool) {
	for _, attribute := range node.Attr {
		if attribute.Key == name {
			return attribute.Val, true
		}
	}
	return "", false
}

// children are the items under a property, with references to others by ID resolved.
func (m *markup) children(of *item, property string) []*item {
	var found []*item
	for _, value := range of.properties[property] {
		if child, ok := value.(*item); ok {
			if referred := m.byID[child.id]; referred != nil && len(child.types) == 0 {
				child = referred
			}
			found = append(found, child)
		}
	}
	return found
}

// child is the first item under a property, or an empty one.
func (m *markup) child(of *item, property string) *item {
	if found := m.children(of, property); len(found) > 0 {
		return found[0]
	}
	return &item{}
}

// text is the first value of the first of the properties that has one. An item's is its name.
func (m *markup) text(of *item, properties ...string) string {
	for _, property := range properties {
		if text := literal(of, property); text != "" {
			return text
		}
		if name := literal(m.child(of, property), "name"); name != "" {
			return name
		}
	}
	return ""
}

func literal(of *item, property string) string {
	for _, value := range of.properties[property] {
		text, _ := value.(string)
		if shown, ok := value.(element); ok {
			text = shown.text(property)
		}
		if text != "" {
			return text
		}
	}
	return ""
}
