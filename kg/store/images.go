package store

import (
	"context"
	"reflect"
	"time"

	"github.com/winegraph/winegraph/kg"
)

// CreatePrompts writes new prompts, with their edges to descriptors.
func (tx *Tx) CreatePrompts(ctx context.Context, prompts []*kg.Prompt) error {
	tx.Added(kg.IDsOf(prompts)...)
	return putAll(ctx, tx, prompts, `
		CREATE (p:Prompt) SET p = values
		WITH p UNWIND p.descriptorIds AS descriptor `+seek(kg.KindDescriptor, "id", "descriptor")+` CREATE (p)-[:EVOKES]->(n)`)
}

// SaveRenderings writes renderings, whether they are new or not.
func (tx *Tx) SaveRenderings(ctx context.Context, renderings ...*kg.Rendering) error {
	tx.Updated(kg.IDsOf(renderings)...)
	return putAll(ctx, tx, renderings, `MERGE (n:Rendering {id: values.id}) SET n += values`)
}

// putAll runs one statement over documents, with each one's properties bound to values.
func putAll[D kg.Node](ctx context.Context, tx *Tx, all []D, statement string) error {
	rows := make([]Params, len(all))
	for i, document := range all {
		rows[i] = Params{}
		if err := flatten(reflect.Indirect(reflect.ValueOf(document)), rows[i]); err != nil {
			return err
		}
	}
	return tx.exec(ctx, `UNWIND $rows AS values `+statement, Params{"rows": rows})
}

// CreateImage writes a new image, with its edges to its prompt and, if it has one, its wine.
func (tx *Tx) CreateImage(ctx context.Context, image *kg.Image) error {
	if err := tx.Create(ctx, image); err != nil {
		return err
	}
	wine, err := tx.Current(ctx, image.WineID)
	if err != nil {
		return err
	}
	return tx.exec(ctx, `
		MATCH (i:Image {id: $id}), (p:Prompt {id: $prompt}) CREATE (i)-[:RENDERS]->(p)
		WITH i MATCH (w:Wine {id: $wine}) CREATE (i)-[:DEPICTS]->(w)`,
		Params{"id": string(image.ID), "prompt": string(image.PromptID), "wine": string(wine[0])})
}

// ReturnImages gives a wine that was taken out of another the images that were made for it, under any of its IDs.
func (tx *Tx) ReturnImages(ctx context.Context, from, to kg.ID, formerIDs []kg.ID) error {
	return tx.exec(ctx, `MATCH (:Wine {id: $from})<-[e:DEPICTS]-(i:Image), (w:Wine {id: $to})
		WHERE i.wineId = $to OR i.wineId IN $former DELETE e CREATE (i)-[:DEPICTS]->(w)`,
		Params{"from": string(from), "to": string(to), "former": plain(formerIDs)})
}

// ImagesOfWines reads the images of some wines, newest first. Each has its wine's current ID.
func (r Reader) ImagesOfWines(ctx context.Context, wines []kg.ID) ([]*kg.Image, error) {
	return documents[kg.Image](ctx, r,
		`UNWIND $ids AS id MATCH (:Wine {id: id})<-[:DEPICTS]-(i:Image) WITH i {.*, wineId: id} AS n ORDER BY n.createdAt DESC`, Params{"ids": plain(wines)})
}

// ImagesOfPrompts reads the images of some prompts, newest first.
func (r Reader) ImagesOfPrompts(ctx context.Context, prompts []kg.ID) ([]*kg.Image, error) {
	return documents[kg.Image](ctx, r,
		`UNWIND $ids AS id MATCH (:Prompt {id: id})<-[:RENDERS]-(n:Image) WITH n ORDER BY n.createdAt DESC`, Params{"ids": plain(prompts)})
}

// ImagesWithHash reads the images that share a file, oldest first.
func (r Reader) ImagesWithHash(ctx context.Context, hash string) ([]*kg.Image, error) {
	return documents[kg.Image](ctx, r, `MATCH (n:Image {hash: $hash}) WITH n ORDER BY n.createdAt`, Params{"hash": hash})
}

// RenderingsOf reads a prompt's renderings, by back end.
func (r Reader) RenderingsOf(ctx context.Context, prompt kg.ID) ([]*kg.Rendering, error) {
	return documents[kg.Rendering](ctx, r, `MATCH (n:Rendering {promptId: $id}) WITH n ORDER BY n.backend`, Params{"id": string(prompt)})
}

const paidOrdersID = settingPrefix + "paid_images"

// PaidOrders counts the paid image orders of a day in UTC.
func (r Reader) PaidOrders(ctx context.Context, day time.Time) (count int, err error) {
	err = r.run(ctx, `MATCH (n:Setting {id: $id}) WHERE n.day = $day RETURN n.count`,
		Params{"id": paidOrdersID, "day": day.UTC().Format(time.DateOnly)},
		func(row []any) error {
			count = int(as[int64](row[0]))
			return nil
		})
	return count, err
}

// SetPaidOrders writes the count of a day, in place of any other day's.
func (tx *Tx) SetPaidOrders(ctx context.Context, day time.Time, count int) error {
	tx.Updated(paidOrdersID)
	return tx.exec(ctx, `MERGE (n:Setting {id: $id}) SET n.day = $day, n.count = $count`,
		Params{"id": paidOrdersID, "day": day.UTC().Format(time.DateOnly), "count": count})
}

// CopyPaidOrders counts today's paid image orders of another graph against this one's cap.
func (tx *Tx) CopyPaidOrders(ctx context.Context, from Reader) error {
	today := time.Now()
	theirs, err := from.PaidOrders(ctx, today)
	if err != nil {
		return err
	}
	ours, err := tx.PaidOrders(ctx, today)
	if err != nil || ours >= theirs {
		return err
	}
	return tx.SetPaidOrders(ctx, today, theirs)
}
