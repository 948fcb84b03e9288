package store

import (
	"context"
	"fmt"
	"strings"

	"github.com/winegraph/winegraph/kg"
)

// addPredictions has reviews read and created together with their predictions, which end each row.
func (s *shape) addPredictions() {
	s.projection += `, [(n)<-[:ABOUT]-(p)-[:BY_MODEL]->(m) | [m.id, properties(p)]]`
	s.create = "WITH " + lookupList(kg.KindModel) + "\nWITH Model," + strings.TrimPrefix(s.create, "WITH") +
		createPredictions(fmt.Sprintf("row[%d]", 1+len(s.Fields)))
}

// predictionProperties name the values of predictionValues.
var predictionProperties = []string{"task", "value", "low", "high", "probability", "label", "heldOut"}

func predictionValues(p kg.Prediction) []any {
	return []any{string(p.Task), valueOf(p.Value), valueOf(p.Low), valueOf(p.High), valueOf(p.Probability), orNull(p.Label), p.HeldOut}
}

func propertiesOfPrediction(p kg.Prediction) Params {
	properties := Params{}
	for i, value := range predictionValues(p) {
		if value != nil {
			properties[predictionProperties[i]] = value
		}
	}
	return properties
}

// createPredictions is the clause that gives review n the predictions in a list of predictionRows.
func createPredictions(list string) string {
	values := make([]string, len(predictionProperties))
	for i, name := range predictionProperties {
		values[i] = fmt.Sprintf("%s: p[%d]", name, 1+i)
	}
	return fmt.Sprintf(`
		FOREACH (p IN %s | FOREACH (m IN [Model[p[0]]] | CREATE (n)<-[:ABOUT]-(:Prediction {%s})-[:BY_MODEL]->(m)))`, list, strings.Join(values, ", "))
}

func predictionRows(predictions []kg.Prediction, t *targets) []any {
	rows := make([]any, len(predictions))
	for i, p := range predictions {
		rows[i] = append([]any{t.position(kg.KindModel, p.ModelID)}, predictionValues(p)...)
	}
	return rows
}

func decodePredictions(review kg.ID, projected any) []kg.Prediction {
	var predictions []kg.Prediction
	for _, item := range as[[]any](projected) {
		pair := as[[]any](item)
		values := as[map[string]any](pair[1])
		predictions = append(predictions, kg.Prediction{ReviewID: review, ModelID: firstID(pair), Estimate: kg.Estimate{
			Task:  kg.Task(as[string](values["task"])),
			Value: number(values["value"]), Low: number(values["low"]), High: number(values["high"]),
			Probability: number(values["probability"]), Label: as[string](values["label"]), HeldOut: as[bool](values["heldOut"]),
		}})
	}
	kg.SortPredictions(predictions)
	return predictions
}

// ReplacePredictions gives each review the listed predictions, in place of those of the replaced models
// and tasks, or of all that it has if there are none.
func (tx *Tx) ReplacePredictions(ctx context.Context, replaced map[kg.ID][]kg.Task, byReview map[kg.ID][]kg.Prediction) error {
	if len(byReview) == 0 {
		return nil
	}
	t, rows := newTargets(), make([]any, 0, len(byReview))
	for review, predictions := range byReview {
		tx.Updated(review)
		rows = append(rows, []any{string(review), predictionRows(predictions, t)})
	}
	tasksOf := Params{}
	for model, tasks := range replaced {
		tasksOf[string(model)] = plain(tasks)
	}
	params := t.params(rows)
	params["replaced"], params["all"] = tasksOf, len(replaced) == 0
	return tx.exec(ctx, "WITH "+lookupList(kg.KindModel)+`
		UNWIND $rows AS row MATCH (n:Review {id: row[0]})
		FOREACH (old IN [(n)<-[:ABOUT]-(p:Prediction)-[:BY_MODEL]->(m) WHERE $all OR p.task IN $replaced[m.id] | p] |
			DETACH DELETE old)`+createPredictions("row[1]"), params)
}

// PredictedReviews lists the reviews that have a model's prediction for any of some tasks.
func (r Reader) PredictedReviews(ctx context.Context, model kg.ID, tasks []kg.Task) ([]kg.ID, error) {
	if len(tasks) == 0 {
		return nil, nil
	}
	reviews, err := collect(ctx, r, `
		MATCH (:Model {id: $model})<-[:BY_MODEL]-(p:Prediction)-[:ABOUT]->(n:Review) WHERE p.task IN $tasks RETURN n.id`,
		Params{"model": string(model), "tasks": plain(tasks)}, firstID)
	return kg.Distinct(reviews), err
}

// Models reads the whole registry, oldest first.
func (r Reader) Models(ctx context.Context) ([]*kg.Model, error) {
	return documents[kg.Model](ctx, r, `MATCH (n:Model) WITH n ORDER BY n.createdAt, n.id`, nil)
}
