package resolvers

import (
	"context"
	"math"
	"strings"

	"github.com/winegraph/winegraph/graph"
	"github.com/winegraph/winegraph/graph/model"
	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/index"
	"github.com/winegraph/winegraph/ml/critics"
	"github.com/winegraph/winegraph/ml/patterns"
	"github.com/winegraph/winegraph/ml/price"
)

type (
	insightsResolver       struct{ *Resolver }
	flavourClusterResolver struct{ *Resolver }
)

func (r *Resolver) Insights() graph.InsightsResolver             { return insightsResolver{r} }
func (r *Resolver) FlavourCluster() graph.FlavourClusterResolver { return flavourClusterResolver{r} }

func (queryResolver) Insights(ctx context.Context, filter *kg.ReviewFilter) (*model.Insights, error) {
	selected, err := viewOf(ctx).Reviews(filter)
	return &model.Insights{Selected: selected}, err
}

func basketsOf(tastings []index.Tasting, descriptors []string) patterns.Selection {
	selection := patterns.Selection{Names: descriptors, Baskets: make([]patterns.Basket, len(tastings))}
	for i, tasting := range tastings {
		if selection.Baskets[i].Attributes = tasting.Descriptors; !math.IsNaN(tasting.Points) {
			selection.Baskets[i].Points = int(tasting.Points)
		}
	}
	return selection
}

func (insightsResolver) KeyAttributes(_ context.Context, in *model.Insights, threshold, first int) ([]*model.GradeAttribute, error) {
	if err := kg.CheckPageSize("first", first); err != nil {
		return nil, err
	}
	high, low, err := basketsOf(in.Selected.Tastings()).KeyAttributes(threshold, first)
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
	found, err := basketsOf(in.Selected.Tastings()).Rules(ctx, threshold, support, first)
	rules := make([]*model.AssociationRule, len(found))
	for i, rule := range found {
		rules[i] = &model.AssociationRule{
			Descriptors: rule.Attributes, High: rule.High, Count: rule.Count, Support: rule.Support, Confidence: rule.Confidence, Lift: rule.Lift,
		}
	}
	return rules, err
}

func (insightsResolver) FlavourClusters(ctx context.Context, in *model.Insights, count int) ([]*model.FlavourCluster, error) {
	tastings, descriptors := in.Selected.Tastings()
	found, err := basketsOf(tastings, descriptors).Clusters(ctx, count)
	clusters := make([]*model.FlavourCluster, len(found))
	for i, cluster := range found {
		clusters[i] = &model.FlavourCluster{Count: len(cluster.Members), MeanPoints: finite(cluster.MeanPoints), Descriptors: cluster.KeyNames()}
		for _, member := range cluster.Members[:min(len(cluster.Members), kg.MaxPageSize)] {
			clusters[i].Typical = append(clusters[i].Typical, tastings[member].Review)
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
	var graded price.Graded
	tastings, _ := in.Selected.Tastings()
	for _, tasting := range tastings {
		if !math.IsNaN(tasting.Price + tasting.Points) {
			graded.Prices, graded.Points = append(graded.Prices, tasting.Price), append(graded.Points, int(tasting.Points))
		}
	}
	if err := graded.Check(); err != nil {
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

const maxCoTasted = 50_000

func (r insightsResolver) CriticAgreement(ctx context.Context, in *model.Insights, threshold, first int) ([]*model.CriticAgreement, error) {
	if err := kg.CheckPageSize("first", first); err != nil {
		return nil, err
	}
	ids := in.Selected.CoTasted()
	if len(ids) > maxCoTasted {
		return nil, kg.Errorf(kg.LimitExceeded, "%d reviews share a wine with another critic's, and the limit is %d; narrow the filter", len(ids), maxCoTasted)
	}
	view := viewOf(ctx)
	tagger, err := r.Tagging.At(ctx, view.Epoch)
	if err != nil {
		return nil, err
	}
	_, records, err := view.Records(ctx, ids)
	if err != nil {
		return nil, err
	}
	found, err := critics.Agreements(tagger.Wheel, records, threshold)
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
