package index

import (
	"fmt"
	"math"
	"sort"
	"strconv"

	"github.com/winegraph/winegraph/kg"
)

// axis is a grouping made concrete: it puts rows under numbered keys.
type axis struct {
	// of says whether keys takes the rows of wines or of reviews.
	of   kg.Kind
	size int
	keys func(row uint32) []uint32
	// links is set if keys reads it, and then has the count of each key over all rows.
	links *inverted
	// shows leaves out the keys that belong to another grouping; nil leaves out none.
	shows    func(key uint32) bool
	describe func(key uint32) Value
	// ordered marks keys with an order of their own, such as years.
	ordered bool
}

// Value is one value of a dimension.
type Value struct {
	Name string
	// Term is nil for a value that is not a node, such as a year.
	Term *kg.Term
	// Filter selects the wines that have the value.
	Filter kg.WineFilter
	// Rank puts years and bands in their own order. It is 0 for other values.
	Rank int
}

func (a axis) value(key uint32) Value {
	value := a.describe(key)
	if a.ordered {
		value.Rank = int(key)
	}
	return value
}

func (sel *Selection) axisOf(g kg.Grouping) (axis, error) {
	s := sel.snapshot
	w, r := &s.wines, &s.reviews
	points, price := s.column(sel.kind, kg.ByPoints), s.column(sel.kind, kg.ByPrice)
	switch g.By {
	case kg.PerStyle:
		return s.labelAxis(kg.KindWine, &w.style, func(name string) kg.WineFilter {
			return kg.WineFilter{Style: []kg.Style{kg.Style(name)}}
		}), nil
	case kg.PerPolarity:
		return s.labelAxis(kg.KindReview, &r.polarity, func(name string) kg.WineFilter {
			return kg.WineFilter{Review: &kg.ReviewFilter{Polarity: []kg.Polarity{kg.Polarity(name)}}}
		}), nil
	case kg.PerVintage:
		return yearAxis(kg.KindWine, &w.vintage, func(r *kg.Range) kg.WineFilter { return kg.WineFilter{Vintage: r} }), nil
	case kg.PerDrinkFrom:
		return yearAxis(kg.KindReview, &r.drinkFrom, func(r *kg.Range) kg.WineFilter {
			return kg.WineFilter{Review: &kg.ReviewFilter{DrinkFrom: r}}
		}), nil
	case kg.PerDrinkUntil:
		return yearAxis(kg.KindReview, &r.drinkUntil, func(r *kg.Range) kg.WineFilter {
			return kg.WineFilter{Review: &kg.ReviewFilter{DrinkUntil: r}}
		}), nil
	case kg.PerPriceBand:
		return priceBands.axis(sel.kind, price, func(r *kg.Range) kg.WineFilter { return kg.WineFilter{Price: r} }), nil
	case kg.PerPointsBand:
		return pointsBands.axis(sel.kind, points, func(r *kg.Range) kg.WineFilter { return kg.WineFilter{Points: r} }), nil
	case kg.PerPrediction:
		return s.predictionAxis(g.Task)
	default:
		return s.termAxis(g, sel.kind)
	}
}

var termDimensions = map[kg.Dimension]kg.Kind{
	kg.PerCountry: kg.KindRegion, kg.PerRegion: kg.KindRegion, kg.PerWinery: kg.KindWinery, kg.PerVariety: kg.KindVariety,
	kg.PerTaster: kg.KindTaster, kg.PerPublication: kg.KindPublication, kg.PerFood: kg.KindFood,
	kg.PerDescriptor: kg.KindDescriptor, kg.PerSubcategory: kg.KindSubcategory, kg.PerCategory: kg.KindCategory,
}

func (s *Snapshot) termAxis(g kg.Grouping, preferred kg.Kind) (axis, error) {
	kind, known := termDimensions[g.By]
	if !known {
		return axis{}, kg.InvalidField("groupBy", "there is no dimension %s", g.By)
	}
	if g.By == kg.PerCountry {
		g.Level = new(kg.Country)
	}
	links, of := s.linksTo(kind, preferred)
	under := s.termsUnder(kind, g.Within, g.Level)
	return axis{
		of: of, size: int(s.terms.ids.size), keys: links.keys.at, links: links,
		shows: func(key uint32) bool { return under(key) && (g.Level != nil || !s.isCountry(key)) },
		describe: func(key uint32) Value {
			term, name := s.terms.nodes.at(key), s.distinctName(key)
			return Value{Name: name, Term: term, Filter: filterFor(g.By, []string{string(term.ID)})}
		},
	}, nil
}

