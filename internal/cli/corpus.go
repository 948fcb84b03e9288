package cli

import (
	"context"
	"encoding/json"
	"fmt"
	"strings"

	"github.com/spf13/pflag"

	"github.com/winegraph/winegraph/internal/app"
	"github.com/winegraph/winegraph/internal/mirror"
	"github.com/winegraph/winegraph/internal/models"
	"github.com/winegraph/winegraph/internal/tagging"
	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/ingest"
	"github.com/winegraph/winegraph/ml"
	"github.com/winegraph/winegraph/ml/evaluate"
	"github.com/winegraph/winegraph/ml/papers"
	"github.com/winegraph/winegraph/ml/table"
	"github.com/winegraph/winegraph/ml/wheel"
)

// corpusFlags choose the reviews that a command learns from: those of files, or else of the graph.
type corpusFlags struct {
	reader ingest.Options
	choice models.Choice
	filter string
}

func (c *corpusFlags) add(flags *pflag.FlagSet) {
	addReaderFlags(flags, &c.reader)
	flags.StringVar(&c.filter, "filter", "", "use the graph's reviews that match this ReviewFilter, written as `JSON`")
	flags.StringArrayVar(&c.choice.Critics, "critic", nil, "use the reviews by this taster or publication `name`; repeat for several")
	flags.BoolVar(&c.choice.MergeNotes, "merge-notes", false, "make one review of each wine's notes, with the mean of their points")
}

// settle reads the filter, which only the graph can answer.
func (c *corpusFlags) settle(files []string) error {
	if c.filter == "" {
		return nil
	}
	if len(files) > 0 {
		return kg.Errorf(kg.Invalid, "--filter selects from the graph; import the files first, and leave them out")
	}
	decoder := json.NewDecoder(strings.NewReader(c.filter))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(&c.choice.Filter); err != nil {
		return kg.Errorf(kg.Invalid, `--filter must be JSON such as {"wine": {"country": ["Italy"]}}: %v`, err)
	}
	return nil
}

func (p *program) readCorpus(ctx context.Context, args []string, options ingest.Options) (evaluate.Corpus, error) {
	var corpus evaluate.Corpus
	err := p.eachRow(ctx, args, options, func(row ingest.Row) error {
		corpus.Add(row)
		return nil
	})
	if corpus.Rejected > 0 {
		fmt.Fprintf(p.errOut, "%s rows hold no usable review; `winegraph import --dry-run` says why\n", count(corpus.Rejected))
	}
	return corpus, err
}

func (p *program) eachRow(ctx context.Context, args []string, options ingest.Options, visit func(ingest.Row) error) error {
	files, cleanUp, err := p.files(args, options)
	if err != nil {
		return err
	}
	defer cleanUp()
	for _, file := range files {
		if _, err := ingest.Read(ctx, file.Path, file.Options, visit); err != nil {
			return err
		}
	}
	return nil
}

// eachRecord names each rejected row on standard error.
func (p *program) eachRecord(ctx context.Context, args []string, options ingest.Options, visit func(*kg.Record) error) error {
	return p.eachRow(ctx, args, options, func(row ingest.Row) error {
		if row.Rejection == "" {
			return visit(&row.Record)
		}
		_, err := fmt.Fprintln(p.errOut, table.Printable(fmt.Sprintf("%s:%d: rejected: %s", row.Source, row.Line, row.Rejection)))
		return err
	})
}

// withLab opens the graph only if there are no files. check comes before anything slow.
func (p *program) withLab(ctx context.Context, files []string, c *corpusFlags, check func(ml.Catalog) error, work func(papers.Lab) error) error {
	if err := c.settle(files); err != nil {
		return err
	}
	err := app.WithCatalog(p.config, p.log, func(catalog ml.Catalog, w *wheel.Wheel) error {
		if err := check(catalog); err != nil || len(files) == 0 {
			return err
		}
		corpus, err := p.readCorpus(ctx, files, c.reader)
		if err == nil {
			corpus, err = c.choice.Among(corpus)
		}
		if err != nil {
			return err
		}
		return work(papers.Lab{Catalog: catalog, Wheel: w, Corpus: corpus})
	})
	if err != nil || len(files) > 0 {
		return err
	}
	return p.withApp(ctx, app.Use, func(a *app.App) error {
		lab, err := a.Models.Lab(ctx, c.choice)
		if err != nil {
			return err
		}
		return work(lab)
	})
}

// withTaggedView opens the index, once every review has been read with the graph's wheel and analysers.
func (p *program) withTaggedView(ctx context.Context, work func(*mirror.View, *tagging.Tagger) error) error {
	if !p.config.HasGraph() {
		return kg.Errorf(kg.NotFound, "there are no reviews yet; run `winegraph import FILE`")
	}
	return p.withApp(ctx, app.Use, func(a *app.App) error {
		if err := a.Retag(ctx, p); err != nil {
			return err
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
