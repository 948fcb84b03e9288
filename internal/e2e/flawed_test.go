package e2e

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/winegraph/winegraph/internal/testkit/apptest"
)

func TestAFlawedBottleAddsNothingToItsWine(t *testing.T) {
	g := apptest.NewGraph(t)
	g.MustRun("import", apptest.File(t, "notes.csv", "title,text,points,taster,Defective,Drinking Window\n"+
		"Elm 2015 Merlot,Plum. Drink through 2019.,92,Sample A,False,2021 2027\n"+
		"Elm 2015 Merlot,Wet cardboard and vinegar.,60,Sample B,True,\n"+
		"Ash 2016 Syrah,Vinegar.,55,Sample B,True,\n"))
	s := g.Serve()
	const ask = `{
		wines(orderBy: {field: VINTAGE, direction: ASC}) { nodes { points } }
		sour: wines(filter: {descriptors: {any: ["vinegar"]}}) { totalCount }
		flawed: reviews(filter: {flawed: true, wine: {vintage: {eq: 2015}}}) { nodes { id points } }
		sound: reviews(filter: {points: {gte: 90}}) { nodes { drinkingWindow { from until } } }
	}`
	got := s.Query(ask, nil)
	assert.JSONEq(t, `[{"points":92},{"points":null}]`, got.Get("wines.nodes").Raw)
	assert.Zero(t, got.Get("sour.totalCount").Int())
	assert.EqualValues(t, 60, got.Get("flawed.nodes.0.points").Int())
	assert.JSONEq(t, `[{"drinkingWindow":{"from":2021,"until":2027}}]`, got.Get("sound.nodes").Raw)

	s.Query(`mutation($id: ID!) { updateReview(input: {id: $id, flawed: false}) { review { id } } }`, apptest.Vars{"id": got.Get("flawed.nodes.0.id").Str})
	got = s.Query(ask, nil)
	assert.EqualValues(t, 76, got.Get("wines.nodes.0.points").Int())
	assert.EqualValues(t, 1, got.Get("sour.totalCount").Int())
}
