package registry

import (
	"context"
	"fmt"
	"strings"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/ml/eval/papers"
	"github.com/winegraph/winegraph/ml/eval/table"
)

// Paper is a paper, or a part of one, whose experiments can be repeated.
type Paper struct {
	Number, Subject string
	// ReadsSentences is set if it makes use of labelled sentences.
	ReadsSentences bool
	Repeat         func(context.Context, papers.Lab) ([]table.Table, error)
}

// Papers lists them all.
func Papers() []Paper {
	type tables = []table.Table
	return []Paper{
		{"000", "networks", true, repeatNetworks},
		{"", "sentiment", true, func(_ context.Context, lab papers.Lab) (tables, error) {
			return papers.Sentiment(lab.Sentences, lab.Corpus.Records), nil
		}},
		{"001", "wheel", false, func(ctx context.Context, lab papers.Lab) (tables, error) { return lab.WheelClassifiers(ctx) }},
		{"002", "senses", true, func(ctx context.Context, lab papers.Lab) (tables, error) {
			return papers.Senses(ctx, lab.Sentences, lab.Corpus.Records)
		}},
		{"003", "aging", false, func(ctx context.Context, lab papers.Lab) (tables, error) { return lab.Aging(ctx) }},
		{"004", "price", false, func(ctx context.Context, lab papers.Lab) (tables, error) { return lab.Price(ctx) }},
	}
}

// repeatNetworks gives the paper's tables on sentiment even where its networks cannot run.
func repeatNetworks(ctx context.Context, lab papers.Lab) ([]table.Table, error) {
	tables := papers.Sentiment(lab.Sentences, lab.Corpus.Records)
	networks, err := lab.Networks(ctx)
	if code := kg.CodeOf(err); len(tables) > 0 && (code == kg.Unavailable || code == kg.Invalid) {
		tables[len(tables)-1].Notef("The paper's networks are left out: %v.", err)
		return tables, nil
	}
	return append(tables, networks...), err
}

// PaperNamed finds a paper by its number or subject, or returns a kg.Invalid error that lists them.
func PaperNamed(name string) (Paper, error) {
	for _, paper := range Papers() {
		if strings.EqualFold(name, paper.Subject) || name != "" && fmt.Sprintf("%03s", name) == paper.Number {
			return paper, nil
		}
	}
	return Paper{}, kg.InvalidField("paper", "there is no paper %.80q; choose from %s", name, PaperChoices())
}

// PaperChoices lists the names of the papers.
func PaperChoices() string {
	var choices []string
	for _, paper := range Papers() {
		choices = append(choices, strings.TrimPrefix(paper.Number+" or "+paper.Subject, " or "))
	}
	return strings.Join(choices, ", ")
}
