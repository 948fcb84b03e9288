package main

import (
	"context"
	_ "embed"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"net/http"
	"os"
	"slices"
	"strings"

	"github.com/winegraph/winegraph/kg"
)

// descriptiveQueries are model-written.
//
//go:embed testdata/descriptive.txt
var descriptiveQueries string

// finder gives the IDs of the first ten wines for a text.
type finder struct {
	name string
	find func(text string) ([]string, error)
}

// nameQuery is a text with the wines that it names.
type nameQuery struct {
	text  string
	right []string
}

// compareRankings measures how well names are found, and writes the wines for descriptive queries to a file for judging.
func (s settings) compareRankings(ctx context.Context) error {
	db, err := openDatabase(ctx, s.data)
	if err != nil {
		return err
	}
	defer db.close()
	ours, err := s.serve(ctx)
	if err != nil {
		return err
	}
	defer ours.stop()
	theirs, stop, err := s.startMeilisearch(ctx, db)
	if err != nil {
		return err
	}
	defer stop()
	finders := []finder{
		graphQLFinder(ours, "search", "text"),
		{"Meilisearch", func(text string) ([]string, error) {
			return idsIn(theirs, vars{"q": text, "limit": 10, "attributesToRetrieve": []string{"id"}}, "hits.#.id")
		}},
		graphQLFinder(ours, "ask", "question"),
	}
	titles, cuvees, err := s.drawNames(ctx, db)
	if err != nil {
		return err
	}
	fmt.Println("| | Exact title: in the first five | MRR | Producer and cuvée, with a typo: in the first five | MRR |\n| --- | ---: | ---: | ---: | ---: |")
	for _, f := range finders {
		fmt.Print("| ", f.name)
		for _, queries := range [][]nameQuery{titles, cuvees} {
			inFive, reciprocal, err := f.score(queries)
			if err != nil {
				return err
			}
			fmt.Printf(" | %.1f%% | %.3f", 100*inFive, reciprocal)
		}
		fmt.Println(" |")
	}
	return s.writeForJudging(finders[:2])
}

func graphQLFinder(server *process, field, argument string) finder {
	query := fmt.Sprintf(`query($text: String!) { %s(%s: $text) { hits { wine { id } } } }`, field, argument)
	return finder{field, func(text string) ([]string, error) {
		return idsIn(server, vars{"query": query, "variables": vars{"text": text}}, "data."+field+".hits.#.wine.id")
	}}
}

func idsIn(server *process, request vars, path string) (ids []string, err error) {
	answer, err := sendJSON(http.MethodPost, server.url+server.path, request)
	if err == nil && !answer.Get(path).Exists() {
		err = fmt.Errorf("%v was answered with %s", request, answer.Raw)
	}
	for _, id := range answer.Get(path).Array() {
		ids = append(ids, id.Str)
	}
	return ids, err
}

func (f finder) score(queries []nameQuery) (inFive, reciprocal float64, err error) {
	for _, q := range queries {
		ids, err := f.find(q.text)
		if err != nil {
			return 0, 0, err
		}
		if rank := 1 + slices.IndexFunc(ids, func(id string) bool { return slices.Contains(q.right, id) }); rank > 0 {
			if reciprocal += 1 / float64(rank); rank <= 5 {
				inFive++
			}
		}
	}
	return inFive / float64(len(queries)), reciprocal / float64(len(queries)), nil
}

// drawNames picks titles, and wineries with a designation. Any vintage is right for the latter.
func (s settings) drawNames(ctx context.Context, db *database) (titles, cuvees []nameQuery, err error) {
	const count = 1000
	r := rand.New(rand.NewPCG(s.seed, 0))
	draw := func(statement string) (queries []nameQuery, err error) {
		rows, err := db.rows(ctx, statement+` WITH text, collect(w.id) AS ids RETURN [text] + ids ORDER BY text`, nil)
		for _, i := range r.Perm(len(rows))[:min(count, len(rows))] {
			row := rows[i].([]any)
			q := nameQuery{text: row[0].(string)}
			for _, id := range row[1:] {
				q.right = append(q.right, id.(string))
			}
			queries = append(queries, q)
		}
		return queries, err
	}
	if titles, err = draw(`MATCH (w:Wine) WITH w, w.title AS text`); err != nil {
		return nil, nil, err
	}
	cuvees, err = draw(`MATCH (w:Wine)-[:MADE_BY]->(m) WHERE w.designation IS NOT NULL WITH w, m.name + ' ' + w.designation AS text`)
	for i := range cuvees {
		cuvees[i].text = withTypo(r, kg.Fold(cuvees[i].text))
	}
	return titles, cuvees, err
}

// withTypo drops, doubles, changes or swaps a letter after the first of a word of five or more.
func withTypo(r *rand.Rand, text string) string {
	words := strings.Fields(text)
	for _, i := range r.Perm(len(words)) {
		if w := []rune(words[i]); len(w) >= 5 {
			at := 1 + r.IntN(len(w)-2)
			edits := [][]rune{{w[at+1]}, {w[at], w[at], w[at+1]}, {'a' + r.Int32N(26), w[at+1]}, {w[at+1], w[at]}}
			words[i] = string(slices.Concat(w[:at], pick(r, edits), w[at+2:]))
			break
		}
	}
	return strings.Join(words, " ")
}

func (s settings) writeForJudging(finders []finder) error {
	found := map[string]map[string][]string{}
	for line := range strings.Lines(descriptiveQueries) {
		text := strings.TrimSpace(line)
		found[text] = map[string][]string{}
		for _, f := range finders {
			ids, err := f.find(text)
			if err != nil {
				return err
			}
			found[text][f.name] = ids[:min(len(ids), 5)]
		}
	}
	encoded, err := json.Marshal(found)
	if err != nil {
		return err
	}
	fmt.Printf("\nThe first five wines for each descriptive query are in %s.\n\n", s.found)
	return os.WriteFile(s.found, encoded, 0o600)
}
