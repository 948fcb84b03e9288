package store

import (
	"context"
	"strings"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/facts"
	"github.com/winegraph/winegraph/kg/identity"
)

// Wines reads those of the wines that exist, in any order.
func (r Reader) Wines(ctx context.Context, ids []kg.ID) ([]*kg.Wine, error) {
	return byID[*kg.Wine](ctx, r, kg.KindWine, ids)
}

// WinesTitled finds, for each key of a title, the wines that have a review, an offer or a listing under it.
func (r Reader) WinesTitled(ctx context.Context, keys []string) (map[string][]kg.ID, error) {
	var seeks []string
	for _, kind := range kg.RowKinds() {
		if !r.unused[kind] {
			seeks = append(seeks, seek(kind, "key", "key")+" RETURN n")
		}
	}
	return r.idsByKey(ctx, `CALL (key) { `+strings.Join(seeks, " UNION ALL ")+` } MATCH (n)-[`+rowEdges+`]->(w) RETURN DISTINCT w.id, key`, keys)
}

// rowEdges lead to a wine from the nodes of kg.RowKinds.
const rowEdges = ":REVIEWS|OFFERS|LISTS"

// WinesKeyed finds the wines that have each key.
func (r Reader) WinesKeyed(ctx context.Context, keys []string) (map[string][]kg.ID, error) {
	return r.idsByKey(ctx, seek(kg.KindWine, "key", "key")+` RETURN n.id, key`, keys)
}

func (r Reader) idsByKey(ctx context.Context, statement string, keys []string) (map[string][]kg.ID, error) {
	found := map[string][]kg.ID{}
	if len(keys) == 0 {
		return found, nil
	}
	err := r.run(ctx, `UNWIND $keys AS key `+statement, Params{"keys": keys}, func(row []any) error {
		key := as[string](row[1])
		found[key] = append(found[key], firstID(row))
		return nil
	})
	return found, err
}

// WinesSharingKeys pages through the keys that several wines have, and returns those wines and the last key.
func (r Reader) WinesSharingKeys(ctx context.Context, after string, limit int) (ids []kg.ID, last string, err error) {
	err = r.run(ctx, `MATCH (n:Wine) WHERE n.key > $after WITH n.key AS key, n.id AS id ORDER BY key
		WITH key, collect(id) AS ids WHERE size(ids) > 1 RETURN key, ids ORDER BY key LIMIT $limit`,
		Params{"after": after, "limit": limit}, func(row []any) error {
			last, ids = as[string](row[0]), append(ids, texts[kg.ID](row[1])...)
			return nil
		})
	return ids, last, err
}

// Spellings reads what the wines of each winery call it.
func (r Reader) Spellings(ctx context.Context, wineries []kg.ID) (map[kg.ID][]identity.Spelling, error) {
	spellings := map[kg.ID][]identity.Spelling{}
	if len(wineries) == 0 {
		return spellings, nil
	}
	err := r.run(ctx, matchIDs(kg.KindWinery)+` MATCH (n)<-[:MADE_BY]-(w:Wine) OPTIONAL MATCH (w)-[:FROM_REGION]->(region)
		RETURN id, coalesce(w.wineryName, n.name), $inferred IN coalesce(w.origins, []), collect(DISTINCT region.id)`,
		Params{"ids": plain(wineries), "inferred": kg.FieldOrigin{Field: kg.FieldWinery, Origin: kg.FromTitle}.String()},
		func(row []any) error {
			spelling := identity.Spelling{Name: as[string](row[1]), IsInferred: as[bool](row[2]), RegionIDs: texts[kg.ID](row[3])}
			spellings[firstID(row)] = append(spellings[firstID(row)], spelling)
			return nil
		})
	return spellings, err
}

// CuveeSpellings reads what the wines of each cuvée call it. One that has no wines is left out.
func (r Reader) CuveeSpellings(ctx context.Context, cuvees []kg.ID) (map[kg.ID][]string, error) {
	spellings := map[kg.ID][]string{}
	if len(cuvees) == 0 {
		return spellings, nil
	}
	err := r.run(ctx, matchIDs(kg.KindCuvee)+` MATCH (n)<-[:VINTAGE_OF]-(w:Wine) WHERE w.cuveeName IS :: STRING NOT NULL
		RETURN id, collect(DISTINCT w.cuveeName)`, Params{"ids": plain(cuvees)}, func(row []any) error {
		spellings[firstID(row)] = texts[string](row[1])
		return nil
	})
	return spellings, err
}

// Reviewed reads those of the wines that exist, each with what its reviews, offers and listings say of it.
// Rounding keeps a mean of exactly 90 from coming out a hair below.
func (r Reader) Reviewed(ctx context.Context, ids []kg.ID) ([]identity.Reviewed, error) {
	if len(ids) == 0 {
		return nil, nil
	}
	wines := shapes[kg.KindWine]
	return collect(ctx, r, matchIDs(kg.KindWine)+`
		CALL (n) {
			MATCH (n)<-[`+rowEdges+`]-(r)
			RETURN round(avg(CASE WHEN r.flawed THEN null ELSE toFloatOrNull(r.points) END), 9) AS points, collect(r.stated) AS stated
		}
		RETURN points, `+priceEvidence+`, stated, [(n)<-[:REVIEWS]-()<-[:ABOUT]-(p)-[:BY_MODEL]->(m)
			WHERE p.task IN $tasks AND p.probability >= $sure AND p.task IN m.promotedFor | [p.task, p.label]], `+noteEvidence+`, `+wines.projection,
		Params{"ids": plain(distinct(ids)), "tasks": plain(facts.PredictedTasks()), "sure": facts.Sure},
		func(row []any) identity.Reviewed {
			reviewed := identity.Reviewed{Wine: wines.decode(row[5:]).(*kg.Wine), Points: number(row[0]), Price: priceOf(row[1])}
			reviewed.Notes = notesIn(row[4])
			for _, encoded := range texts[string](row[2]) {
				if statement, ok := kg.DecodeStatement(encoded); ok && statement.Title != "" {
					reviewed.Statements = append(reviewed.Statements, statement)
				}
			}
			if curated, ok := kg.DecodeStatement(reviewed.Wine.Curated); ok {
				reviewed.Curated = &curated
			}
			for _, item := range as[[]any](row[3]) {
				pair := as[[]any](item)
				reviewed.Predicted = append(reviewed.Predicted, kg.Estimate{Task: kg.Task(as[string](pair[0])), Label: as[string](pair[1])})
			}
			return reviewed
		})
}
