package table

import (
	"iter"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/winegraph/winegraph/kg"
)

// node is a JSON value that keeps the order of members, and numbers as they were written.
type node struct {
	name     string
	kind     jsontext.Kind
	text     string
	children []node
}

func readNode(decoder *jsontext.Decoder) (node, error) {
	if kind := decoder.PeekKind(); kind == '{' || kind == '[' {
		return readMembers(decoder, func(node, string) (node, error) { return readNode(decoder) })
	}
	token, err := decoder.ReadToken()
	if err != nil || token.Kind() == 'n' {
		return node{}, err
	}
	return node{kind: token.Kind(), text: token.String()}, nil
}

// readMembers reads an object or an array, leaving each value to readValue.
func readMembers(decoder *jsontext.Decoder, readValue func(soFar node, name string) (node, error)) (node, error) {
	parent := node{kind: decoder.PeekKind()}
	if err := enter(decoder); err != nil {
		return parent, err
	}
	for kind := decoder.PeekKind(); kind != '}' && kind != ']'; kind = decoder.PeekKind() {
		name := ""
		if parent.kind == '{' {
			token, err := decoder.ReadToken()
			if err != nil {
				return parent, err
			}
			name = token.String()
		}
		child, err := readValue(parent, name)
		if err != nil {
			return parent, err
		}
		if child.name = name; child.kind != taken {
			parent.children = append(parent.children, child)
		}
	}
	_, err := decoder.ReadToken()
	return parent, err
}

// taken is the kind of a value that has been emitted, and is not kept.
const taken jsontext.Kind = 1

func enter(decoder *jsontext.Decoder) error {
	if decoder.StackDepth() >= MaxJSONDepth {
		return kg.Errorf(kg.LimitExceeded, "JSON is nested more than %d deep", MaxJSONDepth)
	}
	_, err := decoder.ReadToken()
	return err
}

// holdsRecords reports whether an object wraps a list of records, as {"title": …, "wines": […]} does.
func (n node) holdsRecords(isRecord func(node) bool) bool {
	return slices.ContainsFunc(n.children, func(child node) bool {
		return child.kind == '[' && slices.ContainsFunc(child.children, isRecord)
	})
}

// under makes an object of a list that has a value for each of the names, or for the first of them.
func (n node) under(names []string) node {
	if n.kind == '[' && len(names) > 0 && len(n.children) <= len(names) {
		n.kind = '{'
		for i := range n.children {
			n.children[i].name = names[i]
		}
	}
	return n
}

// flattener turns objects into rows, reusing its buffers.
type flattener struct{ names, cells []string }

// rows yields an object as one row, or as one for each object in its list of reviews. Nested names
// are joined with dots.
func (f *flattener) rows(object node) iter.Seq2[[]string, []string] {
	return func(yield func(names, cells []string) bool) {
		parts := []node{{}}
		if i := slices.IndexFunc(object.children, isListOfReviews); i >= 0 {
			parts, object = object.children[i].children, object.withoutReviews()
		}
		for _, part := range parts {
			f.names, f.cells = f.names[:0], f.cells[:0]
			f.add("review.", part)
			f.add("", object)
			if !yield(f.names, f.cells) {
				return
			}
		}
	}
}

// withoutReviews is an object less its first list of reviews.
func (n node) withoutReviews() node {
	if i := slices.IndexFunc(n.children, isListOfReviews); i >= 0 {
		n.children = slices.Delete(slices.Clone(n.children), i, i+1)
	}
	return n
}

func isListOfReviews(member node) bool {
	return member.kind == '[' && len(member.children) > 0 && member.children[0].kind == '{' && namesReviews(member.name)
}

func namesReviews(name string) bool {
	return slices.Contains([]string{"reviews", "review", "ratings", "tastings", "notes"}, strings.ToLower(name))
}

func (f *flattener) add(prefix string, object node) {
	for _, member := range object.children {
		if member.kind == '{' {
			f.add(prefix+member.name+".", member)
			continue
		}
		f.names = append(f.names, prefix+member.name)
		f.cells = append(f.cells, member.cell())
	}
}

// cell is a value as text: a list's items joined, an object's name.
func (n node) cell() string {
	var items []string
	for _, child := range n.children {
		if item := child.cell(); item != "" && (n.kind == '[' || child.name == "name") {
			items = append(items, item)
		}
	}
	return n.text + strings.Join(items, ListSeparator)
}

// transposed is the rows of an object that holds columns, as pandas writes by default, or nil.
func (n node) transposed() []node {
	if n.kind != '{' || len(n.children) < 2 {
		return nil
	}
	first := n.children[0]
	sameRows := func(a, b node) bool { return a.name == b.name && strings.Trim(a.name, "0123456789") == "" }
	for _, column := range n.children {
		if len(column.children) == 0 || column.kind != first.kind || !slices.EqualFunc(column.children, first.children, sameRows) {
			return nil
		}
	}
	rows := make([]node, len(first.children))
	for i := range rows {
		rows[i].kind = '{'
		for _, column := range n.children {
			value := column.children[i]
			value.name = column.name
			rows[i].children = append(rows[i].children, value)
		}
	}
	return rows
}
