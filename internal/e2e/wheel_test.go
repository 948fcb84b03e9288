package e2e_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/tidwall/gjson"

	"github.com/winegraph/winegraph/internal/testkit/apptest"
)

func TestTheWheelInGraphQL(t *testing.T) {
	// These fill more than one page of a sample.
	var reviews strings.Builder
	reviews.WriteString("title,description,points\nBare 2020,,80\n")
	for i := range 1200 {
		fmt.Fprintf(&reviews, "Lot %d 2020,%s,%d\n", i, []string{"Cherry and wet zorble.", "No oak. Superb with roast lamb.", "Unknowable."}[i%3], 88+i%3)
	}
	g := apptest.NewGraph(t)
	s := g.Serve(apptest.File(t, "reviews.csv", reviews.String()))

	t.Run("coverage is the command's", func(t *testing.T) {
		printed := gjson.Parse(g.MustRun("wheel", "--json", "--missed", "3"))
		served := s.Query(`{ wheel { version termCount file
			coverage { notes tagged mentions negated descriptorsUsed categories { name notes } missed(first: 3) { name notes } }
			low: coverage(filter: {points: {lte: 88}}) { notes tagged } } }`, nil).Get("wheel")
		assert.JSONEq(t, printed.Get("coverage").Raw, served.Get("coverage").Raw)
		assert.Equal(t, printed.Get("version").String(), served.Get("version").String())
		assert.Equal(t, printed.Get("terms").Int(), served.Get("termCount").Int())
		assert.JSONEq(t, `{"notes": 400, "tagged": 400}`, served.Get("low").Raw)
		assert.Equal(t, g.MustRun("wheel", "--export"), served.Get("file").String())
	})

	t.Run("extraction", func(t *testing.T) {
		const query = `query($notes: [LabelledNote!]!) { wheel { extraction(notes: $notes) { rate precision missed { name } extra { name } } } }`
		labelled := func(attributes ...string) apptest.Vars {
			return apptest.Vars{"notes": []apptest.Vars{{"text": "Cherries, oak and zorble.", "attributes": attributes}}}
		}
		assert.JSONEq(t, `{"rate": 0.5, "precision": 0.5, "missed": [{"name": "zorble"}], "extra": [{"name": "oak"}]}`,
			s.Query(query, labelled("cherry", "zorble")).Get("wheel.extraction").Raw)
		assert.Equal(t, "LIMIT_EXCEEDED", s.Post(query, labelled(slices.Repeat([]string{"oak"}, 201)...)).Code())
	})
}

func TestACommandThatOnlyReadsLeavesTheWheel(t *testing.T) {
	g := apptest.NewGraph(t)
	g.MustRun("import", apptest.File(t, "one.csv", "title,description\nEstate Red 2020,Plum and clove.\n"))
	lines := strings.SplitAfter(g.MustRun("wheel", "--export"), "\n")
	tiny, before := apptest.File(t, "tiny.tsv", strings.Join(lines[:5], "")), graphContent(g)
	for _, command := range [][]string{{"cypher", "RETURN 1"}, {"export"}, {"ask", "plum"}, {"evaluate"}, {"keys", "list"}} {
		assert.Contains(t, g.Run("", append(command, "--wheel", tiny)...).Stderr, "does not re-tag", command)
	}
	assert.Equal(t, before, graphContent(g))
}
