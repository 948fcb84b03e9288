package cli

import (
	"context"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/winegraph/winegraph/internal/analysis/tagging"
	"github.com/winegraph/winegraph/internal/app"
	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/ingest"
	"github.com/winegraph/winegraph/ml/nlp/aging"
	"github.com/winegraph/winegraph/ml/nlp/senses"
	"github.com/winegraph/winegraph/ml/nlp/sentiment"
)

// noteReport is all that the analysers say of one note.
type noteReport struct {
	Title string `json:"title,omitempty"`
	kg.Reading
	Aging     aging.Life                  `json:"aging"`
	Vader     kg.Sentiment                `json:"vader"`
	Sentences []sentiment.Passage         `json:"sentences"`
	Aspects   []sentiment.AspectSentiment `json:"aspects"`
}

func (p *program) notesCommand() *cobra.Command {
	var (
		given   kg.Record
		vintage int
		date    string
		builtIn bool
		options ingest.Options
	)
	cmd := &cobra.Command{
		Use:   "notes (--text NOTE | FILE…)",
		Short: "Read the drinking window, senses and sentiment of notes, storing nothing",
		Example: `  winegraph notes --text "Silky, but short. Drink 2024–2030." --vintage 2019
  winegraph notes reviews.csv --json`,
		RunE: func(cmd *cobra.Command, args []string) error {
			switch {
			case (given.Text == "") == (len(args) == 0):
				return kg.Errorf(kg.Invalid, "give either --text or files of reviews")
			case len(args) > 0 && (vintage != 0 || date != ""):
				return kg.Errorf(kg.Invalid, "--vintage and --date go with --text; a file has its own")
			case vintage != 0:
				given.Vintage = &vintage
			}
			if date != "" {
				given.Date = new(kg.Date)
				if err := given.Date.UnmarshalText([]byte(date)); err != nil {
					return err
				}
			}
			return p.readNotes(cmd.Context(), &given, args, options, builtIn)
		},
	}
	cmd.Flags().StringVar(&given.Text, "text", "", "a tasting `note`")
	cmd.Flags().IntVar(&vintage, "vintage", 0, "its wine's vintage `year`")
	cmd.Flags().StringVar(&date, "date", "", "the `day` of its tasting, such as 2021-05-01, from which \"now\" counts")
	cmd.Flags().BoolVar(&builtIn, "built-in", false, "use the built-in sense models, and leave the graph closed")
	addReaderFlags(cmd.Flags(), &options)
	return cmd
}

func (p *program) readNotes(ctx context.Context, given *kg.Record, args []string, options ingest.Options, builtIn bool) error {
	model, err := p.senseModel(ctx, builtIn)
	if err != nil {
		return err
	}
	analysers, vader := tagging.NewAnalysers(model), sentiment.NewVader()
	show := func(record *kg.Record) error {
		reading := analysers.Read(record)
		return p.printNote(noteReport{
			Title: record.Title, Reading: reading, Aging: aging.Measure(reading.DrinkingWindow, record.Vintage),
			Vader: vader.Review(record.Text), Sentences: analysers.Sentiment.Sentences(record.Text), Aspects: analysers.Sentiment.Aspects(record.Text),
		})
	}
	if given.Text != "" {
		return show(given)
	}
	return p.eachRecord(ctx, args, options, show)
}

// senseModel is the graph's, which may have been retrained. It makes no graph where there is none.
func (p *program) senseModel(ctx context.Context, builtIn bool) (model *senses.Model, err error) {
	if builtIn || !p.config.HasGraph() {
		return senses.Default(), nil
	}
	err = p.withApp(ctx, app.Use, func(a *app.App) error {
		tagger, err := a.Tagging.Current(ctx)
		if err == nil {
			model = tagger.Analysers.Senses
		}
		return err
	})
	return model, err
}

func (p *program) printNote(report noteReport) error {
	if p.json {
		return p.printJSON(report)
	}
	var out strings.Builder
	line := func(label, format string, args ...any) {
		fmt.Fprintf(&out, "  %-11s"+format+"\n", append([]any{label}, args...)...)
	}
	if report.Title != "" {
		fmt.Fprintln(&out, report.Title)
	}
	if report.Senses == nil {
		line("Note", "none")
	} else {
		line("Drink", "%s", describeWindow(report.DrinkingWindow, report.Aging))
		line("Senses", "vision %.2f, smell %.2f, taste %.2f, touch %.2f", report.Senses.Vision, report.Senses.Smell, report.Senses.Taste, report.Senses.Touch)
		line("Sentiment", "%+.2f %s (VADER %+.2f)", report.Sentiment.Score, strings.ToLower(string(report.Sentiment.Polarity)), report.Vader.Score)
	}
	for _, aspect := range report.Aspects {
		words := make([]string, len(aspect.Opinions))
		for i, opinion := range aspect.Opinions {
			words[i] = opinion.Text
		}
		line("", "%+.2f %s: %s", aspect.Score, strings.ToLower(string(aspect.Aspect)), strings.Join(words, ", "))
	}
	_, err := fmt.Fprint(p.out, out.String())
	return err
}

func describeWindow(window *kg.DrinkingWindow, life aging.Life) string {
	if window == nil {
		return "not stated"
	}
	var parts []string
	if window.FromNow {
		parts = append(parts, "now")
	}
	for _, part := range []struct {
		label string
		value *int
	}{
		{"from", window.From}, {"until", window.Until},
		{"years to wait", window.FromInYears}, {"years to keep", window.UntilInYears},
		{"holding years", life.HoldingYears}, {"shelf life", life.ShelfLife}, {"aging capacity", life.AgingCapacity},
	} {
		if part.value != nil {
			parts = append(parts, fmt.Sprint(part.label, " ", *part.value))
		}
	}
	return strings.Join(parts, ", ")
}
