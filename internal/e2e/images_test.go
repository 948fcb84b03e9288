package e2e_test

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"io"
	"net/http"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"github.com/winegraph/winegraph/internal/testkit/apptest"
	"github.com/winegraph/winegraph/plugins/imagegen/conformance"
	"github.com/winegraph/winegraph/plugins/imagegen/conformance/standin"
)

const renderingFields = `id state reason message job { id state errorCode }
	prompt { id text terms descriptors { name } wine { id } }
	image { id url hash aiGenerated disclosure signed metadataUrl width height wine { id } }`

const generateImage = `mutation($input: PromptInput, $backend: String! = "poster", $again: Boolean! = false) {
	generateImage(input: $input, backend: $backend, again: $again) {` + renderingFields + `} }`

func useStandIn(t *testing.T, service *standin.Service) *standin.Service {
	for _, variable := range service.Env {
		name, value, _ := strings.Cut(variable, "=")
		t.Setenv(name, value)
	}
	return service
}

func orderImage(c apptest.Client, backend, note string, again bool) gjson.Result {
	c.T.Helper()
	return c.Query(generateImage, apptest.Vars{"input": apptest.Vars{"note": note}, "backend": backend, "again": again}).Get("generateImage")
}

func waitUntil(t testing.TB, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); !holds(); time.Sleep(20 * time.Millisecond) {
		require.True(t, time.Now().Before(deadline), "it did not come about in a minute")
	}
}

// settledRendering is a rendering once its job has ended.
func settledRendering(c apptest.Client, ordered gjson.Result) (rendering gjson.Result) {
	c.T.Helper()
	waitUntil(c.T, func() bool {
		rendering = c.Query(`query($id: ID!) { node(id: $id) { ... on Rendering {`+renderingFields+`} } }`, apptest.Vars{"id": ordered.Get("id").Str}).Get("node")
		return rendering.Get("state").Str != "PENDING" && rendering.Get("job.state").Str != "RUNNING"
	})
	return rendering
}

func fetchImage(t *testing.T, url, etag string) (status int, header http.Header, body []byte) {
	request, err := http.NewRequestWithContext(t.Context(), http.MethodGet, url, nil)
	require.NoError(t, err)
	request.Header.Set("If-None-Match", etag)
	reply, err := http.DefaultClient.Do(request)
	require.NoError(t, err)
	defer reply.Body.Close()
	body, err = io.ReadAll(reply.Body)
	require.NoError(t, err)
	return reply.StatusCode, reply.Header, body
}

