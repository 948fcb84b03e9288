package e2e_test

import (
	"bytes"
	"errors"
	"image"
	"image/png"
	"io"
	"mime/multipart"
	"net/http"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"github.com/winegraph/winegraph/internal/testkit/apptest"
	"github.com/winegraph/winegraph/internal/testkit/browser"
)

func uploadImage(t *testing.T, c apptest.Client, prompt string, file []byte) (answer string) {
	var body bytes.Buffer
	form := multipart.NewWriter(&body)
	require.NoError(t, form.WriteField("operations", `{"variables": {"file": null}, "query":
		"mutation($file: Upload!) { uploadImage(prompt: \"`+prompt+`\", file: $file, tool: \"Firefly\") { backend disclosure width } }"}`))
	require.NoError(t, form.WriteField("map", `{"0": ["variables.file"]}`))
	part, err := form.CreateFormFile("0", "image.png")
	require.NoError(t, err)
	_, err = part.Write(file)
	require.NoError(t, errors.Join(err, form.Close()))

	request, err := http.NewRequestWithContext(t.Context(), http.MethodPost, c.URL+"/graphql", &body)
	require.NoError(t, err)
	request.Header.Set("Content-Type", form.FormDataContentType())
	request.Header.Set("Authorization", "Bearer "+c.Key)
	reply, err := http.DefaultClient.Do(request)
	require.NoError(t, err)
	defer reply.Body.Close()
	read, err := io.ReadAll(reply.Body)
	require.NoError(t, err)
	return string(read)
}

func testStudyOfUploads(t *testing.T, g *apptest.Graph, c apptest.Client) {
	folder := filepath.Join(t.TempDir(), "study")
	command := []string{"study", "--study", folder, "--backends", "poster,midjourney", "--count", "1", "--audience", "expert", "--listen", "127.0.0.1:0"}
	waiting := g.Run("", append(command, "--json")...)
	require.Contains(t, waiting.Stderr, "1 of 1 prompts lack an image")
	assert.Contains(t, gjson.Get(waiting.Stdout, "text").Str, "--ar 2:3")
	prompt := gjson.Get(waiting.Stdout, "id").Str

	assert.Contains(t, g.Run("", "images", "upload", prompt, apptest.File(t, "image.png", "<svg/>")).Stderr, "not a PNG, JPEG or WebP")
	var file bytes.Buffer
	require.NoError(t, png.Encode(&file, image.NewGray(image.Rect(0, 0, 20, 30))))
	assert.Contains(t, g.MustRun("images", "upload", prompt, apptest.File(t, "image.png", file.String())), "AI-generated with Midjourney")
	linked := c.Query(`query($id: ID!) { node(id: $id) { ... on Prompt { images { backend uploaded } renderings { state } } } }`, apptest.Vars{"id": prompt})
	assert.JSONEq(t, `{"images": [{"backend": "midjourney", "uploaded": true}, {"backend": "poster", "uploaded": false}],
		"renderings": [{"state": "DONE"}, {"state": "DONE"}]}`, linked.Get("node").Raw)

	assert.Equal(t, "UNAUTHENTICATED", gjson.Get(uploadImage(t, c.WithKey(""), prompt, file.Bytes()), "errors.0.extensions.code").Str)
	assert.JSONEq(t, `{"data": {"uploadImage": {"backend": "upload", "disclosure": "AI-generated with Firefly", "width": 20}}}`,
		uploadImage(t, c, prompt, file.Bytes()))

	page := browser.Open(t)
	page.Visit(startWinegraph(t, append(command, g.Flags()...), `Survey +(http://\S+)`).url)
	for _, answers := range []string{"consent=yes", "relevance1=2 appeal1=3", "relevance1=2 appeal1=3", "style=1 preference=3 experience=5"} {
		for answer := range strings.FieldsSeq(answers) {
			name, value, _ := strings.Cut(answer, "=")
			page.Click(`input[name=` + name + `][value="` + value + `"]`)
		}
		page.Follow("button")
	}
	assert.Regexp(t, `,1,0,5,,0,0,0,0,0,0,2,3,2,3\n$`, g.MustRun("study", "export", "--study", folder))
	assert.Regexp(t, `midjourney +2.00 +3.00`, g.MustRun("study", "results", "--study", folder))
}
