package catalog

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/winegraph/winegraph/internal/jobs"
	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/facts"
	"github.com/winegraph/winegraph/kg/gazetteer"
	"github.com/winegraph/winegraph/kg/identity"
	"github.com/winegraph/winegraph/kg/match"
	"github.com/winegraph/winegraph/kg/prices"
	"github.com/winegraph/winegraph/kg/store"
)

// DeriveJob is the type of the job that RunDerive does.
const DeriveJob = "DERIVE"

const (
	// settingGazetteer is the operator's own list.
	settingGazetteer = "gazetteer"
	// settingDerivedWith is the version that every wine's facts follow.
	settingDerivedWith = "derivedWith"

	deriveBatch = 2000
)

// Facts keeps the wines' facts in step with the graph's gazetteer, its promoted models and its critics' habits.
type Facts struct {
	store *store.Store
	store.PerEpoch[*facts.Deriver]
}

// NewFacts makes the service.
func NewFacts(graph *store.Store) *Facts {
	f := &Facts{store: graph}
	f.Read = f.readDeriver
	return f
}

func (f *Facts) readDeriver(ctx context.Context) (*facts.Deriver, error) {
	habits, err := f.readHabits(ctx)
	if err != nil {
		return nil, err
	}
	own, err := f.OwnGazetteer(ctx)
	if err != nil || own == "" {
		return facts.BuiltIn().WithHabits(habits), err
	}
	extended, err := gazetteer.Extended(own)
	if err != nil {
		return nil, fmt.Errorf("the graph's gazetteer file does not fit this release; correct it with `winegraph gazetteer FILE`: %w", err)
	}
	return facts.New(extended).WithHabits(habits), nil
}

// OwnGazetteer is the operator's list, or empty.
func (f *Facts) OwnGazetteer(ctx context.Context) (string, error) {
	return f.store.Setting(ctx, settingGazetteer)
}

// SetOwnGazetteer replaces the operator's list. The wines then need to be derived again.
func (f *Facts) SetOwnGazetteer(ctx context.Context, list string) error {
	if _, err := gazetteer.Extended(list); err != nil {
		return err
	}
	_, err := f.store.Write(ctx, func(tx *store.Tx) error {
		return errors.Join(tx.SetSettings(ctx, map[string]string{settingGazetteer: list}), tx.NextEpoch(ctx))
	})
	return err
}

func (f *Facts) derive(ctx context.Context, tx *store.Tx, wines []kg.ID) error {
	if len(wines) == 0 {
		return nil
	}
	deriver, err := f.At(ctx, tx.Head.Epoch)
	if err != nil {
		return err
	}
	plan, err := identity.Derive(ctx, tx, deriver, wines)
	if err != nil {
		return fmt.Errorf("derive the wines' facts: %w", err)
	}
	return f.Apply(ctx, tx, plan)
}

// Apply writes a plan, and then all that follows from it.
func (f *Facts) Apply(ctx context.Context, tx *store.Tx, plan *identity.Plan) error {
	if err := tx.Apply(ctx, plan); err != nil {
		return err
	}
	if err := f.derive(ctx, tx, plan.Derive); err != nil {
		return err
	}
	if err := f.comparePrices(ctx, tx, plan); err != nil || len(plan.Respell) == 0 {
		return err
	}
	respelled, err := identity.Respell(ctx, tx, plan.Respell)
	if err != nil {
		return fmt.Errorf("name the wineries: %w", err)
	}
	return tx.Apply(ctx, respelled)
}

// version names all but the reviews that the facts follow from.
func (f *Facts) version(ctx context.Context, graph store.Reader) (string, error) {
	head, err := graph.ReadHead(ctx)
	if err != nil {
		return "", err
	}
	deriver, err := f.At(ctx, head.Epoch)
	if err != nil {
		return "", err
	}
	models, err := graph.Models(ctx)
	parts := []string{deriver.Version(), match.Version, prices.Version}
	for _, model := range models {
		for _, task := range model.PromotedFor {
			if slices.Contains(facts.PredictedTasks(), task) {
				parts = append(parts, string(task), string(model.ID))
			}
		}
	}
	return strings.Join(parts, "/"), err
}

