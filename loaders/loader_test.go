package loaders_test

import (
	"context"
	"fmt"
	"math/rand/v2"
	"reflect"
	"strings"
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

func (s *heldSource) Nodes(_ context.Context, kind kg.Kind, ids []kg.ID) (wines []kg.Node, _ error) {
	if kind != kg.KindWine {
		return nil, nil
	}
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
	l.Refresh(kg.Batch{Nodes: []kg.Node{wine("cached", "cached")}})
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

	l.Refresh(kg.Batch{Nodes: []kg.Node{wine("changed", "newer")}})
	close(source.release)
	loading.Wait()
	wines, err := l.Wines.LoadAll(t.Context(), []kg.ID{"changed", "same"})
	require.NoError(t, err)
	assert.Equal(t, []string{"newer", "as fetched"}, []string{wines[0].Title, wines[1].Title})
	assert.Equal(t, 1, fetches())
}

// fillRandomly sets about half of a value's parts, whatever fields it has.
func fillRandomly(r *rand.Rand, v reflect.Value) {
	if date, isDate := v.Addr().Interface().(*kg.Date); isDate {
		*date = kg.NewDate(1900+r.IntN(200), time.May, 1)
		return
	}
	switch kind := v.Kind(); {
	case kind == reflect.Struct:
		for _, field := range v.Fields() {
			fillRandomly(r, field)
		}
	case r.IntN(3) == 0:
	case kind == reflect.Pointer:
		v.Set(reflect.New(v.Type().Elem()))
		fillRandomly(r, v.Elem())
	case kind == reflect.Slice:
		v.Set(reflect.MakeSlice(v.Type(), 2, 2))
		fillRandomly(r, v.Index(0))
		fillRandomly(r, v.Index(1))
	case kind == reflect.String:
		v.SetString(strings.Repeat("é", r.IntN(200)))
	case kind == reflect.Float64:
		v.SetFloat(r.NormFloat64())
	case kind == reflect.Bool:
		v.SetBool(true)
	default:
		v.SetInt(r.Int64N(4000) - 2000)
	}
}

func TestTheCacheReturnsWhatItWasGiven(t *testing.T) {
	r, l := rand.New(rand.NewPCG(1, 1)), loaders.New(&heldSource{}, 1<<20)
	for range 200 {
		wine, review := &kg.Wine{}, &kg.Review{}
		fillRandomly(r, reflect.ValueOf(wine).Elem())
		fillRandomly(r, reflect.ValueOf(review).Elem())
		wine.ID, review.ID = "wine", "review"
		l.Refresh(kg.Batch{Nodes: []kg.Node{wine, review}})
		gotWine, err := l.Wines.Load(t.Context(), wine.ID)
		require.NoError(t, err)
		require.Equal(t, wine, gotWine)
		reviews, err := l.Reviews.LoadAll(t.Context(), []kg.ID{wine.ID, review.ID})
		require.NoError(t, err)
		require.Equal(t, []*kg.Review{review}, reviews)
	}
}
