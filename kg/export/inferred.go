package export

import (
	"slices"

	"github.com/winegraph/winegraph/kg"
)

// inferredColumn is what winegraph read in a review or predicted of it. An import passes over it.
type inferredColumn struct {
	Column
	value func(Item) any
}

func inferredColumns(promoted map[kg.Task]kg.ID) []inferredColumn {
	columns := []inferredColumn{
		namesColumn("mentions", func(r *kg.Review) []kg.ID { return r.MentionIDs }),
		namesColumn("lacks", func(r *kg.Review) []kg.ID { return r.LackIDs }),
		namesColumn("pairsWith", func(r *kg.Review) []kg.ID { return r.FoodIDs }),
	}
	for _, c := range []struct{ name, field string }{
		{"windowOpens", "drinkFrom"}, {"windowCloses", "drinkUntil"}, {"windowIsOpen", "drinkFromNow"},
		{"senseVision", "vision"}, {"senseSmell", "smell"}, {"senseTaste", "taste"}, {"senseTouch", "touch"},
		{"sentiment", "sentiment"}, {"polarity", "polarity"},
	} {
		field := kg.ReviewSchema.Field(c.field)
		columns = append(columns, inferredColumn{Column{c.name, field.Type}, func(item Item) any { return field.Value(item.Review) }})
	}
	predicted := func(name string, task kg.Task, of kg.Type, value func(kg.Estimate) any) inferredColumn {
		return inferredColumn{Column{"predicted" + name, of}, func(item Item) any {
			for _, p := range item.Review.StoredPredictions {
				if p.Task == task && p.ModelID == promoted[task] {
					return value(p.Estimate)
				}
			}
			return nil
		}}
	}
	value, probability := func(e kg.Estimate) any { return *e.Value }, func(e kg.Estimate) any { return *e.Probability }
	label := func(e kg.Estimate) any { return e.Label }
	return append(columns,
		predicted("Points", kg.TaskPoints, kg.TypeFloat, value),
		predicted("PointsLow", kg.TaskPoints, kg.TypeFloat, func(e kg.Estimate) any { return *e.Low }),
		predicted("PointsHigh", kg.TaskPoints, kg.TypeFloat, func(e kg.Estimate) any { return *e.High }),
		predicted("AtLeast90", kg.TaskAtLeast90, kg.TypeFloat, probability),
		predicted("AtLeast95", kg.TaskAtLeast95, kg.TypeFloat, probability),
		predicted("Hold", kg.TaskHold, kg.TypeFloat, probability),
		predicted("HoldingYears", kg.TaskDrinkFrom, kg.TypeFloat, value),
		predicted("ShelfLife", kg.TaskDrinkUntil, kg.TypeFloat, value),
		predicted("Variety", kg.TaskVariety, kg.TypeText, label),
		predicted("Style", kg.TaskStyle, kg.TypeText, label),
		predicted("Country", kg.TaskCountry, kg.TypeText, label),
		predicted("PriceBand", kg.TaskPriceBand, kg.TypeText, label))
}

func namesColumn(name string, ids func(*kg.Review) []kg.ID) inferredColumn {
	return inferredColumn{Column{name, kg.TypeTexts}, func(item Item) any {
		var names []string
		for _, id := range ids(item.Review) {
			names = append(names, item.Terms.Name(id))
		}
		if slices.Sort(names); names == nil {
			return nil
		}
		return names
	}}
}
