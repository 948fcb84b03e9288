package e2e_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"io/fs"
	"mime/multipart"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"github.com/winegraph/winegraph/internal/catalog/sample"
	"github.com/winegraph/winegraph/internal/cli"
	"github.com/winegraph/winegraph/internal/testkit/apptest"
)

// uploadFile sends importFile as a browser would, and returns the whole answer.
func uploadFile(t *testing.T, s *apptest.Server, key, content string, options apptest.Vars) gjson.Result {
	t.Helper()
	return uploadTo(t, s, key, `mutation($file: Upload!, $options: ImportOptions) { importFile(file: $file, options: $options) { id } }`, content, options)
}

func uploadTo(t *testing.T, s *apptest.Server, key, mutation, content string, options apptest.Vars) gjson.Result {
	t.Helper()
	operations, err := json.Marshal(apptest.Vars{"query": mutation, "variables": apptest.Vars{"file": nil, "options": options}})
	require.NoError(t, err)
	var body bytes.Buffer
	form := multipart.NewWriter(&body)
	require.NoError(t, form.WriteField("operations", string(operations)))
	require.NoError(t, form.WriteField("map", `{"0":["variables.file"]}`))
	file, err := form.CreateFormFile("0", "cellar.csv")
	require.NoError(t, err)
	_, err = io.WriteString(file, content)
	require.NoError(t, err)
	require.NoError(t, form.Close())

	request, err := http.NewRequestWithContext(t.Context(), http.MethodPost, "http://"+s.Address.String()+"/graphql", &body)
	require.NoError(t, err)
	request.Header.Set("Content-Type", form.FormDataContentType())
	if key != "" {
		request.Header.Set("Authorization", "Bearer "+key)
	}
	response, err := http.DefaultClient.Do(request)
	require.NoError(t, err)
	defer response.Body.Close()
	answer, err := io.ReadAll(response.Body)
	require.NoError(t, err)
	return gjson.ParseBytes(answer)
}

func importJobOnceEnded(t *testing.T, s *apptest.Server, answer gjson.Result) (job gjson.Result) {
	t.Helper()
	id := answer.Get("data.*.id")
	require.NotEmpty(t, id.String(), answer.Raw)
	for deadline := time.Now().Add(time.Minute); job.Get("finishedAt").String() == ""; time.Sleep(50 * time.Millisecond) {
		require.True(t, time.Now().Before(deadline), job.Raw)
		job = s.Query(`{ jobs { nodes { id finishedAt state error result import { id name added unusedColumns rejections { line } } } } }`, nil).
			Get(`jobs.nodes.#(id==` + id.Raw + `)`)
	}
	return job
}

func TestUploadsScrapesAndUndo(t *testing.T) {
	g := apptest.NewGraph(t)
	s := g.Serve()
	texts := func() string {
		return fmt.Sprint(g.Cypher(`MATCH (r:Review) WITH r ORDER BY r.text RETURN collect(r.text)`, nil)[0][0])
	}
	nodes := func(label string) any { return g.Cypher(`MATCH (n:`+label+`) RETURN count(n)`, nil)[0][0] }
	const cellar = "Producer;Wine;Vintage;Impressions;Critic;Shelf;Date\n" +
		"Elm;Merlot;2015;Plum.;Sample A;1;5/1/2021\nElm;Merlot;2015;Fig.;Sample B;2;\nElm;Merlot;2015;Tar.;Sample C;3;\n" +
		"Oak;Riesling;2019;Lime.;;4;\nAsh;Brut;NV;Toast.;;5;\n;;NV;Yew.;;6;\n"
	options := apptest.Vars{"map": []apptest.Vars{{"field": "text", "column": "Impressions"}}, "dateOrder": "DMY"}
	s.Query(`mutation { addReview(input: {wine: {title: "Oak 2019 Riesling"}, text: "Lime."}) { added } }`, nil)

	t.Run("an upload needs a key", func(t *testing.T) {
		assert.Equal(t, "UNAUTHENTICATED", uploadFile(t, s, "", cellar, options).Get("errors.0.extensions.code").String())
	})

	t.Run("a fault late in a large upload writes nothing", func(t *testing.T) {
		content := "title,text\n" + strings.Repeat("Elm,"+strings.Repeat("Plum. ", 40)+"\n", 6000) + "Ch\xe2teau,Fig.\n"
		job := importJobOnceEnded(t, s, uploadFile(t, s, apptest.AdminKey, content, nil))
		assert.Contains(t, job.Get("error").String(), "cellar.csv: line 6002 is not UTF-8")
		assert.EqualValues(t, 0, nodes("Import"))
	})

	var uploaded string
	t.Run("an upload accounts for its rows", func(t *testing.T) {
		job := importJobOnceEnded(t, s, uploadFile(t, s, apptest.AdminKey, cellar, options))
		require.Equal(t, "SUCCEEDED", job.Get("state").String(), job.Raw)
		uploaded = job.Get("import.id").String()
		assert.JSONEq(t, `{"id":"`+uploaded+`","name":"cellar.csv","added":4,"unusedColumns":["Shelf"],"rejections":[{"line":7}]}`, job.Get("import").Raw)
		assert.EqualValues(t, 3, nodes("Wine"), "three critics review one wine")
		assert.NoError(t, filepath.WalkDir(filepath.Join(s.Dir, "blobs"), func(path string, entry fs.DirEntry, err error) error {
			if err == nil && !entry.IsDir() {
				assert.NotContains(t, blobText(t, path), "Impressions", "the file is not kept")
			}
			return err
		}))
	})

	t.Run("one review in two layouts is one review", func(t *testing.T) {
		out := g.Run(`{"title":"Elm 2015 Merlot","description":"<i>Plum</i>. —SA","abv":"135%"}`, "import", "-")
		require.Zero(t, out.Status, out.Stderr)
		assert.Contains(t, out.Stdout, "standard input: 1 row: 0 added, 1 already present")
		assert.Contains(t, out.Stderr, `standard input:1: warning: alcohol "135%"`)
		assert.Regexp(t, `(?s)standard input\n`+uploaded+`.*cellar.csv\n$`, g.MustRun("imports"))
	})

	t.Run("undo keeps what came from elsewhere too", func(t *testing.T) {
		fig := g.Cypher(`MATCH (r:Review {text: "Fig."}) RETURN r.id`, nil)[0][0]
		s.Query(`mutation($id: ID!) { updateReview(input: {id: $id, text: "Ripe fig."}) { review { id } } }`, apptest.Vars{"id": fig})
		const undo = `mutation($id: ID!) { undoImport(id: $id) { id } }`
		assert.Equal(t, "UNAUTHENTICATED", s.WithKey("").Post(undo, apptest.Vars{"id": uploaded}).Code())
		job := importJobOnceEnded(t, s, s.Post(undo, apptest.Vars{"id": uploaded}).Result)
		assert.JSONEq(t, `{"id":"`+uploaded+`","name":"cellar.csv","removed":2,"kept":3,"reverted":2}`, job.Get("result").Raw)
		assert.Equal(t, "[Lime. Plum. Ripe fig.]", texts())
		assert.EqualValues(t, 2, nodes("Wine"))
		assert.EqualValues(t, 2, nodes("Taster"))
		assert.Equal(t, "NOT_FOUND", s.Post(undo, apptest.Vars{"id": uploaded}).Code())
	})

	t.Run("a scrape keeps what it found, and can be undone and repeated", func(t *testing.T) {
		site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if r.URL.Path == "/" {
				fmt.Fprint(w, `<script type="application/ld+json">{"@type":"Product","name":"Fir 2020","review":{"reviewBody":"Pine."}}</script><a rel="next" href="/2">`)
			}
		}))
		defer site.Close()
		for range 2 {
			out := g.Run("", "scrape", "--delay", "0", "--json", site.URL)
			assert.Equal(t, 1, out.Status)
			assert.Contains(t, out.Stderr, "/2: failed: no reviews found")
			assert.Contains(t, texts(), "Pine.")
			assert.Contains(t, g.MustRun("imports", "undo", gjson.Get(out.Stdout, "id").String()), "1 review removed, 0 kept")
			assert.NotContains(t, texts(), "Pine.")
		}
	})
}

