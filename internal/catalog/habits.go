package catalog

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"

	"github.com/winegraph/winegraph/internal/analysis/tagging"
	"github.com/winegraph/winegraph/internal/jobs"
	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/facts"
	"github.com/winegraph/winegraph/kg/identity"
	"github.com/winegraph/winegraph/kg/store"
	"github.com/winegraph/winegraph/kg/taste"
)

// HabitsJob is the type of the job that RunHabits does.
const HabitsJob = "LEARN_HABITS"

const (
	// settingHabits holds the critics' habits as JSON, and settingHabitsOf how many reviews the graph had then.
	settingHabits   = "habits"
	settingHabitsOf = "habitsOf"

	// Habits are learned once a graph has minReviews, from so many notes of each of the most prolific critics.
	minReviews, notesPerCritic, maxCritics = 500, 500, 200
)

func (f *Facts) readHabits(ctx context.Context) (habits taste.Habits, err error) {
	saved, err := f.store.Setting(ctx, settingHabits)
	if err != nil || saved == "" {
		return nil, err
	}
	if err := json.Unmarshal([]byte(saved), &habits); err != nil {
		return nil, fmt.Errorf("read the critics' habits: %w", err)
	}
	return habits, nil
}

// HabitsAreDue reports whether the graph has grown or shrunk by a fifth since they were learned.
func (f *Facts) HabitsAreDue(ctx context.Context, reviews int) (bool, error) {
	saved, err := f.store.Setting(ctx, settingHabitsOf)
	then, _ := strconv.Atoi(saved) // It is empty at first.
	return err == nil && max(then, reviews) >= minReviews && 5*max(then, reviews) >= 6*min(then, reviews), err
}

// RunHabits learns the critics' habits again. If they have changed, the wines need to be derived again.
func (f *Facts) RunHabits(ctx context.Context, run *jobs.Run) (any, error) {
	total, err := f.store.Count(ctx, kg.KindReview)
	if err != nil {
		return nil, err
	}
	sample, err := f.store.NotesOfCritics(ctx, maxCritics, notesPerCritic)
	if err != nil {
		return nil, err
	}
	var tastings []taste.Tasting
	for ids := range slices.Chunk(sample, deriveBatch) {
		run.Report(float64(len(tastings))/float64(len(sample)), "Learning the critics' habits")
		reviews, records, err := f.store.Records(ctx, ids)
		if err != nil {
			return nil, err
		}
		for i, review := range reviews {
			tastings = append(tastings, tastingOf(&records[i], review.Impression, review.Critic()))
		}
	}
	habits := taste.LearnHabits(tastings)
	return map[string]int{"critics": len(habits)}, f.SetHabits(ctx, habits, total)
}

// HabitsIn learns from records that no graph has yet.
func HabitsIn(records []kg.Record, tagger *tagging.Tagger) taste.Habits {
	byCritic := map[kg.ID][]*kg.Record{}
	ids := map[[2]string]kg.ID{{}: ""}
	for i := range records {
		r := &records[i]
		names := [2]string{r.Taster, r.Publication}
		if _, known := ids[names]; !known && r.Taster != "" {
			ids[names] = identity.NewTerm(kg.KindTaster, r.Taster).ID
		} else if !known {
			ids[names] = identity.NewTerm(kg.KindPublication, r.Publication).ID
		}
		if r.Text != "" {
			byCritic[ids[names]] = append(byCritic[ids[names]], r)
		}
	}
	critics := slices.SortedFunc(maps.Keys(byCritic), func(a, b kg.ID) int { return cmp.Or(len(byCritic[b])-len(byCritic[a]), cmp.Compare(a, b)) })
	var tastings []taste.Tasting
	for _, critic := range critics[:min(len(critics), maxCritics)] {
		own := byCritic[critic]
		// Like an ID, a digest picks the same notes in any order.
		digests := make(map[*kg.Record]string, len(own))
		for _, r := range own {
			digests[r] = kg.Digest(r.Text, r.Title)
		}
		slices.SortFunc(own, func(a, b *kg.Record) int { return cmp.Compare(digests[a], digests[b]) })
		for _, r := range own[:min(len(own), notesPerCritic)] {
			_, impression := tagger.Describe(r.Text)
			tastings = append(tastings, tastingOf(r, impression, critic))
		}
	}
	return taste.LearnHabits(tastings)
}

func tastingOf(r *kg.Record, impression string, critic kg.ID) taste.Tasting {
	wine := facts.BuiltIn().Derive(facts.Evidence{Statements: []kg.Statement{r.Statement()}})
	return taste.Tasting{Note: taste.Note{Impression: impression, Critic: critic}, Typical: wine.Typical()}
}

// SetHabits stores what was learned from a graph of so many reviews. Too few show no habits.
func (f *Facts) SetHabits(ctx context.Context, habits taste.Habits, reviews int) error {
	var encoded []byte
	if len(habits) > 0 && reviews >= minReviews {
		encoded, _ = json.Marshal(habits) // Its numbers are finite.
	}
	_, err := f.store.Write(ctx, func(tx *store.Tx) error {
		before, err := tx.Setting(ctx, settingHabits)
		if err == nil && before != string(encoded) {
			err = tx.NextEpoch(ctx)
		}
		return errors.Join(err, tx.SetSettings(ctx, map[string]string{settingHabits: string(encoded), settingHabitsOf: strconv.Itoa(reviews)}))
	})
	return err
}
