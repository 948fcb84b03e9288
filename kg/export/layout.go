package export

import (
	"cmp"
	"slices"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/ingest"
)

// Item is what a row is made from. One that is in no graph has only its Record.
type Item struct {
	Review *kg.Review
	Record *kg.Record
	Terms  kg.TermLookup
}

// Layout makes a row of each review.
type Layout struct {
	Columns []Column
	// Fill sets every value of row.
	Fill func(row []any, item Item)
}

// Reviews is the layout that imports again as the same graph: two IDs, ingest.Columns, and then what was
// inferred. Its predictions are by the given model for each task.
func Reviews(promoted map[kg.Task]kg.ID) Layout {
	stated, inferred := withIDs(Records()), inferredColumns(promoted)
	columns := slices.Clone(stated.Columns)
	for _, column := range inferred {
		columns = append(columns, column.Column)
	}
	return Layout{columns, func(row []any, item Item) {
		stated.Fill(row, item)
		for i, column := range inferred {
			row[len(stated.Columns)+i] = column.value(item)
		}
	}}
}

// Records is for those that are in no graph.
func Records() Layout { return recordLayout(ingest.Columns()) }

func recordLayout(fields []ingest.Column) Layout {
	var columns []Column
	for _, field := range fields {
		columns = append(columns, Column{field.Name, field.Type})
	}
	return Layout{columns, func(row []any, item Item) {
		for i, field := range fields {
			row[i] = field.Value(item.Record)
		}
	}}
}

func withIDs(rest Layout) Layout {
	ids := []Column{{"reviewId", kg.TypeText}, {"wineId", kg.TypeText}}
	return Layout{append(ids, rest.Columns...), func(row []any, item Item) {
		row[0], row[1] = string(item.Review.ID), string(item.Review.WineID)
		rest.Fill(row[len(ids):], item)
	}}
}

// Features is the wheel's feature matrix. After a few facts about the review come a column of 0 or 1
// for each descriptor, then the number of descriptors mentioned in each subcategory and category.
// The terms are those of the wheel; any others are ignored.
func Features(terms []*kg.Term) Layout {
	facts := withIDs(recordLayout(slices.DeleteFunc(ingest.Columns(), func(c ingest.Column) bool {
		return !slices.Contains([]string{"title", "vintage", "points", "price", "taster"}, c.Name)
	})))
	byID := kg.ByNodeID(terms)
	names, counted := featureColumns(terms, func(id kg.ID) *kg.Term { return byID[id] })
	columns := facts.Columns
	for _, name := range names {
		columns = append(columns, Column{name, kg.TypeInt})
	}
	return Layout{columns, func(row []any, item Item) {
		facts.Fill(row, item)
		features := row[len(facts.Columns):]
		for i := range features {
			features[i] = 0
		}
		for _, descriptor := range item.Review.MentionIDs {
			for _, i := range counted[descriptor] {
				features[i] = features[i].(int) + 1
			}
		}
	}}
}

// featureColumns names the features, and lists those that each descriptor counts towards.
func featureColumns(terms []*kg.Term, find kg.TermLookup) (names []string, counted map[kg.ID][]int) {
	nameOf := func(t *kg.Term) string {
		switch t.Kind {
		case kg.KindDescriptor:
			return "has:" + t.Name
		case kg.KindSubcategory:
			return "subcategory:" + find.Name(t.Parent(kg.KindCategory)) + "/" + t.Name
		}
		return "category:" + t.Name
	}
	positions := map[kg.ID]int{}
	for _, kind := range []kg.Kind{kg.KindDescriptor, kg.KindSubcategory, kg.KindCategory} {
		ofKind := slices.DeleteFunc(slices.Clone(terms), func(t *kg.Term) bool { return t.Kind != kind })
		slices.SortFunc(ofKind, func(a, b *kg.Term) int { return cmp.Compare(nameOf(a), nameOf(b)) })
		for _, term := range ofKind {
			positions[term.ID], names = len(names), append(names, nameOf(term))
		}
	}
	counted = map[kg.ID][]int{}
	for _, term := range terms {
		if term.Kind != kg.KindDescriptor {
			continue
		}
		towards := []int{positions[term.ID]}
		for _, id := range kg.OfKind(term.ParentIDs, kg.KindSubcategory) {
			if subcategory := find(id); subcategory != nil {
				towards = append(towards, positions[id])
				if category, known := positions[subcategory.Parent(kg.KindCategory)]; known {
					towards = append(towards, category)
				}
			}
		}
		counted[term.ID] = kg.Distinct(towards)
	}
	return names, counted
}
