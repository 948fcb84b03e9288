package tagging

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/identity"
	"github.com/winegraph/winegraph/kg/store"
	"github.com/winegraph/winegraph/ml/nlp/wheel"
)

// The graph holds its wheel, so that every replica and command tags alike.
const (
	settingWheel        = "wheel"
	settingWheelVersion = "wheelVersion"
	settingWheelIsUsers = "wheelIsUsers"
	// settingTaggedWith is the version of the tagger that every review has been through.
	settingTaggedWith = "taggedWith"
)

// Service knows the graph's wheel.
type Service struct {
	store   *store.Store
	apply   Applier
	builtIn func() *wheel.Wheel
	current store.PerEpoch[*Tagger]
}

// An Applier writes a plan, and derives the wines that it names again.
type Applier func(context.Context, *store.Tx, *identity.Plan) error

// New makes the service. Install or Keep comes before any other use of an empty graph.
func New(graph *store.Store, apply Applier) *Service {
	s := &Service{store: graph, apply: apply, builtIn: sync.OnceValue(wheel.Default)}
	s.current.Read = s.readTagger
	return s
}

// At is the tagger of an epoch, or of a later one.
func (s *Service) At(ctx context.Context, epoch int64) (*Tagger, error) {
	return s.current.At(ctx, epoch)
}

// Current is the tagger that the graph has now.
func (s *Service) Current(ctx context.Context) (*Tagger, error) {
	head, err := s.store.ReadHead(ctx)
	if err != nil {
		return nil, err
	}
	return s.At(ctx, head.Epoch)
}

func (s *Service) readTagger(ctx context.Context) (*Tagger, error) {
	w, err := s.readWheel(ctx)
	if err != nil {
		return nil, err
	}
	analysers, err := loadAnalysers(ctx, s.store.Reader)
	if err != nil {
		return nil, err
	}
	return NewTagger(w, analysers), nil
}

func (s *Service) readWheel(ctx context.Context) (*wheel.Wheel, error) {
	version, err := s.store.Setting(ctx, settingWheelVersion)
	if err != nil || version == "" || version == s.builtIn().Version() {
		return s.builtIn(), err
	}
	text, err := s.store.Setting(ctx, settingWheel)
	if err != nil {
		return nil, err
	}
	return wheel.Read(strings.NewReader(text))
}

// Keep is Install for a command that must not re-tag the graph. It gives a graph with no wheel this
// build's own, and refuses a chosen wheel that is not the graph's.
func (s *Service) Keep(ctx context.Context, chosen *wheel.Wheel) error {
	version, err := s.store.Setting(ctx, settingWheelVersion)
	if err == nil && version == "" {
		version, err = s.builtIn().Version(), s.Install(ctx, nil)
	}
	if err != nil || chosen == nil || chosen.Version() == version {
		return err
	}
	return kg.Errorf(kg.Conflict, "--wheel is not the graph's wheel, and this command does not re-tag the graph; "+
		"leave the flag out, or change the wheel first with `winegraph wheel --wheel FILE`")
}

// CopyChoices takes over the wheel and the sense model that a user gave another graph, unless this
// one has been given its own.
func (s *Service) CopyChoices(ctx context.Context, from *Service) error {
	theirs, err := from.store.Settings(ctx, settingWheelIsUsers, settingSenses)
	if err != nil {
		return err
	}
	ours, err := s.store.Settings(ctx, settingWheelIsUsers, settingSenses)
	if err != nil {
		return err
	}
	tagger, err := from.Current(ctx)
	if err == nil && theirs[settingWheelIsUsers] == "true" && ours[settingWheelIsUsers] != "true" {
		err = s.Install(ctx, tagger.Wheel)
	}
	if err == nil && theirs[settingSenses] != "" && ours[settingSenses] == "" {
		err = s.InstallSenses(ctx, tagger.Analysers.Senses)
	}
	return err
}

// Install makes a wheel the graph's. With nil, the graph keeps a wheel that a user gave it, and
// otherwise gets this build's own. Reviews that it has already need Retag afterwards.
func (s *Service) Install(ctx context.Context, chosen *wheel.Wheel) error {
	settings, err := s.store.Settings(ctx, settingWheelVersion, settingWheelIsUsers)
	if err != nil || chosen == nil && settings[settingWheelIsUsers] == "true" {
		return err
	}
	w := cmp.Or(chosen, s.builtIn())
	if settings[settingWheelVersion] == w.Version() {
		return nil
	}
	var text strings.Builder
	if err := w.Write(&text); err != nil {
		return err
	}
	_, err = s.store.Write(ctx, func(tx *store.Tx) error {
		if err := saveWheelTerms(ctx, tx, termsOf(w)); err != nil {
			return err
		}
		err := tx.SetSettings(ctx, map[string]string{
			settingWheel: text.String(), settingWheelVersion: w.Version(),
			settingWheelIsUsers: strconv.FormatBool(w.Version() != s.builtIn().Version()),
		})
		return cmp.Or(err, tx.NextEpoch(ctx))
	})
	return err
}

func wheelTermsIn(ctx context.Context, graph store.Reader) (all []*kg.Term, err error) {
	for _, kind := range []kg.Kind{kg.KindDescriptor, kg.KindSubcategory, kg.KindCategory} {
		terms, err := graph.AllTerms(ctx, kind)
		if err != nil {
			return nil, err
		}
		all = append(all, terms...)
	}
	return all, nil
}

// saveWheelTerms takes the old wheel's other terms off the hierarchy. Retag prunes them later.
func saveWheelTerms(ctx context.Context, tx *store.Tx, terms []*kg.Term) error {
	stored, err := wheelTermsIn(ctx, tx.Reader)
	if err != nil {
		return err
	}
	old, wanted := kg.ByNodeID(stored), kg.ByNodeID(terms)
	var added, updated []*kg.Term
	for _, id := range slices.Sorted(maps.Keys(wanted)) {
		if old[id] == nil {
			added = append(added, wanted[id])
		} else {
			updated = append(updated, wanted[id])
		}
	}
	for _, term := range stored {
		if wanted[term.ID] == nil {
			term.ParentIDs, term.Aliases = nil, nil
			updated = append(updated, term)
		}
	}
	if len(stored) > 0 {
		tx.ChangedEverything()
	}
	return store.Save(ctx, tx, added, updated)
}
