package cli

import (
	"context"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/winegraph/winegraph/internal/analysis/notes"
	"github.com/winegraph/winegraph/internal/analysis/tagging"
	"github.com/winegraph/winegraph/internal/app"
	"github.com/winegraph/winegraph/internal/mirror"
	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/ml/eval/table"
	"github.com/winegraph/winegraph/ml/nlp/senses"
)

// chartFlags say whether and how to draw profiles.
type chartFlags struct{ svg, scale string }

func (c *chartFlags) addTo(cmd *cobra.Command) {
	cmd.Flags().StringVar(&c.svg, "svg", "", "write a radar chart to this `file`")
	cmd.Flags().StringVar(&c.scale, "scale", "scores", "the `values` to draw: scores or chances")
	cmd.PreRunE = func(*cobra.Command, []string) error {
		_, err := notes.ParseScale(c.scale)
		return err
	}
}

func (p *program) sensesCommand() *cobra.Command {
	var regions, varieties, tasters, ids, texts []string
	var chart chartFlags
	cmd := &cobra.Command{
		Use:   "senses",
		Short: "Profile and chart what notes say of vision, smell, taste and touch",
		Long: "Each flag adds one profile, and may be repeated, up to 8 in all. With none, all reviews are profiled.\n" +
			"A chance is the probability that a note describes the sense; a score weighs the notes' words, for charts.",
		Example: `  winegraph senses --region Barolo --region Mosel --variety Malbec --svg radar.svg`,
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			var subjects []*notes.Subject
			for _, name := range regions {
				subjects = append(subjects, &notes.Subject{Name: name, Filter: &kg.ReviewFilter{Wine: &kg.WineFilter{Region: []string{name}}}})
			}
			for _, name := range varieties {
				subjects = append(subjects, &notes.Subject{Name: name, Filter: &kg.ReviewFilter{Wine: &kg.WineFilter{Variety: []string{name}}}})
			}
			for _, name := range tasters {
				subjects = append(subjects, &notes.Subject{Name: name, Filter: &kg.ReviewFilter{Taster: []string{name}}})
			}
			for _, id := range ids {
				subjects = append(subjects, &notes.Subject{ID: new(kg.ID(id))})
			}
			for _, text := range texts {
				subjects = append(subjects, &notes.Subject{Text: &text})
			}
			if len(subjects) == 0 {
				subjects = append(subjects, &notes.Subject{Name: "All reviews", Filter: &kg.ReviewFilter{}})
			}
			show := func(profiler notes.Profiler) error {
				profiles, err := profiler.OfSubjects(cmd.Context(), subjects)
				if err != nil {
					return err
				}
				return p.printProfiles(cmd.Context(), profiles, nil, chart)
			}
			if len(texts) == len(subjects) && !p.config.HasGraph() {
				return show(notes.Profiler{Model: senses.Default()})
			}
			return p.withProfiler(cmd.Context(), show)
		},
	}
	cmd.Flags().StringArrayVar(&regions, "region", nil, "a region or a country, by `name`")
	cmd.Flags().StringArrayVar(&varieties, "variety", nil, "a grape, by `name`")
	cmd.Flags().StringArrayVar(&tasters, "taster", nil, "a taster, by `name`")
	cmd.Flags().StringArrayVar(&ids, "id", nil, "the `ID` of a wine, a review or any named node")
	cmd.Flags().StringArrayVar(&texts, "text", nil, "a tasting `note`")
	chart.addTo(cmd)
	cmd.AddCommand(p.senseExtremesCommand(), p.trainSensesCommand(), &cobra.Command{
		Use: "reset", Short: "Go back to the built-in sense models", Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return p.installSenses(cmd.Context(), nil) },
	})
	return cmd
}

func (p *program) senseExtremesCommand() *cobra.Command {
	var by string
	var minReviews int
	var chart chartFlags
	cmd := &cobra.Command{
		Use: "extremes", Short: "Find the regions, or other groups, that stand out in each sense", Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			return p.withProfiler(cmd.Context(), func(profiler notes.Profiler) error {
				extremes, err := profiler.Extremes(profiler.View.AllReviews(), kg.Grouping{By: kg.Dimension(strings.ToUpper(by))}, minReviews)
				if err != nil {
					return err
				}
				if len(extremes) == 0 {
					return kg.Errorf(kg.NotFound, "no %s has %d reviews with notes; lower --min-reviews", by, minReviews)
				}
				profiles, kinds := make([]*notes.Profile, len(extremes)), make([]string, len(extremes))
				for i, extreme := range extremes {
					profiles[i], kinds[i] = extreme.Profile, strings.ToLower(string(extreme.Kind))
				}
				return p.printProfiles(cmd.Context(), profiles, kinds, chart)
			})
		},
	}
	cmd.Flags().StringVar(&by, "by", "region", "the `groups`: region, country, variety, style, winery, taster or publication")
	cmd.Flags().IntVar(&minReviews, "min-reviews", senses.MinRegionReviews, "leave out groups with fewer than this `number`")
	chart.addTo(cmd)
	return cmd
}