func filterFor(dimension kg.Dimension, id []string) kg.WineFilter {
	switch dimension {
	case kg.PerCountry:
		return kg.WineFilter{Country: id}
	case kg.PerRegion:
		return kg.WineFilter{Region: id}
	case kg.PerWinery:
		return kg.WineFilter{Winery: id}
	case kg.PerVariety:
		return kg.WineFilter{Variety: id}
	case kg.PerTaster:
		return kg.WineFilter{Taster: id}
	case kg.PerFood:
		return kg.WineFilter{Food: id}
	case kg.PerPublication:
		return kg.WineFilter{Review: &kg.ReviewFilter{Publication: id}}
	default:
		return kg.WineFilter{Descriptors: &kg.DescriptorFilter{All: id}}
	}
}

// oneKey puts a row under the key for its figure, unless that is null or out of range.
func oneKey(column *numbers, size int, keyOf func(float64) int) func(uint32) []uint32 {
	var held [1]uint32
	return func(row uint32) []uint32 {
		value := column.get(row)
		if math.IsNaN(value) {
			return nil
		}
		key := keyOf(value)
		if key < 0 || key >= size {
			return nil
		}
		held[0] = uint32(key)
		return held[:]
	}
}

func truncate(value float64) int { return int(value) }

func (s *Snapshot) labelAxis(of kg.Kind, column *numbers, filter func(string) kg.WineFilter) axis {
	size := int(s.labels.size)
	return axis{of: of, size: size, keys: oneKey(column, size, truncate), describe: func(key uint32) Value {
		name := s.labels.words.at(key)
		return Value{Name: name, Filter: filter(name)}
	}}
}

func yearAxis(of kg.Kind, column *numbers, filter func(*kg.Range) kg.WineFilter) axis {
	const years = 3000
	return axis{of: of, size: years, ordered: true, keys: oneKey(column, years, truncate), describe: func(key uint32) Value {
		return Value{Name: strconv.Itoa(int(key)), Filter: filter(&kg.Range{Eq: new(float64(key))})}
	}}
}

// bands cuts a figure at its edges. A band includes its lower edge and not its upper one.
type bands struct {
	edges []float64
	// The formats of the first band's name, the middle ones', and the last's.
	first, middle, last string
	// step is taken off an upper edge in a name, for a figure that people count in whole numbers.
	step float64
}

var (
	priceBands  = bands{[]float64{10, 15, 20, 30, 50, 100, 200}, "Under $%g", "$%g–$%g", "$%g and up", 0}
	pointsBands = bands{[]float64{80, 85, 88, 90, 93, 95}, "Under %g", "%g–%g", "%g and up", 1}
	chanceBands = bands{[]float64{0.25, 0.5, 0.75}, "Under %g", "%g–%g", "%g and up", 0}
	yearsBands  = bands{[]float64{3, 6, 10, 15, 20}, "Under %g years", "%g–%g years", "%g years and up", 0}
)

func (b bands) axis(of kg.Kind, column *numbers, filter func(*kg.Range) kg.WineFilter) axis {
	size := len(b.edges) + 1
	bandOf := func(value float64) int {
		return sort.Search(len(b.edges), func(i int) bool { return b.edges[i] > value })
	}
	return axis{of: of, size: size, ordered: true, keys: oneKey(column, size, bandOf), describe: func(key uint32) Value {
		if key == 0 {
			return Value{Name: fmt.Sprintf(b.first, b.edges[0]), Filter: filter(&kg.Range{Lt: &b.edges[0]})}
		}
		low := b.edges[key-1]
		if int(key) == len(b.edges) {
			return Value{Name: fmt.Sprintf(b.last, low), Filter: filter(&kg.Range{Gte: &low})}
		}
		high := b.edges[key]
		return Value{Name: fmt.Sprintf(b.middle, low, high-b.step), Filter: filter(&kg.Range{Gte: &low, Lt: &high})}
	}}
}

func (s *Snapshot) predictionAxis(task *kg.Task) (axis, error) {
	columns, err := s.promotedPredictions(task)
	if err != nil {
		return axis{}, err
	}
	filter := func(f kg.PredictionFilter) kg.WineFilter {
		f.Task = *task
		return kg.WineFilter{Review: &kg.ReviewFilter{Prediction: &f}}
	}
	byValue := func(r *kg.Range) kg.WineFilter { return filter(kg.PredictionFilter{Value: r}) }
	switch *task {
	case kg.TaskPoints:
		return pointsBands.axis(kg.KindReview, &columns.value, byValue), nil
	case kg.TaskDrinkFrom, kg.TaskDrinkUntil:
		return yearsBands.axis(kg.KindReview, &columns.value, byValue), nil
	case kg.TaskAtLeast90, kg.TaskAtLeast95, kg.TaskHold:
		return chanceBands.axis(kg.KindReview, &columns.probability, func(r *kg.Range) kg.WineFilter {
			return filter(kg.PredictionFilter{Probability: r})
		}), nil
	default:
		return s.labelAxis(kg.KindReview, &columns.label, func(name string) kg.WineFilter {
			return filter(kg.PredictionFilter{Label: []string{name}})
		}), nil
	}
}
