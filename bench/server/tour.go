package main

import (
	"bytes"
	"cmp"
	"context"
	"crypto/rand"
	"encoding/csv"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"
)

// tour uses every feature of one server, as one client.
type tour struct {
	settings
	db        *database
	server    *process
	scratch   string
	specimens []specimen
	// turn moves with every use, so that no two are about the same wine.
	turn int
}

// timing is of one feature, by GraphQL, MCP and the command line.
type timing [3]time.Duration

// After a first use, which has Neo4j plan its statements, a feature is used until it has had
// useTime or mostUses, and the median counts.
const (
	useTime  = time.Second
	mostUses = 15
)

func (s settings) timeFeatures(ctx context.Context) (timings map[string]timing, err error) {
	t := &tour{settings: s}
	if t.scratch, err = os.MkdirTemp("", "winegraph-bench"); err != nil {
		return nil, err
	}
	defer os.RemoveAll(t.scratch)
	if t.db, err = openDatabase(ctx, s.data); err != nil {
		return nil, err
	}
	defer t.db.close()
	if t.server, err = s.serve(ctx); err != nil {
		return nil, err
	}
	defer t.server.stop()
	if t.specimens, err = drawSpecimens(ctx, t.db); err != nil {
		return nil, err
	}
	// A blend is drawn once for each grape, and its review can be deleted only once.
	t.specimens = slices.CompactFunc(t.specimens, func(a, b specimen) bool { return a.id == b.id })
	if err := awaitBackground(ctx, t.db); err != nil {
		return nil, err
	}
	timings = map[string]timing{}
	for _, f := range s.features() {
		var took timing
		for i, by := range []way{f.graphQL, f.mcp, f.cli} {
			if took[i], err = t.time(ctx, by, f.once); err != nil {
				return nil, fmt.Errorf("%s: %w", f.name, err)
			}
		}
		timings[f.name] = took
		fmt.Fprintln(os.Stderr, f.name, took)
	}
	return timings, nil
}

func (s settings) features() []feature {
	return slices.DeleteFunc(append(readingFeatures(), writingFeatures()...), func(f feature) bool { return !s.only.MatchString(f.name) })
}

func (t *tour) time(ctx context.Context, by way, once bool) (time.Duration, error) {
	if by == nil {
		return 0, nil
	}
	first, err := t.use(ctx, by)
	if err != nil || once {
		return first, err
	}
	var times []time.Duration
	for spent := time.Duration(0); spent < useTime && len(times) < mostUses; {
		took, err := t.use(ctx, by)
		if err != nil {
			return 0, err
		}
		times, spent = append(times, took), spent+took
	}
	slices.Sort(times)
	return times[len(times)/2], nil
}

func (t *tour) use(ctx context.Context, by way) (time.Duration, error) {
	t.turn++
	use, err := by(ctx, t)
	if err := cmp.Or(err, t.catchUp(ctx)); err != nil {
		return 0, err
	}
	began := time.Now()
	err = use()
	return time.Since(began), err
}

func (t *tour) specimen(ahead int) specimen { return t.specimens[(t.turn+ahead)%len(t.specimens)] }

func (t *tour) fill(ctx context.Context, template string, spell func(any) string) (filled string, err error) {
	filled = placeholder.ReplaceAllStringFunc(template, func(name string) string {
		value, failure := t.value(ctx, name[1:])
		err = cmp.Or(err, failure)
		return spell(value)
	})
	return filled, err
}

func (t *tour) value(ctx context.Context, name string) (any, error) {
	s, other := t.specimen(0), t.specimen(len(t.specimens)/2)
	switch name {
	case "file":
		path := filepath.Join(t.scratch, "reviews.csv")
		return path, os.WriteFile(path, t.newReviews(), 0o600)
	case "feed", "repricedFeed":
		return t.feed(ctx, name)
	case "import":
		newest, err := t.db.rows(ctx, `MATCH (n:Import) WHERE n.rows = $rows AND n.name <> $corpus RETURN n.id ORDER BY n.createdAt DESC`,
			vars{"rows": newRows, "corpus": filepath.Base(t.corpus)})
		return append(newest, "")[0], err
	}
	return vars{
		"wine": s.id, "other": other.id, "title": s.title, "newTitle": rand.Text() + " " + s.title,
		"wines":  []string{s.id, t.specimen(1).id, t.specimen(2).id, t.specimen(3).id, t.specimen(4).id},
		"review": s.review, "note": s.note, "otherNote": other.note, "variety": s.variety, "country": s.country,
		"words": s.descriptors[0] + " " + s.descriptors[1], "prefix": string([]rune(s.title)[:3]),
		"question": fmt.Sprintf("a %s with %s under $40, not oaky", s.variety, s.descriptors[0]),
		"explain":  "what does " + s.variety + " taste like?", "like": "something like " + s.title + " but cheaper",
		"statement": fmt.Sprintf("MATCH (:Wine {id: '%s'})<-[:REVIEWS]-(r) RETURN r.points, r.text", s.id),
		"scratch":   filepath.Join(t.scratch, "out"), "corpus": t.corpus,
	}[name], nil
}

const newRows = 1000

// feed is the path of a shop's feed of the graph's wines. Its name sets its prices.
func (t *tour) feed(ctx context.Context, name string) (string, error) {
	const offers = 50_000
	titles, err := t.db.rows(ctx, `MATCH (w:Wine) RETURN w.title ORDER BY w.id LIMIT $offers`, vars{"offers": offers})
	if err != nil {
		return "", err
	}
	rows := [][]string{{"sku", "title", "description", "price", "stock"}}
	for i, title := range titles {
		rows = append(rows, []string{"S" + strconv.Itoa(i), fmt.Sprint(title), t.specimen(i).note, strconv.Itoa(len(name) + i%90), strconv.Itoa(i % 12)})
	}
	var file bytes.Buffer
	_ = csv.NewWriter(&file).WriteAll(rows) // a buffer takes all
	path := filepath.Join(t.scratch, name+".csv")
	return path, os.WriteFile(path, file.Bytes(), 0o600)
}

// newReviews is a file of wines that the graph does not have.
func (t *tour) newReviews() []byte {
	var file bytes.Buffer
	rows := [][]string{{"title", "description", "variety", "country", "points"}}
	for i := range newRows {
		s := t.specimen(i)
		rows = append(rows, []string{rand.Text() + " " + s.title, s.note, s.variety, s.country, strconv.Itoa(84 + i%10)})
	}
	_ = csv.NewWriter(&file).WriteAll(rows) // a buffer takes all
	return file.Bytes()
}

// printFeatures has a time for each corpus in a cell.
func (s settings) printFeatures(byCorpus []map[string]timing) {
	fmt.Println("| Feature | GraphQL, ms | MCP, ms | Command, s |\n| --- | --- | --- | --- |")
	for _, f := range s.features() {
		fmt.Printf("| %s |", f.name)
		for i, unit := range []time.Duration{time.Millisecond, time.Millisecond, time.Second} {
			var cells []string
			for _, timings := range byCorpus {
				if took := timings[f.name][i]; took > 0 {
					cells = append(cells, formatNumber(float64(took)/float64(unit)))
				}
			}
			fmt.Printf(" %s |", strings.Join(cells, " · "))
		}
		fmt.Println()
	}
}
