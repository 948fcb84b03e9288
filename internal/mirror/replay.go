package mirror

import (
	"context"
	"errors"
	"slices"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/index"
	"github.com/winegraph/winegraph/kg/store"
)

var errLogBroken = errors.New("the change log cannot bring the index up to date")

func (m *Mirror) replayTo(ctx context.Context, snapshot *index.Snapshot, target int64) (_ *index.Snapshot, err error) {
	for err == nil && snapshot.Version() < target {
		snapshot, err = m.replay(ctx, snapshot, target)
	}
	return snapshot, err
}

// maxReplayed bounds the nodes read for one step, and so the memory that catching up takes.
const maxReplayed = 20_000

// replay takes a snapshot some way towards a version. All reading comes before the edit, which
// cannot be abandoned half done.
func (m *Mirror) replay(ctx context.Context, from *index.Snapshot, target int64) (*index.Snapshot, error) {
	commits, err := m.commitsAfter(ctx, from.Version(), target)
	if err != nil {
		return nil, err
	}
	var (
		inHand  kg.Batch
		unread  []kg.ID
		version = from.Version()
	)
	for _, commit := range commits {
		if commit.Everything || commit.Version != version+1 || len(unread) > maxReplayed {
			break
		}
		inHand.Nodes = append(inHand.Nodes, commit.Created...)
		unread, version = append(unread, notInHand(commit)...), commit.Version
	}
	if version == from.Version() {
		return nil, errLogBroken
	}
	read, err := m.store.Load(ctx, unread)
	if err != nil {
		return nil, err
	}
	if len(inHand.Nodes)+len(read.Nodes)+len(read.Removed) == 0 {
		return from.Unchanged(version), nil
	}
	edit := from.Edit()
	for _, batch := range []kg.Batch{inHand, read} {
		edit.Apply(batch)
		m.loaders.Refresh(batch)
	}
	return edit.Publish(version), nil
}

func (m *Mirror) commitsAfter(ctx context.Context, version, target int64) ([]store.Commit, error) {
	m.store.AwaitOwn(ctx, version+1)
	if commits := m.own.after(version); len(commits) > 0 {
		return commits, nil
	}
	const mostEntries = 32
	changes, err := m.store.Changes(ctx, version, int(min(target-version, mostEntries)))
	commits := make([]store.Commit, len(changes))
	for i, change := range changes {
		commits[i].Change = change
	}
	return commits, err
}

func notInHand(commit store.Commit) []kg.ID {
	inHand := map[kg.ID]bool{}
	for _, id := range kg.IDsOf(commit.Created) {
		inHand[id] = true
	}
	return slices.DeleteFunc(slices.Concat(commit.Added, commit.Updated, commit.Removed), func(id kg.ID) bool { return inHand[id] })
}
