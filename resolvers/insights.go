package resolvers

import (
	"context"
	"math"
	"strings"

	"github.com/winegraph/winegraph/graph"
	"github.com/winegraph/winegraph/graph/model"
	"github.com/winegraph/winegraph/internal/analysis/insights"
	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/ml/mining/patterns"
	"github.com/winegraph/winegraph/ml/model/price"
)

type (
	insightsResolver       struct{ *Resolver }
	flavourClusterResolver struct{ *Resolver }
)

func (r *Resolver) Insights() graph.InsightsResolver             { return insightsResolver{r} }
func (r *Resolver) FlavourCluster() graph.FlavourClusterResolver { return flavourClusterResolver{r} }

func (r queryResolver) Insights(ctx context.Context, filter *kg.ReviewFilter) (*model.Insights, error) {
	const maxCoTasted = 50_000
	view := viewOf(ctx)
	wheel, err := r.services.Analysis.Wheel(ctx, view)
	if err != nil {
		return nil, err
	}
	reviews, err := view.Reviews(filter)
	return &model.Insights{Source: insights.Selected{Wheel: wheel, View: view, Reviews: reviews, MaxCoTasted: maxCoTasted}}, err
}

func (insightsResolver) KeyAttributes(_ context.Context, in *model.Insights, threshold, first int) ([]*model.GradeAttribute, error) {
	if err := kg.CheckPageSize("first", first); err != nil {
		return nil, err
	}
	high, low, err := in.Source.Baskets().KeyAttributes(threshold, first)
	keys := []*model.GradeAttribute{}
	for i, key := range append(high, low...) {
		keys = append(keys, &model.GradeAttribute{Descriptor: key.Name, High: i < len(high), Share: key.Share, OtherShare: key.OtherShare})
	}
	return keys, err
}

func (insightsResolver) Rules(ctx context.Context, in *model.Insights, threshold int, support float64, first int) ([]*model.AssociationRule, error) {
	if err := kg.CheckPageSize("first", first); err != nil {
		return nil, err
	}
	found, err := in.Source.Baskets().Rules(ctx, threshold, support, first)
	rules := make([]*model.AssociationRule, len(found))
	for i, rule := range found {
		rules[i] = &model.AssociationRule{
			Descriptors: rule.Attributes, High: rule.High, Count: rule.Count, Support: rule.Support, Confidence: rule.Confidence, Lift: rule.Lift,
		}
	}
	return rules, err
}

func (insightsResolver) Pairs(_ context.Context, in *model.Insights, with string, first int) ([]*patterns.Pair, error) {
	if err := kg.CheckPageSize("first", first); err != nil {
		return nil, err
	}
	pairs, err := in.Source.Baskets().Pairs(with, first)
	return pointers(pairs), err
}

func (insightsResolver) FlavourClusters(ctx context.Context, in *model.Insights, count int) ([]*model.FlavourCluster, error) {
	baskets, reviews := in.Source.BasketsWithIDs()
	found, err := baskets.Clusters(ctx, count)
	clusters := make([]*model.FlavourCluster, len(found))
	for i, cluster := range found {
		clusters[i] = &model.FlavourCluster{Count: len(cluster.Members), MeanPoints: finite(cluster.MeanPoints), Descriptors: cluster.KeyNames()}
		for _, member := range cluster.Members[:min(len(cluster.Members), kg.MaxPageSize)] {
			clusters[i].Typical = append(clusters[i].Typical, reviews[member])
		}
	}
	return clusters, err
}

func (flavourClusterResolver) Reviews(ctx context.Context, cluster *model.FlavourCluster, first int) ([]*kg.Review, error) {
	if err := kg.CheckPageSize("first", first); err != nil {
		return nil, err
	}
	return viewOf(ctx).Loaders.Reviews.LoadAll(ctx, cluster.Typical[:min(len(cluster.Typical), first)])
}

func (insightsResolver) PriceBands(_ context.Context, in *model.Insights, by model.PriceRule, threshold int) ([]*model.PriceBand, error) {
	graded, err := in.Source.Graded()
	if err != nil {
		return nil, err
	}
	bands := graded.Boxplot()
	if by != "BOXPLOT" {
		bands = graded.Halves(price.Rule(strings.ReplaceAll(strings.ToLower(string(by)), "_", "-")))
	}
	counted := make([]*model.PriceBand, len(bands))
	for i, band := range bands {
		counted[i] = &model.PriceBand{Name: band.Name, From: finite(band.From), To: finite(band.To)}
		counted[i].Count, counted[i].High = graded.Count(band, threshold)
	}
	return counted, nil
}

func (insightsResolver) CriticAgreement(ctx context.Context, in *model.Insights, threshold, first int) ([]*model.CriticAgreement, error) {
	if err := kg.CheckPageSize("first", first); err != nil {
		return nil, err
	}
	found, err := in.Source.Agreements(ctx, threshold)
	agreements := make([]*model.CriticAgreement, min(len(found), first))
	for i, a := range found[:len(agreements)] {
		agreements[i] = &model.CriticAgreement{
			Critics: []string{a.First, a.Second}, Wines: a.Wines, Difference: a.Difference, Gap: a.Gap, SameGrade: a.SameGrade,
			Overlap: a.Overlap, ChanceOverlap: a.ChanceOverlap, Pearson: finite(a.Pearson), Spearman: finite(a.Spearman), Kappa: finite(a.Kappa),
		}
	}
	return agreements, err
}

func finite(value float64) *float64 {
	if math.IsNaN(value) || math.IsInf(value, 0) {
		return nil
	}
	return &value
}
