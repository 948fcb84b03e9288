package cli

import (
	"cmp"
	"context"

	"github.com/spf13/cobra"

	"github.com/winegraph/winegraph/internal/analysis/insights"
	"github.com/winegraph/winegraph/internal/analysis/tagging"
	"github.com/winegraph/winegraph/internal/mirror"
	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/ml"
	"github.com/winegraph/winegraph/ml/eval/papers"
	"github.com/winegraph/winegraph/ml/eval/table"
	"github.com/winegraph/winegraph/ml/mining/critics"
	"github.com/winegraph/winegraph/ml/mining/patterns"
)

type insightFlags struct {
	corpusFlags
	threshold, first, clusters int
	with                       string
	support                    float64
}

func (p *program) insightsCommand() *cobra.Command {
	var f insightFlags
	insight := func(name, summary string, find func(context.Context, insights.Source) ([]table.Table, error)) *cobra.Command {
		return &cobra.Command{
			Use: name + " [FILE...]", Short: summary,
			RunE: func(cmd *cobra.Command, args []string) error {
				if err := cmp.Or(kg.CheckPageSize("--first", f.first), f.settle(args)); err != nil {
					return err
				}
				return p.withInsights(cmd.Context(), args, &f.corpusFlags, func(source insights.Source) error {
					tables, err := find(cmd.Context(), source)
					if err != nil {
						return err
					}
					return p.printTables(tables...)
				})
			},
		}
	}
	keys := insight("attributes", "The attributes that mark each grade", f.keyAttributes)
	rules := insight("rules", "Association rules from attributes to grades", f.rules)
	pairs := insight("pairs", "Descriptors that occur together", f.pairs)
	clusters := insight("clusters", "Groups of reviews with like flavours", f.flavourClusters)
	prices := insight("prices", "How grades spread over price bands", f.prices)
	agreement := insight("critics", "How far critics agree on the same wines", f.agreement)
	for _, cmd := range []*cobra.Command{keys, rules, prices, agreement} {
		cmd.Flags().IntVar(&f.threshold, "threshold", 90, "the `points` from which a grade is high")
	}
	for _, cmd := range []*cobra.Command{keys, rules} {
		cmd.Flags().IntVar(&f.first, "first", 10, "the `number` to show for each grade")
	}
	pairs.Flags().IntVar(&f.first, "first", 10, "the `number` to show")
	pairs.Flags().StringVar(&f.with, "with", "", "show only the pairs with this `descriptor`")
	rules.Flags().Float64Var(&f.support, "support", 0.005, "the least `share` of reviews that a rule holds for")
	clusters.Flags().IntVar(&f.clusters, "count", 8, "the `number` of clusters")

	cmd := &cobra.Command{Use: "insights", Short: "Find patterns in the reviews of files, or else of the graph"}
	f.add(cmd.PersistentFlags())
	cmd.AddCommand(keys, rules, pairs, clusters, prices, agreement)
	return cmd
}

// withInsights uses the index, unless the reviews are in files or must be chosen one by one.
func (p *program) withInsights(ctx context.Context, files []string, c *corpusFlags, work func(insights.Source) error) error {
	if len(files) > 0 || len(c.choice.Critics) > 0 || c.choice.MergeNotes {
		return p.withLab(ctx, files, c, func(ml.Catalog) error { return nil }, func(lab papers.Lab) error {
			return work(insights.Records{Wheel: lab.Wheel, All: lab.Corpus.Records})
		})
	}
	return p.withTaggedView(ctx, func(view *mirror.View, tagger *tagging.Tagger) error {
		reviews, err := view.Reviews(c.choice.Filter)
		if err != nil {
			return err
		}
		return work(insights.Selected{Wheel: tagger.Wheel, View: view, Reviews: reviews})
	})
}

func (f *insightFlags) keyAttributes(_ context.Context, source insights.Source) ([]table.Table, error) {
	high, low, err := source.Baskets().KeyAttributes(f.threshold, f.first)
	return []table.Table{patterns.KeyTable(high, low, f.threshold)}, err
}

func (f *insightFlags) rules(ctx context.Context, source insights.Source) ([]table.Table, error) {
	rules, err := source.Baskets().Rules(ctx, f.threshold, f.support, f.first)
	return []table.Table{patterns.RuleTable(rules, f.threshold)}, err
}

func (f *insightFlags) pairs(_ context.Context, source insights.Source) ([]table.Table, error) {
	pairs, err := source.Baskets().Pairs(f.with, f.first)
	return []table.Table{patterns.PairTable(pairs)}, err
}

func (f *insightFlags) flavourClusters(ctx context.Context, source insights.Source) ([]table.Table, error) {
	clusters, err := source.Baskets().Clusters(ctx, f.clusters)
	return []table.Table{patterns.ClusterTable(clusters)}, err
}

func (f *insightFlags) prices(_ context.Context, source insights.Source) ([]table.Table, error) {
	graded, err := source.Graded()
	if err != nil {
		return nil, err
	}
	return graded.Distributions(f.threshold), nil
}

func (f *insightFlags) agreement(ctx context.Context, source insights.Source) ([]table.Table, error) {
	agreements, err := source.Agreements(ctx, f.threshold)
	return []table.Table{critics.Table(agreements, f.threshold)}, err
}