func TestAServerKeptOnTheSampleTakesNoUploads(t *testing.T) {
	g := apptest.NewGraph(t)
	g.Config.Neo4j.URI, g.Config.Managed.Heap, g.Config.Sample = "", "512m", new(true)
	s := g.Serve()
	answer := uploadFile(t, s, apptest.AdminKey, "title,text\nElm,Plum.\n", nil)
	assert.Equal(t, "CONFLICT", answer.Get("errors.0.extensions.code").String(), answer.Raw)
	assert.Contains(t, answer.Get("errors.0.message").String(), "--sample")
	assert.Len(t, s.Query(`{ imports { nodes { name } } }`, nil).Get("imports.nodes").Array(), len(sample.Files()))
	shown := s.Query(`{ wines(filter: {reviewCount: {gte: 3}, offer: {}}) { totalCount } duplicates(kind: WINE) { reason } }`, nil)
	assert.GreaterOrEqual(t, shown.Get("wines.totalCount").Int(), int64(4), "critics and the shop join on one bottle")
	assert.NotEmpty(t, shown.Get("duplicates").Array())
}

func blobText(t *testing.T, path string) string {
	t.Helper()
	content, err := os.ReadFile(path)
	require.NoError(t, err)
	return string(content)
}

func TestReadingNeedsNoDatabase(t *testing.T) {
	data := filepath.Join(t.TempDir(), "data")
	run := func(args ...string) apptest.Output {
		var out, errOut strings.Builder
		status := cli.Run(t.Context(), append(args, "--data", data), strings.NewReader(""), &out, &errOut)
		return apptest.Output{Stdout: out.String(), Stderr: errOut.String(), Status: status}
	}
	wines := apptest.File(t, "wines.csv", "title,text,points,price,shelf\nElm 2015,Plum.,91-93,$50/375ml,1\n,Fig.,,,\n")
	folder := filepath.Dir(wines)
	require.NoError(t, os.WriteFile(filepath.Join(folder, "other.csv"), []byte("a,b\n1,2\n"), 0o600))

	out := run("import", "--dry-run", "--json", folder)
	require.Zero(t, out.Status, out.Stderr)
	assert.JSONEq(t, `["Elm 2015",2015,92,100,null]`, gjson.Get(out.Stdout, "[title,vintage,points,price,taster]").Raw)
	assert.Equal(t, 1, strings.Count(out.Stdout, "\n"))
	for _, said := range []string{"other.csv: no row names its columns", "wines.csv:3: rejected: the wine has no title", "columns not used: shelf"} {
		assert.Contains(t, out.Stderr, said)
	}
	assert.Regexp(t, `Elm 2015 +2015 +Elm +VINTAGE=TITLE, WINERY=TITLE +Plum\. +92 +100`, run("import", "--dry-run", wines).Stdout)

	out = run("import", wines, apptest.File(t, "empty.csv", "title,text\n,Plum.\n"))
	assert.Equal(t, 1, out.Status)
	assert.Contains(t, out.Stderr, "every row is rejected")
	assert.NoDirExists(t, data)
}