func TestImages(t *testing.T) {
	openAI, proxy := useStandIn(t, standin.OpenAI(t)), useStandIn(t, standin.MidjourneyProxy(t))
	t.Setenv("STABLE_DIFFUSION_URL", "")
	g := apptest.NewGraph(t)
	g.Config.ImagesPerDay = 20
	s := g.Serve(apptest.SampleFile(t))
	as := func(t *testing.T) apptest.Client { return apptest.Client{T: t, URL: s.URL, Key: s.Key} }
	wine := s.Query(`mutation { addReview(input: {wine: {title: "Testwerk 2020 Riesling", varieties: ["Riesling"], regions: ["Mosel"], country: "Germany"},
		text: "Lime, wet slate and white peach, crisp and delicate, with no oak."}) { review { wine { id } } } }`, nil).Get("addReview.review.wine.id").Str

	t.Run("one mutation gives a wine a prompt and a poster", func(t *testing.T) {
		c, asked := as(t), apptest.Vars{"input": apptest.Vars{"wine": wine}}
		assert.Equal(t, "UNAUTHENTICATED", c.WithKey("").Post(generateImage, asked).Code())
		made := c.Query(generateImage, asked).Get("generateImage")
		require.Equal(t, "DONE", made.Get("state").Str, made.Raw)
		assert.Contains(t, made.Get("prompt.text").Str, "pale straw white wine, Riesling from Mosel")
		assert.NotContains(t, made.Get("prompt.text").Str, "oak")
		assert.Subset(t, apptest.Strings(made, "prompt.terms"), []string{"lime", "white peach", "crisp"})
		assert.Equal(t, made.Get("prompt.terms").Raw, made.Get("prompt.descriptors.#.name").Raw)
		assert.False(t, made.Get("image.aiGenerated").Bool())
		assert.Contains(t, made.Get("image.disclosure").Str, "without AI")

		url := s.URL + made.Get("image.url").Str
		status, header, file := fetchImage(t, url, "")
		require.Equal(t, http.StatusOK, status)
		assert.Equal(t, made.Get("image.hash").Str, fmt.Sprintf("%x", sha256.Sum256(file)))
		assert.True(t, bytes.Contains(file, []byte("digitalsourcetype/algorithmicMedia")))
		assert.Contains(t, header.Get("Cache-Control"), "immutable")
		status, _, _ = fetchImage(t, url, header.Get("ETag"))
		assert.Equal(t, http.StatusNotModified, status)

		assert.Equal(t, [][]any{{wine, int64(1)}}, g.Cypher(
			`MATCH (w:Wine)<-[:DEPICTS]-(:Image)-[:RENDERS]->(:Prompt)-[:EVOKES]->(:Descriptor {name: 'lime'}) RETURN w.id, count(*)`, nil))
		id := made.Get("image.id").Str
		assert.Equal(t, id, c.Query(generateImage, asked).Get("generateImage.image.id").Str, "asking twice makes one")
		shelf := c.Query(`{ wines(first: 1000) { nodes { images { id } } } images { totalCount } prompts { totalCount } }`, nil)
		assert.Equal(t, []string{id}, apptest.Strings(shelf, "wines.nodes.#.images.#.id|@flatten"))
		assert.Equal(t, `[1,1]`, shelf.Get("[images.totalCount,prompts.totalCount]").Raw)

		c.Query(`mutation($id: ID!) { deleteImage(id: $id) }`, apptest.Vars{"id": id})
		status, _, _ = fetchImage(t, url, "")
		assert.Equal(t, http.StatusNotFound, status)
		assert.Equal(t, id, c.Query(generateImage, asked).Get("generateImage.image.id").Str, "a poster comes out the same again")
	})

	t.Run("other blobs are not served", func(t *testing.T) {
		model := g.Cypher(`MATCH (m:Model) RETURN m.blob LIMIT 1`, nil)[0][0].(string)
		status, _, _ := fetchImage(t, s.URL+"/images/"+model+".png", "")
		assert.Equal(t, http.StatusNotFound, status)
	})

	t.Run("prompts of sets, and by the published method", func(t *testing.T) {
		c := as(t).WithKey("")
		const compose = `query($input: PromptInput!, $first: Int! = 1) { composePrompts(input: $input, first: $first) { title text terms wine { id } } }`
		set := c.Query(compose, apptest.Vars{"input": apptest.Vars{"filter": apptest.Vars{"variety": "nebbiolo"}}}).Get("composePrompts.0")
		assert.Equal(t, "Nebbiolo", set.Get("title").Str)
		assert.Contains(t, set.Get("text").Str, "balloon glass of garnet red wine")
		assert.Subset(t, apptest.Strings(set, "terms"), []string{"tar", "dried rose"})

		champagne := c.Query(compose, apptest.Vars{"input": apptest.Vars{"filter": apptest.Vars{"region": "Champagne"}}})
		assert.Contains(t, champagne.Get("composePrompts.0.text").Str, "a flute of pale gold")

		assert.NotEmpty(t, c.Query(compose, apptest.Vars{"input": apptest.Vars{}}).Get("composePrompts.0.terms").Array())
		each := c.Query(compose, apptest.Vars{"input": apptest.Vars{"eachWine": true}, "first": 5})
		assert.Len(t, apptest.Strings(each, "composePrompts.#.wine.id"), 5)

		published := c.Query(compose, apptest.Vars{"input": apptest.Vars{"published": apptest.Vars{"gate": true}}, "first": 20})
		assert.Len(t, published.Get("composePrompts").Array(), 20)
		assert.Len(t, published.Get("composePrompts.0.terms").Array(), 8)

		for code, input := range map[string]apptest.Vars{
			"NOT_FOUND":      {"filter": apptest.Vars{"points": apptest.Vars{"gt": 100}}},
			"INVALID":        {"wine": wine, "note": "cherry"},
			"LIMIT_EXCEEDED": {"direction": strings.Repeat("x", 501)},
		} {
			assert.Equal(t, code, c.Post(compose, apptest.Vars{"input": input}).Code())
		}
	})

	t.Run("a command finds a wine by words of its title, and does not guess", func(t *testing.T) {
		assert.Equal(t, wine, gjson.Get(g.MustRun("prompts", "riesling TESTWERK", "--json"), "wine").Str)
		assert.Contains(t, g.Run("", "prompts", "riesling").Stderr, "several wines")
		assert.Contains(t, g.Run("", "prompts", "cherry").Stderr, "no wine has")
	})

	t.Run("a signed image is kept as it came, with a sidecar", func(t *testing.T) {
		made := settledRendering(as(t), orderImage(as(t), "openai", "cherry", false))
		require.Equal(t, "DONE", made.Get("state").Str, made.Raw)
		assert.Equal(t, `[true,true,"AI-generated with gpt-image-2.6-flare"]`, made.Get("image.[aiGenerated,signed,disclosure]").Raw)
		_, _, file := fetchImage(t, s.URL+made.Get("image.url").Str, "")
		assert.NotContains(t, string(file), "xmpmeta")
		_, _, sidecar := fetchImage(t, s.URL+made.Get("image.metadataUrl").Str, "")
		assert.Contains(t, string(sidecar), "trainedAlgorithmicMedia")
	})

	t.Run("the proxy accepts Petite Sirah with blood orange", func(t *testing.T) {
		const words = "Petite Sirah with blood orange"
		ordered := as(t).Query(generateImage, apptest.Vars{"backend": "midjourney", "input": apptest.Vars{"note": words, "direction": words + " --repeat 40"}})
		made := settledRendering(as(t), ordered.Get("generateImage"))
		require.Equal(t, "DONE", made.Get("state").Str, made.Raw)
		assert.Regexp(t, `inky purple red wine, a halved crimson Moro orange, Durif with Moro orange repeat 40, `, proxy.Prompts()[0])
		_, _, file := fetchImage(t, s.URL+made.Get("image.url").Str, "")
		assert.Contains(t, string(file), "trainedAlgorithmicMedia")
	})

	t.Run("failures are told apart, and a lost reply is not ordered again unasked", func(t *testing.T) {
		c := as(t)
		used := func() int64 { return c.Query(`{ imageAllowance { used } }`, nil).Get("imageAllowance.used").Int() }
		before := used()
		for _, step := range []struct {
			fault  conformance.Fault
			reason string
		}{{conformance.Refusal, "REFUSED"}, {conformance.NoCredit, "BILLING"}, {conformance.BadKey, "MISCONFIGURED"}, {conformance.LostReply, "OUTCOME_UNKNOWN"}} {
			openAI.Inject(step.fault)
			failed := settledRendering(c, orderImage(c, "openai", "plum", false))
			assert.Equal(t, `["FAILED","`+step.reason+`","FAILED"]`, failed.Get("[state,reason,job.state]").Raw)
			assert.NotContains(t, failed.Raw, standin.Secret)
		}
		assert.Equal(t, before+1, used(), "only the lost reply may have cost")

		openAI.Inject(conformance.None)
		orders := openAI.Orders()
		assert.Equal(t, "OUTCOME_UNKNOWN", settledRendering(c, orderImage(c, "openai", "plum", false)).Get("reason").Str)
		assert.Equal(t, orders, openAI.Orders())
		assert.Equal(t, "DONE", settledRendering(c, orderImage(c, "openai", "plum", true)).Get("state").Str)
		assert.Equal(t, orders+1, openAI.Orders())
	})

	t.Run("a cancelled order with a ticket is collected later", func(t *testing.T) {
		c, orders := as(t), proxy.Orders()
		proxy.Inject(conformance.Stall)
		ordered := orderImage(c, "midjourney", "lemon", false)
		job := apptest.Vars{"id": ordered.Get("job.id").Str}
		assert.Equal(t, job["id"], orderImage(c, "midjourney", "lemon", true).Get("job.id").Str, "a pending order is joined")
		waitUntil(t, func() bool {
			return c.Query(`query($id: ID!) { node(id: $id) { ... on Job { progress } } }`, job).Get("node.progress").Num == 0.4
		})
		c.Query(`mutation($id: ID!) { cancelJob(id: $id) { id } }`, job)
		assert.Equal(t, `["OUTCOME_UNKNOWN","CANCELLED"]`, settledRendering(c, ordered).Get("[reason,job.state]").Raw)

		proxy.Inject(conformance.None)
		assert.Equal(t, "DONE", settledRendering(c, orderImage(c, "midjourney", "lemon", false)).Get("state").Str)
		assert.Equal(t, orders+1, proxy.Orders())
	})

	t.Run("a billing error stops a batch, and running it again orders the rest", func(t *testing.T) {
		batch := []string{"images", "--each", "--count", "3", "--backend", "openai", "--out", t.TempDir()}
		orders := openAI.Orders()
		openAI.Inject(conformance.NoCredit)
		stopped := g.Run("", append(batch, "--json")...)
		assert.Equal(t, 1, stopped.Status)
		assert.Equal(t, []string{"FAILED", "STOPPED", "STOPPED"}, apptest.Strings(gjson.Result{Raw: stopped.Stdout}, "..#.state"))
		assert.Equal(t, orders+1, openAI.Orders())

		openAI.Inject(conformance.None)
		files := strings.Fields(g.MustRun(batch...))
		require.Len(t, files, 3)
		assert.FileExists(t, strings.TrimSuffix(files[0], ".png")+".xmp")
		assert.Equal(t, files, strings.Fields(g.MustRun(batch...)))
		assert.Equal(t, orders+4, openAI.Orders())
	})

	t.Run("the daily cap holds, also for jobs that each fit under it", func(t *testing.T) {
		c, orders := as(t), openAI.Orders()
		assert.Contains(t, g.Run("", "images", "--each", "--count", "60", "--backend", "openai", "--out", "").Stderr, "the daily cap is 50")
		room := 20 - int(c.Query(`{ imageAllowance { used } }`, nil).Get("imageAllowance.used").Int())
		openAI.Inject(conformance.Stall)
		var last gjson.Result
		for seed := range room + 1 {
			last = c.Query(generateImage, apptest.Vars{"backend": "openai", "input": apptest.Vars{"seed": seed}}).Get("generateImage")
		}
		openAI.Inject(conformance.None)
		assert.Equal(t, `["STOPPED","LIMIT_EXCEEDED"]`, settledRendering(c, last).Get("[state,job.errorCode]").Raw)
		assert.Equal(t, orders+room, openAI.Orders())
		assert.Equal(t, "LIMIT_EXCEEDED", c.Post(generateImage, apptest.Vars{"backend": "openai", "input": apptest.Vars{"note": "fig"}}).Code())
		assert.Equal(t, "DONE", orderImage(c, "poster", "fig", false).Get("state").Str)
	})

	t.Run("a back end that is not set up says what it needs", func(t *testing.T) {
		reply := as(t).Post(generateImage, apptest.Vars{"backend": "stable-diffusion", "input": apptest.Vars{}})
		assert.Contains(t, reply.Get("errors.0.message").Str, "STABLE_DIFFUSION_URL")
		assert.Regexp(t, `stable-diffusion +set STABLE_DIFFUSION_URL`, g.MustRun("images", "backends"))
	})

	t.Run("prompts to paste, uploads, and a study of them", func(t *testing.T) {
		t.Setenv("MIDJOURNEY_PROXY_URL", "")
		testStudyOfUploads(t, g, as(t))
	})
}

