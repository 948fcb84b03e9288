package search

import (
	"bytes"
	"cmp"
	"context"
	"slices"

	"github.com/winegraph/winegraph/internal/mirror"
	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/ml/nlp/text"
)

// Suggestion is a node whose name completes what was typed.
type Suggestion struct {
	Label      string
	Highlights []Span
	Node       kg.Node
	// Exact marks a name or synonym that is just what was typed; Ambiguous, that several are.
	Exact, Ambiguous bool
	WineCount        int
}

// Suggest completes a name among the given kinds, and what the wines that match a filter have.
func Suggest(ctx context.Context, view *mirror.View, prefix string, kinds []kg.Kind, filter *kg.WineFilter, size int) ([]*Suggestion, error) {
	among, err := Request{Filter: filter, First: size}.candidates(view)
	if err != nil {
		return nil, err
	}
	found, err := among.Suggest(prefix, kinds, size)
	if err != nil {
		return nil, err
	}
	ids, exact := make([]kg.ID, len(found)), 0
	for i, candidate := range found {
		if ids[i] = candidate.ID; candidate.Exact {
			exact++
		}
	}
	nodes, err := view.Nodes(ctx, ids)
	typed := text.Words(prefix)
	var suggestions []*Suggestion
	for i, node := range nodes {
		if node == nil {
			continue
		}
		label := cmp.Or(found[i].Label, labelOf(node))
		suggestions = append(suggestions, &Suggestion{
			Label: label, Highlights: beginnings(label, typed), Node: node,
			Exact: found[i].Exact, Ambiguous: found[i].Exact && exact > 1, WineCount: found[i].Wines,
		})
	}
	return suggestions, err
}

// beginnings marks, for each typed word, the first word of a label that begins with it.
func beginnings(label string, typed []string) (spans []Span) {
	var tokenizer text.Tokenizer
	offsets, left := text.NewOffsets(label), slices.Clone(typed)
	for _, token := range tokenizer.Split(label) {
		i := slices.IndexFunc(left, func(word string) bool { return bytes.HasPrefix(token.Word, []byte(word)) })
		if i < 0 {
			continue
		}
		// An accent takes no place in the folded word, but does in the label.
		var folded []byte
		end := token.End
		for offset, r := range label[token.Start:token.End] {
			if folded = kg.AppendFolded(folded, r); len(folded) > len(left[i]) {
				end = token.Start + offset
				break
			}
		}
		spans, left = append(spans, Span{offsets.CodePoint(token.Start), offsets.CodePoint(end)}), slices.Delete(left, i, i+1)
	}
	return spans
}
