package loaders_test

import (
	"context"
	"fmt"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/loaders"
)

// heldSource answers when it is released, so that a test can order fetches and changes.
type heldSource struct {
	release chan struct{}
	mu      sync.Mutex
	batches [][]kg.ID
}

func wine(id kg.ID, title string) *kg.Wine {
	return &kg.Wine{Identity: kg.Identity{ID: id}, WineFacts: kg.WineFacts{Title: title}}
}

func (s *heldSource) Wines(_ context.Context, ids []kg.ID) (wines []*kg.Wine, _ error) {
	s.mu.Lock()
	s.batches = append(s.batches, ids)
	s.mu.Unlock()
	<-s.release
	for _, id := range ids {
		if id != "gone" {
			wines = append(wines, wine(id, "as fetched"))
		}
	}
	return wines, nil
}

func (s *heldSource) Reviews(context.Context, []kg.ID) ([]*kg.Review, error) { return nil, nil }

func TestMissesShareBatches(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		source := &heldSource{release: make(chan struct{})}
		l := loaders.New(source, 0)
		var loading sync.WaitGroup
		for i := range 50 {
			id := kg.ID(fmt.Sprint(i))
			loading.Go(func() {
				wines, err := l.Wines.LoadAll(t.Context(), []kg.ID{"gone", id, "shared"})
				assert.NoError(t, err)
				assert.Equal(t, []kg.ID{id, "shared"}, kg.IDsOf(wines))
			})
		}
		synctest.Wait()
		close(source.release)
		loading.Wait()
		assert.LessOrEqual(t, len(source.batches), 3)
	})
}

func TestAFillThatBeganBeforeAChangeIsNotCached(t *testing.T) {
	source := &heldSource{release: make(chan struct{})}
	l := loaders.New(source, 1<<20)
	l.Refresh(kg.Batch{Wines: []*kg.Wine{wine("cached", "cached")}})
	var loading sync.WaitGroup
	loading.Go(func() {
		_, err := l.Wines.LoadAll(t.Context(), []kg.ID{"changed", "same"})
		assert.NoError(t, err)
	})
	fetches := func() int {
		source.mu.Lock()
		defer source.mu.Unlock()
		return len(source.batches)
	}
	require.Eventually(t, func() bool { return fetches() == 1 }, 10*time.Second, time.Millisecond)

	hit, err := l.Wines.Load(t.Context(), "cached")
	require.NoError(t, err)
	assert.Equal(t, "cached", hit.Title, "a hit does not wait for the fetch")

	l.Refresh(kg.Batch{Wines: []*kg.Wine{wine("changed", "newer")}})
	close(source.release)
	loading.Wait()
	wines, err := l.Wines.LoadAll(t.Context(), []kg.ID{"changed", "same"})
	require.NoError(t, err)
	assert.Equal(t, []string{"newer", "as fetched"}, []string{wines[0].Title, wines[1].Title})
	assert.Equal(t, 1, fetches())
}
