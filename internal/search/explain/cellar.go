package explain

import (
	"cmp"
	"fmt"
	"math"

	"github.com/winegraph/winegraph/internal/search/prose"
	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/index"
	"github.com/winegraph/winegraph/kg/taste"
	"github.com/winegraph/winegraph/ml/nlp/ask"
)

// keeping goes by the critics' windows where there are enough of them, and else by a rule of thumb.
func (e explainer) keeping(s ask.Subject) (sentences []string) {
	const afterReady = 5
	if s.AnyYear.Count() == 0 {
		return []string{noWines(s)}
	}
	style, typical := mainStyle(s.AnyYear)
	usual := taste.UsualLife(style, e.median(typical, kg.OrderField(kg.Tannin)), e.median(typical, kg.OrderField(kg.Acidity)), e.median(typical, kg.ByPoints))
	years, best, basis := usual, 2*usual, "As a rule of thumb"
	if reviews := windowed(s, kg.ReviewFilter{HoldingYears: &kg.Range{IsNull: new(false)}}); reviews != nil {
		ready, latest := *reviews.Quantile(kg.ByHoldingYears, 0.5), *reviews.Quantile(kg.ByHoldingYears, 0.9)
		sentences = []string{fmt.Sprintf("By %s here, %s is ready to drink about %.0f years after its vintage.", prose.Count(reviews.Count(), "review"), s.Label, ready)}
		years, best = max(years, ready+afterReady), max(best, 2*latest)
	}
	if reviews := windowed(s, kg.ReviewFilter{ShelfLife: &kg.Range{IsNull: new(false)}}); reviews != nil {
		years, best = *reviews.Quantile(kg.ByShelfLife, 0.5), *reviews.Quantile(kg.ByShelfLife, 0.9)
		basis = "By the windows in " + prose.Count(reviews.Count(), "review")
	}
	years, best = math.Round(years), math.Round(best)
	sentences = append(sentences, fmt.Sprintf("%s, %s keeps for about %.0f years from its vintage%s.", basis, s.Label, years, when(best > years, fmt.Sprintf(", and the best for %.0f", best))))
	if s.Vintage > 0 {
		sentences = append(sentences, fmt.Sprintf("For a %d that is until about %d%s.", s.Vintage, s.Vintage+int(years), when(best > years, fmt.Sprintf(", or %d", s.Vintage+int(best)))))
	}
	return sentences
}

// windowed selects the reviews with a kind of window, those of the vintage if there are enough. It is nil if there are too few to go by.
func windowed(s ask.Subject, having kg.ReviewFilter) *index.Selection {
	const enough, oneIn = 5, 10
	for _, wines := range []*index.Selection{s.Wines, s.AnyYear} {
		_, typical := mainStyle(wines)
		reviews, _ := typical.Reviews().FilterReviews(&having) // It is within the limits.
		if reviews.Count() >= max(enough, typical.Count()/oneIn) || s.Name != nil && reviews.Count() > 0 {
			return reviews
		}
	}
	return nil
}

const servingInGeneral = "Serve sparkling wine at 6 to 8 °C (43 to 46 °F), whites and rosés at 8 to 12 °C (46 to 54 °F), and reds at 13 to 18 °C (55 to 64 °F). " +
	"Young, tannic reds gain from an hour in a decanter."

func (e explainer) serving(s ask.Subject) []string {
	style, typical := mainStyle(s.AnyYear)
	if style == "" {
		return []string{servingInGeneral}
	}
	celsius := map[kg.Style]float64{kg.Sparkling: 6, kg.Dessert: 7, kg.Rose: 8, kg.White: 8, kg.Red: 13, kg.Fortified: 13}[style]
	if e.median(typical, kg.OrderField(kg.Body)) >= 0.55 && (style == kg.Red || style == kg.White) {
		celsius += 3
	}
	decanting := "It needs no decanting."
	if e.median(typical, kg.OrderField(kg.Tannin)) >= 0.65 {
		decanting = "Decant a young one for an hour."
	}
	return []string{fmt.Sprintf("Serve %s %s, at %.0f to %.0f °C (%.0f to %.0f °F).", s.Label, cmp.Or(when(celsius < 13, "chilled"), when(celsius < 16, "lightly chilled"), "just below room temperature"),
		celsius, celsius+2, celsius*1.8+32, (celsius+2)*1.8+32), decanting}
}

func (e explainer) food(s ask.Subject) []string {
	_, typical := mainStyle(s.AnyYear)
	classic, named := e.parser.FoodsFor(typical), commonest(typical, kg.Grouping{By: kg.PerFood}, 3, 0)
	if len(classic) == 0 && len(named) == 0 {
		return []string{noWines(s)}
	}
	return []string{when(len(classic) > 0, s.Label+" suits "+prose.List(classic)+"."),
		when(len(named) > 0, fmt.Sprintf("The notes on its %s here most often suggest %s.", wines(typical), prose.List(namesOf(named))))}
}
