package ml

import (
	"cmp"
	"context"
	"slices"
	"sync"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/ml/model/offsets"
	"github.com/winegraph/winegraph/ml/nlp/sentiment"
	"github.com/winegraph/winegraph/ml/nlp/tasting"
)

// OffsetsOption is an option of every family. With "false" a model is not told who wrote a review, or when.
const OffsetsOption = "offsets"

// correction stands between any model and its callers. It declines a text that is no tasting note, adjusts
// for the source, and keeps a drinking window plausible. A model of format 1 has none.
type correction struct {
	// NotesOnly is set if the training texts were recognised as notes, which those in another language are not.
	NotesOnly bool
	// Nearly all of them have a length in bytes from Shortest to Longest.
	Shortest, Longest int
	IgnoresSource     bool
	Adjustments       []adjustment
}

var sentiments = sync.OnceValue(sentiment.New)

func (c *correction) circumstancesOf(record *kg.Record) (of circumstances) {
	if !c.IgnoresSource {
		of.source = offsets.SourceOf(record)
	}
	if length := len(record.Text); length > 0 {
		of.sentiment, of.isUnusual = sentiments().Review(record.Text).Score, length < c.Shortest || length > c.Longest
	}
	return of
}

// fitCorrection learns from records that the model answers without having trained on them.
func (t *Trained) fitCorrection(ctx context.Context, records []kg.Record, limit int) error {
	withOffsets, _ := readOffsetsOption(t.Card.Spec) // The spec has been checked.
	c := &correction{IgnoresSource: !withOffsets}
	c.learnNotes(records)
	tasks := slices.DeleteFunc(slices.Clone(t.Card.Tasks), func(task kg.Task) bool { return KindOf(task) == Labelled })
	if len(tasks) == 0 {
		t.correction = c
		return nil
	}
	records, keys := sampleByCritic(records, tasks, limit)
	estimates, err := t.Predict(ctx, records)
	if err != nil {
		return err
	}
	all := make([]circumstances, len(records))
	err = InParts(ctx, len(records), func(start, end int) error {
		for i := start; i < end; i++ {
			all[i] = c.circumstancesOf(&records[i])
		}
		return nil
	})
	for n := 0; n < len(tasks) && err == nil; n++ {
		var outcomes []Outcome
		var theirs []circumstances
		var folds []int
		for i := range records {
			if found := Outcomes(tasks[n], records[i:i+1], estimates[i:i+1]); len(found) > 0 && found[0].Estimate.HeldOut {
				outcomes, theirs, folds = append(outcomes, found[0]), append(theirs, all[i]), append(folds, FoldOf(keys[i]))
			}
		}
		if len(outcomes) >= MinExamples {
			var fitted adjustment
			fitted, err = fitAdjustment(ctx, tasks[n], outcomes, theirs, folds)
			c.Adjustments = append(c.Adjustments, fitted)
		}
	}
	t.correction = c
	return err
}

func (c *correction) learnNotes(records []kg.Record) {
	const judged, recognised = 500, 0.95
	var texts []string
	for i := range records {
		if records[i].Text != "" {
			texts = append(texts, records[i].Text)
		}
	}
	if len(texts) == 0 {
		return
	}
	slices.SortFunc(texts, func(a, b string) int {
		if len(a) != len(b) {
			return len(a) - len(b)
		}
		return cmp.Compare(a, b)
	})
	c.Shortest, c.Longest = len(texts[len(texts)/500]), len(texts[len(texts)-1])*3/2
	var judge tasting.Judge
	sample := thin(texts, judged)
	count := len(sample)
	c.NotesOnly = float64(len(slices.DeleteFunc(sample, func(text string) bool { return !judge.IsNote(text) }))) >= recognised*float64(count)
}

// sampleByCritic draws about limit records that answer a task. It thins out the prolific critics, and keeps all of the others.
func sampleByCritic(records []kg.Record, tasks []kg.Task, limit int) (sample []kg.Record, keys []uint64) {
	type draw struct {
		index, turn int
		key         uint64
	}
	var draws []draw
	for i := range records {
		if slices.ContainsFunc(tasks, func(task kg.Task) bool { _, ok := AnswerOf(task, &records[i]); return ok }) {
			draws = append(draws, draw{index: i, key: TextKey(&records[i])})
		}
	}
	slices.SortFunc(draws, func(a, b draw) int { return cmp.Compare(a.key, b.key) })
	turns := map[[2]string]int{}
	for i := range draws {
		critic := [2]string{records[draws[i].index].Publication, records[draws[i].index].Taster}
		draws[i].turn = turns[critic]
		turns[critic]++
	}
	slices.SortFunc(draws, func(a, b draw) int { return cmp.Or(cmp.Compare(a.turn, b.turn), cmp.Compare(a.key, b.key)) })
	sample = make([]kg.Record, min(len(draws), limit))
	for i := range sample {
		sample[i], keys = records[draws[i].index], append(keys, draws[i].key)
	}
	return sample, keys
}

// declines is true of a text that is no tasting note.
func (c *correction) declines(judge *tasting.Judge, record *kg.Record) bool {
	return c != nil && c.NotesOnly && record.Text != "" && len(record.Descriptors) == 0 && !judge.IsNote(record.Text)
}

func (c *correction) apply(estimates []kg.Estimate, record *kg.Record, without int) {
	if c == nil {
		return
	}
	if len(c.Adjustments) > 0 && len(estimates) > 0 {
		of := c.circumstancesOf(record)
		for i := range estimates {
			if a := c.adjustmentOf(estimates[i].Task); a != nil {
				a.apply(&estimates[i], of, without)
			}
		}
	}
	keepPlausible(estimates, record, !c.IgnoresSource)
}

func (c *correction) adjustmentOf(task kg.Task) *adjustment {
	for i := 0; c != nil && i < len(c.Adjustments); i++ {
		if c.Adjustments[i].Task == task {
			return &c.Adjustments[i]
		}
	}
	return nil
}
