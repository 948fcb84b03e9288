package customers

import (
	"context"
	"fmt"
	"log/slog"
	"slices"
	"time"

	"github.com/winegraph/winegraph/internal/access"
	"github.com/winegraph/winegraph/internal/mirror"
	"github.com/winegraph/winegraph/internal/search"
	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/index"
	"github.com/winegraph/winegraph/kg/store"
	"github.com/winegraph/winegraph/ml/collab"
)

// Recommender answers from memory. It is safe for concurrent use.
type Recommender struct {
	follower *follower
	mirror   *mirror.Mirror
	log      *slog.Logger
}

// NewRecommender reads the customers on first use, or when it is Run.
func NewRecommender(graph *store.Store, m *mirror.Mirror, log *slog.Logger) *Recommender {
	return &Recommender{newFollower(graph), m, log}
}

const (
	followInterval = 200 * time.Millisecond
	// restPerFit keeps fitting to about a twentieth of one core while events come in.
	restPerFit = 20
)

// Run follows the graph until ctx ends, so that requests seldom wait for that.
func (r *Recommender) Run(ctx context.Context) {
	ticker := time.NewTicker(followInterval)
	defer ticker.Stop()
	var rested time.Time
	for scans := r.mirror.Scans(); ctx.Err() == nil; {
		err := r.follower.reach(ctx, r.mirror.View().Version())
		if now := r.mirror.Scans(); now != scans {
			if err = r.follower.reread(ctx); err == nil {
				scans = now
			}
		}
		switch began := time.Now(); {
		case err != nil:
			r.log.Debug("cannot follow the customers", "error", err)
		case began.After(rested):
			r.follower.refit()
			rested = time.Now().Add(restPerFit * time.Since(began))
		default:
			r.follower.usableModel()
		}
		select {
		case <-ctx.Done():
		case <-ticker.C:
		}
	}
}

// Reach returns once this process holds a version's events, and nothing of those who were forgotten by then.
func (r *Recommender) Reach(ctx context.Context, version int64) error {
	_, err := r.modelAt(ctx, version)
	return err
}

func (r *Recommender) modelAt(ctx context.Context, version int64) (*collab.Model, error) {
	if err := r.follower.reach(ctx, version); err != nil {
		return nil, err
	}
	return r.follower.usableModel(), nil
}

// Request asks for one customer's wines.
type Request struct {
	Customer string
	// Liked and Disliked count as the customer's newest ratings, for this request.
	Liked, Disliked []kg.ID
	Filter          *kg.WineFilter
	First           int
	// Options apply to the part of the score that is similarity.
	Options index.Options
}

// Recommendation is a wine for somebody.
type Recommendation struct {
	*search.Match
	basis basis
}

// Recommend ranks the wines that a customer has neither bought nor rated. A stranger gets the popular ones.
func (r *Recommender) Recommend(ctx context.Context, view *mirror.View, q Request) ([]*Recommendation, error) {
	if err := access.Require(ctx, access.Customers); err != nil {
		return nil, err
	}
	key, err := cleanKey(q.Customer)
	if err != nil {
		return nil, err
	}
	among, model, err := r.prepare(ctx, view, q.Filter, q.First)
	if err != nil {
		return nil, err
	}
	history, err := q.before(view, r.follower.historyOf(key))
	if err != nil {
		return nil, err
	}
	picks := blend(among, model, history, q.First, q.Options)
	ranked, bases := make([]index.Likeness, len(picks)), map[kg.ID]basis{}
	for i, p := range picks {
		ranked[i], bases[p.ID] = p.Likeness, p.basis
	}
	matches, err := search.LoadMatches(ctx, view, among, ranked)
	all := make([]*Recommendation, len(matches))
	for i, match := range matches {
		match.NamesLike = true
		all[i] = &Recommendation{match, bases[match.Wine.ID]}
	}
	return all, err
}

func (r *Recommender) prepare(ctx context.Context, view *mirror.View, filter *kg.WineFilter, size int) (*index.Selection, *collab.Model, error) {
	if err := kg.CheckPageSize("first", size); err != nil {
		return nil, nil, err
	}
	among, err := view.Wines(filter)
	if err != nil {
		return nil, nil, err
	}
	model, err := r.modelAt(ctx, view.Version())
	return among, model, err
}

// before puts the request's own wines before a history.
func (q Request) before(view *mirror.View, history collab.History) (collab.History, error) {
	stated := slices.Concat(q.Liked, q.Disliked)
	if len(stated) > index.MaxTastes {
		return nil, kg.Errorf(kg.LimitExceeded, "a recommendation takes up to %d liked and disliked wines", index.MaxTastes)
	}
	if len(stated) == 0 {
		return history, nil
	}
	var all collab.History
	for i, id := range stated {
		if view.KindOf(id) != kg.KindWine {
			return nil, kg.Errorf(kg.NotFound, "there is no wine with the ID %.80q", id)
		}
		stated[i] = view.Current(id)
		all = append(all, collab.Choice{Wine: stated[i], IsRated: true})
		if i < len(q.Liked) {
			all[i].Rating = kg.TopRating
		}
	}
	return append(all, slices.DeleteFunc(slices.Clone(history), func(c collab.Choice) bool { return slices.Contains(stated, c.Wine) })...), nil
}

// Explain gives the reason in a sentence. It names no wine but the customer's own.
func (r *Recommendation) Explain(ctx context.Context, view *mirror.View) (string, error) {
	switch r.basis {
	case byCustomers:
		like, err := view.Loaders.Wines.Load(ctx, r.LikeID)
		if err != nil || like == nil {
			return "Customers with a taste like yours chose this.", err
		}
		return fmt.Sprintf("Customers who chose %s also chose this.", like.Title), nil
	case byPopularity:
		return "Popular with other customers.", nil
	case byPoints:
		if r.Wine.Points == nil {
			return "One that you have not tried.", nil
		}
		return fmt.Sprintf("Critics gave it %.0f points.", *r.Wine.Points), nil
	}
	return r.Match.Explain(ctx, view)
}

// AlsoChosen lists the wines under a filter that those who chose a wine also chose. It needs no scope.
func (r *Recommender) AlsoChosen(ctx context.Context, view *mirror.View, wine kg.ID, filter *kg.WineFilter, size int) ([]*kg.Wine, error) {
	among, model, err := r.prepare(ctx, view, filter, size)
	if err != nil {
		return nil, err
	}
	ids := slices.DeleteFunc(model.Neighbours(wine), func(id kg.ID) bool { return !among.Has(id) })
	return view.Loaders.Wines.LoadAll(ctx, ids[:min(len(ids), size)])
}
