package e2e_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/winegraph/winegraph/internal/testkit/apptest"
)

// twoBatches has wines, repeats and price peers on both sides of the end of an import's first batch.
func twoBatches(t *testing.T) string {
	random := rand.New(rand.NewPCG(1, 0))
	rows := []string{
		`Quoted Hill 2019 Syrah,Quoted Hill,,,,91,"""Dark"", and\\ smoky.` + "\n" + `Drink 2022-2030.",20,plum;tar`,
		"Only Listed 2018 Merlot,Only Listed,France,,,,,12,", "Repeated 2019 Red,Repeated,,,,88,A plain red with some plum and a short and simple finish.,,",
		"Dear Slip 2016 Merlot,Dear Slip,US,Napa Valley,,85,Soft plum.,21,", "Dear Slip 2017 Merlot,Dear Slip,US,Napa Valley,,85,Soft cherry.,20,",
	}
	for _, row := range spelledRows(random) {
		rows = append(rows, row+",30,")
	}
	for range 4990 {
		rows = append(rows, rows[2])
	}
	for _, row := range spelledRows(random) {
		rows = append(rows, row+",35,")
	}
	rows = append(rows, "Dear Slip 2018 Merlot,Dear Slip,US,Napa Valley,,85,Soft and simple.,2100,", strings.Replace(rows[2], "finish.,,", "finish.,14,", 1))
	return apptest.File(t, "rows.csv", "title,winery,country,appellation,taster,points,text,price,descriptors\n"+strings.Join(rows, "\n")+"\n")
}

func TestTheOfflineImporterMakesTheSameGraph(t *testing.T) {
	files := []string{twoBatches(t), apptest.SampleFile(t)}
	describe := func(g *apptest.Graph, s *apptest.Server) []string {
		served := s.Query(`{ imports { nodes { name rows added repeated warned complete } }
			wines(first: 1000, orderBy: {field: TITLE}) { nodes { id title price points winery { name } region { name }
				reviews { nodes { id text taster { name } descriptors { name } predictions { task value } } } } }
			search(text: "plum") { totalCount } }`, nil)
		all := append(contents(g, true), served.Get("imports").Raw, served.Get("search").Raw)
		for _, wine := range served.Get("wines.nodes").Array() {
			all = append(all, wine.Raw)
		}
		for _, review := range g.Cypher(`
			MATCH (r:Review) RETURN r.id, [(r)<-[:WROTE]-(t) | t.id], COUNT { (r)-[{fromSource: true}]->() },
				COLLECT { MATCH (r)<-[:ABOUT]-(p:Prediction)-[:BY_MODEL]->(:Model) RETURN properties(p) ORDER BY p.task } ORDER BY r.id`, nil) {
			all = append(all, fmt.Sprint(review))
		}
		return all
	}
	online := apptest.NewGraph(t)
	want := describe(online, online.Serve(files...))
	require.Equal(t, [][]any{{int64(1)}}, online.Cypher(`MATCH (r:Review {priceSuspect: true, price: 2100.0}) RETURN count(r)`, nil))

	folder := apptest.NewDataFolder(t)
	folder.Config.OfflineBytes, folder.Config.CacheMB = 1, 64
	s := folder.Serve(files...)
	offline := apptest.Join(t, folder.Config.Data)
	got := describe(offline, s)
	require.Equal(t, len(want), len(got))
	for i := range want {
		require.Equal(t, want[i], got[i])
	}
	assert.Len(t, offline.Cypher(`MATCH (c:Change {everything: true}) RETURN c`, nil), 1, "the importer made it")
}
