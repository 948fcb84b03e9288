package main

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/winegraph/winegraph/kg"
)

// The bare load writes the graph that winegraph wrote, from rows that are parsed, tagged and
// scored already: MERGE for everything, in batches of 1,000, behind uniqueness constraints.
const (
	bareBatch = 1000

	dumpReviews = `
		MATCH (r:Review)-[:REVIEWS]->(w:Wine)
		RETURN {
			review: properties(r), wine: properties(w),
			Winery: [(w)-[:MADE_BY]->(t) | t.id], Region: [(w)-[:FROM_REGION]->(t) | t.id],
			Variety: [(w)-[:OF_VARIETY]->(t) | t.id], Taster: [(r)<-[:WROTE]-(t) | t.id],
			Cuvee: [(w)-[:VINTAGE_OF]->(t) | t.id],
			mentions: [(r)-[:MENTIONS]->(t) | t.id], lacks: [(r)-[:LACKS]->(t) | t.id], Food: [(r)-[:PAIRS_WITH]->(t) | t.id],
			predictions: [(r)<-[:ABOUT]-(p)-[:BY_MODEL]->(m) | {model: m.id, values: properties(p)}]
		}`

	mergeReviews = `
		UNWIND $rows AS row
		MERGE (w:Wine {id: row.wine.id}) SET w += row.wine
		MERGE (r:Review {id: row.review.id}) SET r += row.review
		MERGE (r)-[:REVIEWS]->(w)
		FOREACH (id IN row.Winery | MERGE (t:Winery {id: id}) MERGE (w)-[:MADE_BY]->(t))
		FOREACH (id IN row.Cuvee | MERGE (t:Cuvee {id: id}) MERGE (w)-[:VINTAGE_OF]->(t))
		FOREACH (id IN row.Region | MERGE (t:Region {id: id}) MERGE (w)-[:FROM_REGION]->(t))
		FOREACH (id IN row.Variety | MERGE (t:Variety {id: id}) MERGE (w)-[:OF_VARIETY]->(t))
		FOREACH (id IN row.Taster | MERGE (t:Taster {id: id}) MERGE (r)<-[:WROTE]-(t))
		FOREACH (id IN row.mentions | MERGE (t:Descriptor {id: id}) MERGE (r)-[:MENTIONS]->(t))
		FOREACH (id IN row.lacks | MERGE (t:Descriptor {id: id}) MERGE (r)-[:LACKS]->(t))
		FOREACH (id IN row.Food | MERGE (t:Food {id: id}) MERGE (r)-[:PAIRS_WITH]->(t))
		FOREACH (prediction IN row.predictions |
			MERGE (m:Model {id: prediction.model})
			MERGE (r)<-[:ABOUT]-(p:Prediction {task: prediction.values.task}) SET p += prediction.values
			MERGE (p)-[:BY_MODEL]->(m))`
)

type bareStep struct {
	statement string
	rows      []any
}

func (s settings) timeBareLoad(ctx context.Context) (took time.Duration, err error) {
	steps, err := s.dump(ctx)
	if err != nil {
		return 0, err
	}
	began := time.Now()
	err = withScratchDatabase(ctx, func(db *database) error {
		for _, step := range steps {
			for batch := range slices.Chunk(step.rows, bareBatch) {
				if _, err := db.rows(ctx, step.statement, map[string]any{"rows": batch}); err != nil {
					return err
				}
			}
		}
		took = time.Since(began)
		return nil
	})
	return took, err
}

func (s settings) dump(ctx context.Context) (steps []bareStep, err error) {
	db, err := openDatabase(ctx, s.data)
	if err != nil {
		return nil, err
	}
	defer db.close()
	once := []any{nil}
	for _, kind := range append(kg.TermKinds(), kg.KindCuvee, kg.KindModel, kg.KindWine, kg.KindReview) {
		steps = append(steps, bareStep{fmt.Sprintf(`CREATE CONSTRAINT FOR (n:%s) REQUIRE n.id IS UNIQUE`, kind), once})
	}
	// Reading stops at the first error.
	add := func(read, write string) {
		if err == nil {
			var rows []any
			rows, err = db.rows(ctx, read, nil)
			steps = append(steps, bareStep{write, rows})
		}
	}
	for _, kind := range append(kg.TermKinds(), kg.KindCuvee) {
		add(fmt.Sprintf(`MATCH (n:%s) RETURN properties(n)`, kind), fmt.Sprintf(`UNWIND $rows AS row MERGE (n:%s {id: row.id}) SET n += row`, kind))
	}
	for _, edge := range [][3]string{
		{"Region", "WITHIN", "Region"}, {"Winery", "BASED_IN", "Region"}, {"Descriptor", "KIND_OF", "Descriptor"},
		{"Region", "KNOWN_FOR", "Variety"}, {"Variety", "CLONE_OF", "Variety"}, {"Variety", "BLEND_OF", "Variety"},
		{"Descriptor", "IN_SUBCATEGORY", "Subcategory"}, {"Subcategory", "IN_CATEGORY", "Category"},
	} {
		add(fmt.Sprintf(`MATCH (a:%s)-[:%s]->(b:%s) RETURN [a.id, b.id]`, edge[0], edge[1], edge[2]),
			fmt.Sprintf(`UNWIND $rows AS row MATCH (a:%s {id: row[0]}), (b:%s {id: row[1]}) MERGE (a)-[:%s]->(b)`, edge[0], edge[2], edge[1]))
	}
	add(dumpReviews, mergeReviews)
	return steps, err
}