func (p *program) withProfiler(ctx context.Context, work func(notes.Profiler) error) error {
	return p.withTaggedView(ctx, func(view *mirror.View, tagger *tagging.Tagger) error {
		return work(notes.Profiler{View: view, Model: tagger.Analysers.Senses})
	})
}

// printProfiles shows each profile, with the way in which it is extreme if extremes are given.
func (p *program) printProfiles(ctx context.Context, profiles []*notes.Profile, extremes []string, chart chartFlags) error {
	t := table.New("Mean chances, then radar scores", "Profile", "Reviews", "Vision", "Smell", "Taste", "Touch", "Vision score", "Smell score", "Taste score", "Touch score")
	for i, profile := range profiles {
		scores, err := profile.Scores(ctx)
		if err != nil {
			return err
		}
		line := map[string]any{"name": profile.Name, "reviewCount": profile.ReviewCount, "chances": profile.Chances, "scores": scores}
		row := []any{fmt.Sprintf("%.60s", profile.Name), profile.ReviewCount}
		if extremes != nil {
			line["extreme"], row[0] = extremes[i], fmt.Sprint(extremes[i], ": ", row[0])
		}
		t.Add(append(append(row, senseCells(profile.Chances)...), senseCells(*scores)...)...)
		if p.json {
			if err := p.printJSON(line); err != nil {
				return err
			}
		}
	}
	if !p.json {
		fmt.Fprint(p.out, t)
	}
	if chart.svg == "" {
		return nil
	}
	svg, err := notes.Radar(ctx, notes.Scale(strings.ToUpper(chart.scale)), distinctProfiles(profiles)...)
	if err != nil {
		return err
	}
	return os.WriteFile(chart.svg, []byte(svg), 0o644)
}

// distinctProfiles keeps a group that is extreme in two ways from being drawn twice.
func distinctProfiles(profiles []*notes.Profile) (distinct []*notes.Profile) {
	for _, profile := range profiles {
		if !slices.Contains(distinct, profile) {
			distinct = append(distinct, profile)
		}
	}
	return distinct
}

func senseCells(values kg.Senses) (cells []any) {
	for sense := range senses.Count {
		cells = append(cells, table.Fixed(sense.Of(values), 2))
	}
	return cells
}

func (p *program) trainSensesCommand() *cobra.Command {
	var encoding string
	var topN int
	var dryRun bool
	cmd := &cobra.Command{
		Use:   "train FILE",
		Short: "Train the sense models on your labelled sentences, and read every note again",
		Long:  "FILE is a table with the columns sentence, vision, smell, taste and touch. A label is 1 or 0.",
		Args:  cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			sentences, err := senses.ReadSentences(cmd.Context(), args[0], encoding)
			if err != nil {
				return err
			}
			training, err := notes.Train(cmd.Context(), sentences, topN)
			if err == nil && !dryRun {
				err = p.installSenses(cmd.Context(), training.Model)
			}
			if err != nil {
				return err
			}
			if p.json {
				return p.printJSON(training)
			}
			t := table.New(fmt.Sprintf("F1 on %s sentences", count(len(sentences))), "Models", "Vision", "Smell", "Taste", "Touch")
			t.Add(append([]any{"Yours, in five folds"}, senseCells(training.F1)...)...)
			t.Add(append([]any{"Built-in"}, senseCells(training.BuiltInF1)...)...)
			if !dryRun {
				t.Notef("The graph now uses yours; `winegraph senses reset` goes back.")
			}
			_, err = fmt.Fprint(p.out, t)
			return err
		},
	}
	cmd.Flags().StringVar(&encoding, "encoding", "", "`name` of the file's encoding, if not UTF-8")
	cmd.Flags().IntVar(&topN, "top-n", 0, "`number` of features that each sense keeps (default by cross-validation)")
	cmd.Flags().BoolVar(&dryRun, "dry-run", false, "measure, and change nothing")
	return cmd
}

func (p *program) installSenses(ctx context.Context, model *senses.Model) error {
	return p.withApp(ctx, app.Use, func(a *app.App) error {
		job, err := a.Analysis.InstallSenses(ctx, model)
		if job != nil && err == nil {
			_, err = p.Finish(ctx, a, job)
		}
		return err
	})
}