func TestImagesSurviveAKilledServer(t *testing.T) {
	openAI, proxy := useStandIn(t, standin.OpenAI(t)), useStandIn(t, standin.MidjourneyProxy(t))
	openAI.Inject(conformance.Stall)
	proxy.Inject(conformance.Stall)
	g := apptest.NewGraph(t)
	doomed := startWinegraph(t, append([]string{"serve", "--listen", "127.0.0.1:0"}, g.Flags()...), `GraphQL +(http://\S+)/graphql`)
	c := apptest.Client{T: t, URL: doomed.url, Key: apptest.AdminKey}

	inFlight, queued, ticketed := orderImage(c, "openai", "cherry", false), orderImage(c, "openai", "plum", false), orderImage(c, "midjourney", "fig", false)
	waitUntil(t, func() bool {
		return openAI.Orders() == 1 && len(g.Cypher(`MATCH (r:Rendering) WHERE r.ticket IS NOT NULL RETURN r.id`, nil)) == 1
	})
	require.NoError(t, doomed.Process.Signal(os.Kill))
	_ = doomed.Wait()
	openAI.Inject(conformance.None)
	proxy.Inject(conformance.None)
	// This stands in for the seconds that a dead process's leases take to run out.
	g.Cypher(`MATCH (j:Job {state: 'RUNNING'}) SET j.leaseEnds = datetime()`, nil)

	g.Config.ImagesPerDay = 10
	c = g.Serve().Client
	assert.Equal(t, "OUTCOME_UNKNOWN", settledRendering(c, inFlight).Get("reason").Str)
	assert.Equal(t, "DONE", settledRendering(c, queued).Get("state").Str)
	assert.Equal(t, "DONE", settledRendering(c, ticketed).Get("state").Str)
	assert.Equal(t, 2, openAI.Orders())
	assert.Equal(t, 1, proxy.Orders())
}
