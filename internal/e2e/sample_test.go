package e2e_test

import (
	"bytes"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/winegraph/winegraph/internal/cli"
	"github.com/winegraph/winegraph/internal/testkit/apptest"
)

func TestAFirstWriteStartsTheUsersOwnGraph(t *testing.T) {
	const file = "title,description,points\nFirst Estate 2020 Red,Plum and clove with a long finish.,91\n"
	for name, write := range map[string]func(*testing.T, *apptest.Server, string){
		"addReview": func(t *testing.T, s *apptest.Server, key string) {
			id := s.WithKey(key).Query(`mutation { addReview(input: {wine: {title: "First Estate 2020 Red"}, text: "Plum.", points: 91}) { review { id } } }`, nil).
				Get("addReview.review.id").Str
			assert.Equal(t, []string{id}, apptest.Strings(s.Query(`{ reviews { nodes { id } } }`, nil), "reviews.nodes.#.id"), "at once")
		},
		"an offer": func(t *testing.T, s *apptest.Server, key string) {
			s.WithKey(key).Query(`mutation { upsertOffers(seller: "Stall", input: [{sku: "1", price: 9, wine: {title: "First Estate 2020 Red"}}]) { offers { id } } }`, nil)
			s.WithKey(key).Query(`mutation { addReview(input: {wine: {title: "First Estate 2020 Red"}, points: 91}) { added } }`, nil)
			assert.JSONEq(t, `[{"price":9}]`, s.Query(`{ wines { nodes { price } } }`, nil).Get("wines.nodes").Raw)
		},
		"an upload": func(t *testing.T, s *apptest.Server, key string) {
			assert.Equal(t, "SUCCEEDED", importJobOnceEnded(t, s, uploadFile(t, s, key, file, nil)).Get("state").Str)
		},
		"the import command": func(t *testing.T, s *apptest.Server, _ string) {
			runManaged(t, s, "import", apptest.File(t, "first.csv", file))
		},
	} {
		t.Run(name, func(t *testing.T) {
			s := apptest.NewDataFolder(t).Serve()
			s.T = t
			require.Greater(t, s.Query(`{ reviews { totalCount } }`, nil).Get("reviews.totalCount").Int(), int64(200))
			key := strings.TrimSpace(runManaged(t, s, "keys", "create", "shop", "--scopes", "write"))
			s.Query(`mutation { generateImage(input: {note: "Lime."}, backend: "poster") { state } }`, nil)

			write(t, s, key)
			require.EventuallyWithT(t, func(c *assert.CollectT) {
				data := s.WithKey(key).Post(`{ wines { nodes { title points } } }`, nil)
				assert.JSONEq(c, `[{"title": "First Estate 2020 Red", "points": 91}]`, data.Get("data.wines.nodes").Raw)
			}, time.Minute, 50*time.Millisecond)
			url := s.Query(`{ images { nodes { url } } }`, nil).Get("images.nodes.0.url").Str
			assert.Contains(t, sendRaw(t, s.Client, "GET", url, "").Body, "\x89PNG")
		})
	}
}

func runManaged(t *testing.T, s *apptest.Server, args ...string) string {
	var stdout, stderr bytes.Buffer
	status := cli.Run(t.Context(), append(args, "--data", s.Config.Data), strings.NewReader(""), &stdout, &stderr)
	require.Zero(t, status, stderr.String())
	return stdout.String()
}