// AreStale reports whether some wine may have been derived with another gazetteer, model or set of habits.
func (f *Facts) AreStale(ctx context.Context) (bool, error) {
	version, err := f.version(ctx, f.store.Reader)
	if err != nil {
		return false, err
	}
	derivedWith, err := f.store.Setting(ctx, settingDerivedWith)
	if err != nil || derivedWith == version {
		return false, err
	}
	if wines, err := f.store.Count(ctx, kg.KindWine); err != nil || wines > 0 {
		return true, err
	}
	_, err = f.store.Write(ctx, func(tx *store.Tx) error { return setDerivedWith(ctx, tx, version) })
	return false, err
}

func setDerivedWith(ctx context.Context, tx *store.Tx, version string) error {
	return tx.SetSettings(ctx, map[string]string{settingDerivedWith: version})
}

// RunDerive derives every wine again. It writes only what differs, so a second attempt catches up quickly.
func (f *Facts) RunDerive(ctx context.Context, run *jobs.Run) (any, error) {
	total, err := f.store.Count(ctx, kg.KindWine)
	for checkpoint, steps := "", 0; err == nil; steps++ {
		run.Report(min(float64(steps*deriveBatch)/float64(total+deriveBatch), 1), "Working out the wines' facts")
		var next string
		_, err = f.store.Write(ctx, func(tx *store.Tx) (err error) {
			next, err = f.step(ctx, tx, checkpoint)
			return err
		})
		if checkpoint = next; checkpoint == "" {
			break
		}
	}
	return nil, err
}

// step first brings the regions and varieties up to date, and then a page of wines at a time. Its
// checkpoint is the last wine done, and the version; if that has changed, it begins again.
func (f *Facts) step(ctx context.Context, tx *store.Tx, checkpoint string) (next string, err error) {
	version, err := f.version(ctx, tx.Reader)
	if err != nil {
		return "", err
	}
	after, begunWith, _ := strings.Cut(checkpoint, "\n")
	if begunWith != version {
		return "\n" + version, f.relist(ctx, tx)
	}
	wines, err := tx.IDsAfter(ctx, kg.KindWine, kg.ID(after), deriveBatch)
	if err != nil {
		return "", err
	}
	if len(wines) == 0 {
		return "", errors.Join(pruneGazetteer(ctx, tx), setDerivedWith(ctx, tx, version))
	}
	return string(wines[len(wines)-1]) + "\n" + version, f.derive(ctx, tx, wines)
}

func (f *Facts) relist(ctx context.Context, tx *store.Tx) error {
	deriver, err := f.At(ctx, tx.Head.Epoch)
	if err != nil {
		return err
	}
	plan, err := identity.Relist(ctx, tx, deriver)
	if err != nil {
		return fmt.Errorf("match the regions and varieties to the gazetteer: %w", err)
	}
	// Until the end the wines follow no one version, should the gazetteer be changed back meanwhile.
	return errors.Join(tx.Apply(ctx, plan), setDerivedWith(ctx, tx, "several"))
}

// pruneGazetteer deletes the places and grapes that came from an earlier gazetteer and that no wine needs.
func pruneGazetteer(ctx context.Context, tx *store.Tx) error {
	varieties, err := tx.AllTerms(ctx, kg.KindVariety)
	if err != nil {
		return err
	}
	regions, err := tx.AllTerms(ctx, kg.KindRegion)
	if err != nil {
		return err
	}
	return tx.Prune(ctx, kg.IDsOf(slices.DeleteFunc(append(varieties, regions...), func(t *kg.Term) bool { return !t.InGazetteer })))
}
