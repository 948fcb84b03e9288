package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/winegraph/winegraph/internal/app"
	"github.com/winegraph/winegraph/internal/registry"
	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/ingest"
	"github.com/winegraph/winegraph/ml"
	"github.com/winegraph/winegraph/ml/eval/papers"
	"github.com/winegraph/winegraph/ml/eval/table"
)

type predictFlags struct {
	reader      ingest.Options
	model, file string
	explain     int
}

func (p *program) predictCommand() *cobra.Command {
	var f predictFlags
	cmd := &cobra.Command{
		Use:   "predict FILE...",
		Short: "Score the reviews of files without storing them",
		Example: `  winegraph predict --explain 3 notes.csv
  winegraph predict --model blend --json notes.csv
  winegraph predict --model-file linear.model notes.csv`,
		Args: cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if f.file != "" {
				return p.predictFromFile(cmd.Context(), args, f)
			}
			return p.withApp(cmd.Context(), app.Use, func(a *app.App) error {
				predictor, err := p.graphPredictor(cmd.Context(), a, f.model)
				if err != nil {
					return err
				}
				return p.predict(cmd.Context(), predictor, args, f)
			})
		},
	}
	flags := cmd.Flags()
	flags.StringVar(&f.model, "model", "", "`name` or ID of a trained model (default the promoted ones)")
	flags.StringVar(&f.file, "model-file", "", "a `file` that train --out wrote; this needs no database")
	flags.IntVar(&f.explain, "explain", 0, "show this `number` of the words that drove each prediction")
	addReaderFlags(flags, &f.reader)
	cmd.MarkFlagsMutuallyExclusive("model", "model-file")
	return cmd
}

func (p *program) predictFromFile(ctx context.Context, args []string, f predictFlags) error {
	file, err := os.Open(f.file)
	if err != nil {
		return err
	}
	defer file.Close()
	return app.WithLab(p.config, p.log, func(lab papers.Lab) error {
		trained, err := lab.Catalog.Load(file)
		if err != nil {
			return fmt.Errorf("%s: %w", f.file, err)
		}
		return errors.Join(p.predict(ctx, trained, args, f), trained.Close())
	})
}

// graphPredictor trains the default model first if it is wanted and the graph has none yet.
func (p *program) graphPredictor(ctx context.Context, a *app.App, name string) (ml.Predictor, error) {
	trained, err := a.Store.Models(ctx)
	if err != nil {
		return nil, err
	}
	if len(registry.Promoted(trained)) == 0 && (name == "" || name == registry.DefaultName) {
		job, err := a.Jobs.SubmitOnce(ctx, registry.DefaultJob, nil)
		if err == nil {
			_, err = p.Finish(ctx, a, job)
		}
		if err != nil {
			return nil, fmt.Errorf("the graph has no model, and none could be trained on it: %w", err)
		}
		if trained, err = a.Store.Models(ctx); err != nil {
			return nil, err
		}
	}
	assignments := registry.Promoted(trained)
	if name != "" || len(assignments) == 0 {
		assignments, err = registry.Named(trained, cmp.Or(name, registry.DefaultName))
	}
	return a.Registry.Predictor(assignments), err
}

// predictedRow is one line of predict --json. Points and Probability90 are predicted, not the row's own.
type predictedRow struct {
	Source        string              `json:"source"`
	Line          int                 `json:"line"`
	Title         string              `json:"title"`
	Points        *float64            `json:"points"`
	Probability90 *float64            `json:"probability90"`
	Predictions   []explainedEstimate `json:"predictions"`
	Rejection     string              `json:"rejection,omitempty"`
}

type explainedEstimate struct {
	kg.Estimate
	Drivers []kg.Driver `json:"drivers,omitempty"`
}

func (p *program) predict(ctx context.Context, predictor ml.Predictor, args []string, f predictFlags) error {
	const batchSize = 1000
	var batch []ingest.Row
	flush := func() error {
		rows, err := predictRows(ctx, predictor, batch, f.explain)
		for i := 0; i < len(rows) && err == nil; i++ {
			if p.json {
				err = p.printJSON(rows[i])
			} else {
				_, err = fmt.Fprintln(p.out, rows[i])
			}
		}
		batch = batch[:0]
		return err
	}
	err := p.eachRow(ctx, args, f.reader, func(row ingest.Row) error {
		if batch = append(batch, row); len(batch) < batchSize {
			return nil
		}
		return flush()
	})
	return errors.Join(err, flush())
}

func predictRows(ctx context.Context, predictor ml.Predictor, rows []ingest.Row, drivers int) ([]predictedRow, error) {
	if len(rows) == 0 {
		return nil, nil
	}
	records := make([]kg.Record, len(rows))
	for i, row := range rows {
		if row.WhyNoReview() == "" {
			records[i] = row.Record
		}
	}
	estimates, err := predictor.Predict(ctx, records)
	if err != nil {
		return nil, err
	}
	predicted := make([]predictedRow, len(rows))
	for i, row := range rows {
		points, _ := ml.Find(estimates[i], kg.TaskPoints)
		atLeast90, _ := ml.Find(estimates[i], kg.TaskAtLeast90)
		predicted[i] = predictedRow{
			row.Source, row.Line, row.Record.Title, points.Value, atLeast90.Probability, make([]explainedEstimate, len(estimates[i])), row.WhyNoReview(),
		}
		for n, estimate := range estimates[i] {
			predicted[i].Predictions[n].Estimate = estimate
			if drivers > 0 {
				all, err := predictor.Explain(ctx, records[i], estimate.Task)
				if err != nil {
					return nil, err
				}
				predicted[i].Predictions[n].Drivers = all[:min(len(all), drivers)]
			}
		}
	}
	return predicted, nil
}

func (r predictedRow) String() string {
	if r.Rejection != "" {
		return table.Printable(fmt.Sprintf("%s:%d: rejected: %s", r.Source, r.Line, r.Rejection))
	}
	answers := []string{"no prediction: this is no tasting note that the model can read"}
	if len(r.Predictions) > 0 {
		answers = nil
	}
	for _, estimate := range r.Predictions {
		answers = append(answers, estimate.String())
	}
	return table.Printable(r.Title + ": " + strings.Join(answers, "; "))
}

func (e explainedEstimate) String() string {
	text := strings.TrimSpace(string(e.Task) + " " + e.Label)
	if e.Value != nil {
		text += fmt.Sprintf(" %.1f", *e.Value)
	}
	if e.Low != nil && e.High != nil {
		text += fmt.Sprintf(" (%.1f to %.1f)", *e.Low, *e.High)
	}
	if e.Probability != nil {
		text += fmt.Sprintf(" %.0f%%", 100**e.Probability)
	}
	terms := make([]string, len(e.Drivers))
	for i, driver := range e.Drivers {
		terms[i] = fmt.Sprintf("%s %+.2f", driver.Term, driver.Weight)
	}
	if len(terms) > 0 {
		text += " [" + strings.Join(terms, ", ") + "]"
	}
	return text
}
