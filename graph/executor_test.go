package graph

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/99designs/gqlgen/graphql"
	"github.com/99designs/gqlgen/graphql/executor"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/winegraph/winegraph/graph/model"
	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/loaders"
)

// The fake resolvers list 20 wines from memory, and take a second over a wine's images.
type (
	fakeRoot  struct{ ResolverRoot }
	fakeQuery struct{ QueryResolver }
	fakeWine  struct{ WineResolver }
)

var (
	wine = &kg.Wine{
		Identity:  kg.Identity{ID: "wine_1"},
		WineFacts: kg.WineFacts{Title: "Quinta do Vale 2019 Tinto (Douro)", Vintage: new(2019)},
		Points:    new(90.5), Price: new(24.0),
	}
	term = kg.Term{Identity: kg.Identity{ID: "term_1"}, Name: "Douro"}
)

func (fakeRoot) Query() QueryResolver { return fakeQuery{} }
func (fakeRoot) Wine() WineResolver   { return fakeWine{} }

func (fakeQuery) Node(context.Context, kg.ID) (kg.Node, error) { return wine, nil }

func (fakeQuery) Wines(context.Context, *kg.WineFilter, *kg.Order, *int, *string, *int, *string) (*model.WineConnection, error) {
	page := model.NewConnection(kg.Page{Total: 20}, func(context.Context, []kg.ID) ([]*kg.Wine, error) {
		return slices.Repeat([]*kg.Wine{wine}, 20), nil
	})
	return &model.WineConnection{Connection: page}, nil
}

func (fakeWine) Winery(context.Context, *kg.Wine) (*kg.Winery, error) {
	return (*kg.Winery)(&term), nil
}
func (fakeWine) Region(context.Context, *kg.Wine) (*kg.Region, error) {
	return (*kg.Region)(&term), nil
}

func (fakeWine) Varieties(context.Context, *kg.Wine) ([]*kg.Variety, error) {
	return []*kg.Variety{(*kg.Variety)(&term), (*kg.Variety)(&term)}, nil
}

func (fakeWine) Images(_ context.Context, _ *kg.Wine, first int) ([]*kg.Image, error) {
	time.Sleep(time.Second)
	switch first {
	case 0:
		return nil, errors.New("none asked for")
	case -1:
		panic("below zero")
	}
	return []*kg.Image{}, nil
}

// prepare parses a query, and returns what answers it.
func prepare(t testing.TB, query string) func() *graphql.Response {
	server := executor.New(NewExecutableSchema(Config{Resolvers: fakeRoot{}}))
	server.SetRecoverFunc(func(_ context.Context, cause any) error { return fmt.Errorf("%v", cause) })
	ctx := graphql.StartOperationTrace(t.Context())
	operation, faults := server.CreateOperationContext(ctx, &graphql.RawParams{Query: query})
	require.Empty(t, faults)
	return func() *graphql.Response {
		respond, ctx := server.DispatchOperation(loaders.CountWaits(ctx), operation)
		return respond(ctx)
	}
}

func ofWine(fields string) string { return `node(id: "wine_1") { ... on Wine { ` + fields + ` } }` }

func TestSlowFieldsRunSideBySide(t *testing.T) {
	for query, want := range map[string]struct {
		data    string
		seconds time.Duration
	}{
		ofWine(`a: images { id } vintage b: images { id }`):                      {`{"node":{"a":[],"vintage":2019,"b":[]}}`, 1},
		"a: " + ofWine(`images { id }`) + " b: " + ofWine(`images { id }`):       {`{"a":{"images":[]},"b":{"images":[]}}`, 1},
		ofWine(strings.ReplaceAll(`a: b: c: d: e:`, ":", ": images { id }")):     {`{"node":{"a":[],"b":[],"c":[],"d":[],"e":[]}}`, 2},
		ofWine(`vintage ... @defer { images { id } }`):                           {`{"node":{"vintage":2019,"images":[]}}`, 1},
		ofWine(`id designation ... on Node { id } winery { name } price points`): {`{"node":{"id":"wine_1","designation":null,"winery":{"name":"Douro"},"price":24,"points":90.5}}`, 0},
	} {
		synctest.Test(t, func(t *testing.T) {
			began := time.Now()
			response := prepare(t, "{"+query+"}")()
			assert.Empty(t, response.Errors, query)
			assert.Equal(t, want.data, string(response.Data), query)
			assert.Equal(t, want.seconds*time.Second, time.Since(began), query)
		})
	}
}

func TestASlowFieldThatFailsMakesItsParentNull(t *testing.T) {
	for _, failing := range []string{"images(first: 0)", "images(first: -1)"} {
		synctest.Test(t, func(t *testing.T) {
			response := prepare(t, "{"+ofWine("good: images { id } bad: "+failing+" { id }")+"}")()
			assert.JSONEq(t, `{"node":null}`, string(response.Data))
			require.Len(t, response.Errors, 1)
			assert.Equal(t, "node.bad", response.Errors[0].Path.String())
		})
	}
}

const pageOfWines = `{ wines { totalCount nodes { id title vintage points price winery { id name } region { name } varieties { name } } } }`

func BenchmarkPageOfWines(b *testing.B) {
	answer := prepare(b, pageOfWines)
	require.Empty(b, answer().Errors)
	b.ReportAllocs()
	for b.Loop() {
		answer()
	}
}
