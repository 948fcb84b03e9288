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
	"github.com/winegraph/winegraph/ml/eval/table"
	"github.com/winegraph/winegraph/ml/nlp/wheel"
)

// wheelRequest is what the wheel command was asked for.
type wheelRequest struct {
	reading ingest.Options
	labels  string
	missed  int
	export  bool
}

// wheelReport is what the wheel command found.
type wheelReport struct {
	Version       string            `json:"version"`
	Categories    int               `json:"categories"`
	Subcategories int               `json:"subcategories"`
	Descriptors   int               `json:"descriptors"`
	Terms         int               `json:"terms"`
	Coverage      *wheel.Coverage   `json:"coverage,omitempty"`
	Extraction    *wheel.Extraction `json:"extraction,omitempty"`
}

func (p *program) wheelCommand() *cobra.Command {
	var request wheelRequest
	cmd := &cobra.Command{
		Use:   "wheel [FILE...]",
		Short: "Show how well the wine wheel reads reviews, and the phrases that it misses",
		Long: "With files of reviews, or --labels, it needs no database, and tries the wheel of --wheel or else winegraph's own.\n" +
			"With neither, it reports on the graph's reviews and wheel; --wheel then changes that wheel, and re-tags the graph.",
		Example: "  winegraph wheel reviews.csv\n  winegraph wheel --labels labelled.csv\n" +
			"  winegraph wheel --export > mine.tsv\n  winegraph wheel --wheel mine.tsv",
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) > 0 || request.labels != "" || request.export && p.config.Wheel != "" {
				return p.tryWheel(cmd.Context(), request, args)
			}
			p.config.SetsWheel = p.config.Wheel != ""
			return p.withApp(cmd.Context(), app.Use, func(a *app.App) error { return p.surveyGraph(cmd.Context(), request, a) })
		},
	}
	flags := cmd.Flags()
	flags.StringVar(&request.labels, "labels", "", "`file` with the columns text and attributes, to measure the extraction rate on")
	flags.IntVar(&request.missed, "missed", 30, "`number` of missed phrases to list")
	flags.BoolVar(&request.export, "export", false, "print the wheel as a file that --wheel reads, and change nothing")
	addReaderFlags(flags, &request.reading)
	return cmd
}

func reportOn(w *wheel.Wheel) wheelReport {
	return wheelReport{
		Version: w.Version(), Categories: len(w.Categories), Subcategories: len(w.Subcategories),
		Descriptors: len(w.Descriptors), Terms: w.TermCount(),
	}
}

func (p *program) tryWheel(ctx context.Context, request wheelRequest, args []string) error {
	w, err := p.config.ChosenWheel()
	if err != nil {
		return err
	}
	if w == nil {
		w = wheel.Default()
	}
	if request.export {
		return w.Write(p.out)
	}
	report := reportOn(w)
	if request.labels != "" {
		notes, err := tagging.ReadLabelled(ctx, request.labels, request.reading.Encoding)
		if err != nil {
			return err
		}
		report.Extraction = new(w.Extraction(notes))
	}
	if len(args) > 0 {
		survey := w.NewSurvey()
		err := p.eachRecord(ctx, args, request.reading, func(record *kg.Record) error {
			survey.Add(record.Text)
			return nil
		})
		if err != nil {
			return err
		}
		report.Coverage = new(survey.Coverage(request.missed))
	}
	return p.printWheelReport(report, request.missed)
}

func (p *program) surveyGraph(ctx context.Context, request wheelRequest, a *app.App) error {
	tagger, err := a.Tagging.Current(ctx)
	if err != nil {
		return err
	}
	if request.export {
		return tagger.Wheel.Write(p.out)
	}
	if p.config.SetsWheel {
		if err := a.CatchUp(ctx, p); err != nil {
			return err
		}
	}
	survey := tagger.Wheel.NewSurvey()
	if err := a.Store.EachText(ctx, survey.Add); err != nil {
		return fmt.Errorf("read the graph's notes: %w", err)
	}
	report := reportOn(tagger.Wheel)
	report.Coverage = new(survey.Coverage(request.missed))
	return p.printWheelReport(report, request.missed)
}

func (p *program) printWheelReport(report wheelReport, missed int) error {
	if p.json {
		return p.printJSON(report)
	}
	parts := []string{fmt.Sprintf("Wheel %s: %d categories, %d subcategories, %s descriptors, %s terms\n",
		report.Version, report.Categories, report.Subcategories, count(report.Descriptors), count(report.Terms))}
	if c := report.Coverage; c != nil && c.Notes == 0 {
		parts = append(parts, "There are no notes to read; name a file of reviews, or import one.\n")
	} else if c != nil {
		parts = append(parts,
			fmt.Sprintf("%s of %s notes have a mention, %.1f on average; %s mentions are negated; %s descriptors occur\n",
				count(c.Tagged), count(c.Notes), float64(c.Mentions)/float64(c.Notes), count(c.Negated), count(c.DescriptorsUsed)),
			countTable("Coverage", "Category", c.Categories, c.Notes), countTable("Frequent phrases that the wheel misses", "Phrase", c.Missed, c.Notes))
	}
	if e := report.Extraction; e != nil {
		parts = append(parts, fmt.Sprintf("Extraction rate on %s notes: %.1f%% (%s of %s attributes), at %.1f%% precision (%s of %s descriptors)\n",
			count(e.Notes), 100*e.Rate, count(e.Found), count(e.Labelled), 100*e.Precision, count(e.Right), count(e.Extracted)),
			countTable("Attributes not found", "Attribute", e.Missed[:min(len(e.Missed), max(missed, 0))], e.Notes))
	}
	_, err := fmt.Fprint(p.out, strings.Join(parts, "\n"))
	return err
}

func countTable(title, column string, counts []wheel.Count, notes int) string {
	t := table.New(title, column, "Notes", "%")
	for _, c := range counts {
		t.Add(c.Name, c.Notes, table.Percent(float64(c.Notes)/float64(notes)))
	}
	return t.String()
}
