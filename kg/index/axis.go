package index

import (
	"math"
	"strconv"
	"strings"
	"time"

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
	shows     func(key uint32) bool
	describe  func(key uint32) Value
	dimension kg.Dimension
	// ordered marks keys with an order of their own, such as years.
	ordered bool
}

// Value is one value of a dimension.
type Value struct {
	Name string
	// Term is nil for a value that is not a node, such as a year.
	Term *kg.Term
	// Rank puts years and bands in their own order. It is 0 for other values.
	Rank int

	dimension kg.Dimension
	condition any
}

// Filter selects the wines that have the value.
func (v Value) Filter() kg.WineFilter { return v.dimension.Filter(v.condition) }

func (a axis) value(key uint32) Value {
	value := a.describe(key)
	value.dimension = a.dimension
	if a.ordered {
		value.Rank = int(key)
	}
	return value
}

func (sel *Selection) axisOf(g kg.Grouping) (a axis, err error) {
	s := sel.snapshot
	switch f := g.By.Field(sel.kind); {
	case g.By == kg.PerPrediction:
		a, err = s.predictionAxis(g.Task)
	case derivedDimensions[g.By] != "":
		a = s.termAxis(g, derivedDimensions[g.By], sel.kind)
	case f == nil:
		err = kg.InvalidField("groupBy", "there is no dimension %s", g.By)
	case f.Type == kg.TypeEdge:
		a = s.termAxis(g, f.Target, sel.kind)
	case f.Type == kg.TypeText:
		a = s.labelAxis(f.Owner, s.column(f))
	case g.By == kg.PerPriceBand && sel.shelf != nil:
		a = bandAxis(kg.KindWine, sel.shelf.price, f.Bands)
	case f.Type == kg.TypeDate:
		a = dateAxis(f.Owner, s.column(f))
	case f.Bands != nil:
		a = bandAxis(f.Owner, s.column(f).get, f.Bands)
	default:
		a = yearAxis(f.Owner, s.column(f))
	}
	if describe := a.describe; g.By == kg.PerPriceBand {
		a.describe = func(key uint32) Value {
			value := describe(key)
			value.Name = strings.ReplaceAll(value.Name, "$", kg.CurrencySign(s.currency))
			return value
		}
	}
	a.dimension = g.By
	return a, err
}

// derivedDimensions count by terms that lie above those that wines and reviews link to.
var derivedDimensions = map[kg.Dimension]kg.Kind{
	kg.PerCountry: kg.KindRegion, kg.PerDescriptor: kg.KindDescriptor, kg.PerSubcategory: kg.KindSubcategory, kg.PerCategory: kg.KindCategory,
}

func (s *Snapshot) termAxis(g kg.Grouping, kind, preferred kg.Kind) axis {
	if g.By == kg.PerCountry {
		g.Level = new(kg.Country)
	}
	links, of := s.linksTo(kind, preferred)
	under := s.termsUnder(kind, g.Within, g.Level)
	return axis{
		of: of, size: int(s.terms.ids.size), keys: links.keys.at, links: links,
		shows: func(key uint32) bool {
			return under(key) && (g.Level != nil || !s.isCountry(key)) && !isOffWheel(s.terms.nodes.at(key))
		},
		describe: func(key uint32) Value {
			term := s.terms.nodes.at(key)
			return Value{Name: s.distinctName(key), Term: term, condition: []string{string(term.ID)}}
		},
	}
}

// oneKey puts a row under the key for its number, unless that is null or out of range.
func oneKey(of measure, size int, keyOf func(float64) int) func(uint32) []uint32 {
	var held [1]uint32
	return func(row uint32) []uint32 {
		value := of(row)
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

func (s *Snapshot) labelAxis(of kg.Kind, column *numbers) axis {
	size := int(s.labels.size)
	return axis{of: of, size: size, keys: oneKey(column.get, size, truncate), describe: func(key uint32) Value {
		name := s.labels.words.at(key)
		return Value{Name: name, condition: []string{name}}
	}}
}

func yearAxis(of kg.Kind, column *numbers) axis {
	const years = 3000
	return axis{of: of, size: years, ordered: true, keys: oneKey(column.get, years, truncate), describe: func(key uint32) Value {
		return Value{Name: strconv.Itoa(int(key)), condition: &kg.Range{Eq: new(float64(key))}}
	}}
}

// dateAxis goes by the year.
func dateAxis(of kg.Kind, column *numbers) axis {
	const secondsInDay = 24 * 60 * 60
	a := yearAxis(of, column)
	a.keys = oneKey(column.get, a.size, func(days float64) int { return time.Unix(int64(days)*secondsInDay, 0).UTC().Year() })
	a.describe = func(key uint32) Value {
		first, last := kg.NewDate(int(key), time.January, 1), kg.NewDate(int(key), time.December, 31)
		return Value{Name: strconv.Itoa(int(key)), condition: &kg.DateRange{Gte: &first, Lte: &last}}
	}
	return a
}

func bandAxis(of kg.Kind, number measure, bands *kg.Bands) axis {
	size := len(bands.Edges) + 1
	return axis{of: of, size: size, ordered: true, keys: oneKey(number, size, bands.Of), describe: func(key uint32) Value {
		name, within := bands.Band(int(key))
		return Value{Name: name, condition: within}
	}}
}

func (s *Snapshot) predictionAxis(task *kg.Task) (a axis, err error) {
	columns, err := s.promotedPredictions(task)
	if err != nil {
		return a, err
	}
	isYesOrNo := false
	switch *task {
	case kg.TaskPoints:
		a = bandAxis(kg.KindReview, columns.value.get, kg.PointsBands)
	case kg.TaskDrinkFrom, kg.TaskDrinkUntil:
		a = bandAxis(kg.KindReview, columns.value.get, kg.YearsBands)
	case kg.TaskAtLeast90, kg.TaskAtLeast95, kg.TaskHold:
		a, isYesOrNo = bandAxis(kg.KindReview, columns.probability.get, kg.ProbabilityBands), true
	default:
		a = s.labelAxis(kg.KindReview, &columns.label)
	}
	describe := a.describe
	a.describe = func(key uint32) Value {
		value, f := describe(key), &kg.PredictionFilter{Task: *task}
		f.Label, _ = value.condition.([]string)
		if f.Value, _ = value.condition.(*kg.Range); isYesOrNo {
			f.Value, f.Probability = nil, f.Value
		}
		value.condition = f
		return value
	}
	return a, nil
}
