package cli

import (
	"context"
	"fmt"

	"github.com/spf13/pflag"

	"github.com/winegraph/winegraph/internal/analysis/tagging"
	"github.com/winegraph/winegraph/internal/app"
	"github.com/winegraph/winegraph/internal/catalog/exports"
	"github.com/winegraph/winegraph/internal/mirror"
	"github.com/winegraph/winegraph/internal/registry"
	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/ingest"
	"github.com/winegraph/winegraph/ml"
	"github.com/winegraph/winegraph/ml/eval"
	"github.com/winegraph/winegraph/ml/eval/papers"
)

// corpusFlags choose the reviews that a command learns from: those of files, or else of the graph.
type corpusFlags struct {
	reader ingest.Options
	choice registry.Choice
	filter string
}

func (c *corpusFlags) add(flags *pflag.FlagSet) {
	addReaderFlags(flags, &c.reader)
	flags.StringVar(&c.filter, "filter", "", "use the graph's reviews that match this ReviewFilter, written as `JSON`")
	flags.StringArrayVar(&c.choice.Critics, "critic", nil, "use the reviews by this taster or publication `name`; repeat for several")
	flags.BoolVar(&c.choice.MergeNotes, "merge-notes", false, "make one review of each wine's notes, with the mean of their points")
}

// settle reads the filter, which only the graph can answer.
func (c *corpusFlags) settle(files []string) (err error) {
	if c.filter == "" {
		return nil
	}
	if len(files) > 0 {
		return kg.Errorf(kg.Invalid, "--filter selects from the graph; import the files first, and leave them out")
	}
	c.choice.Filter, err = exports.ParseFilter([]byte(c.filter))
	return err
}

func (p *program) readCorpus(ctx context.Context, args []string, options ingest.Options) (eval.Corpus, error) {
	var corpus eval.Corpus
	err := p.eachRow(ctx, args, options, func(row ingest.Row) error {
		corpus.Add(row)
		return nil
	})
	if corpus.Rejected > 0 {
		fmt.Fprintf(p.errOut, "%s rows hold no usable review; `winegraph import --dry-run` says why\n", count(corpus.Rejected))
	}
	return corpus, err
}

// withLab opens the graph only if there are no files. check comes before anything slow.
func (p *program) withLab(ctx context.Context, files []string, c *corpusFlags, check func(ml.Catalog) error, work func(papers.Lab) error) error {
	if err := c.settle(files); err != nil {
		return err
	}
	err := app.WithLab(p.config, p.log, func(lab papers.Lab) error {
		if err := check(lab.Catalog); err != nil || len(files) == 0 {
			return err
		}
		corpus, err := p.readCorpus(ctx, files, c.reader)
		if err == nil {
			lab.Corpus, err = c.choice.Among(corpus)
		}
		if err != nil {
			return err
		}
		return work(lab)
	})
	if err != nil || len(files) > 0 {
		return err
	}
	return p.withApp(ctx, app.Use, func(a *app.App) error {
		lab, err := a.Registry.Lab(ctx, c.choice)
		if err != nil {
			return err
		}
		return work(lab)
	})
}

// withTaggedView opens the index, with the graph's wheel and analysers.
func (p *program) withTaggedView(ctx context.Context, work func(*mirror.View, *tagging.Tagger) error) error {
	if !p.config.HasGraph() {
		return kg.Errorf(kg.NotFound, "there are no reviews yet; run `winegraph import FILE`")
	}
	return p.withApp(ctx, app.Use, func(a *app.App) error {
		if stale, err := a.Tagging.NeedsRetag(ctx); err != nil {
			return err
		} else if stale {
			p.log.Warn("some reviews were tagged by another wheel or release; `winegraph serve` tags them again")
		}
		m, err := a.Mirror(ctx)
		if err != nil {
			return err
		}
		view := m.View()
		tagger, err := a.Tagging.At(ctx, view.Epoch)
		if err != nil {
			return err
		}
		return work(view, tagger)
	})
}
