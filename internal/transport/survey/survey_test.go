package survey_test

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/jpeg"
	"image/png"
	"io"
	"log/slog"
	"net/http"
	"net/http/cookiejar"
	"net/http/httptest"
	"net/url"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/winegraph/winegraph/internal/images/study"
	"github.com/winegraph/winegraph/internal/testkit/browser"
	"github.com/winegraph/winegraph/internal/transport/survey"
	"github.com/winegraph/winegraph/kg/blob"
	"github.com/winegraph/winegraph/plugins/imagegen"
	"github.com/winegraph/winegraph/plugins/imagegen/provenance"
)

// newStudy has two briefs. Set 1 is black PNGs and set 2 white JPEGs of another size, each with
// its maker in its metadata.
func newStudy(t *testing.T) (folder string) {
	originals, err := blob.Open(t.Context(), t.TempDir())
	require.NoError(t, err)
	design := study.Design{Backends: [2]string{"maker-one", "maker-two"}, Aspect: imagegen.Portrait}
	var hashes [2]string
	for set, shade := range []color.Color{color.Black, color.White} {
		picture := image.NewRGBA(image.Rect(0, 0, 40+50*set, 60))
		draw.Draw(picture, picture.Rect, image.NewUniform(shade), image.Point{}, draw.Src)
		var file bytes.Buffer
		if set == 0 {
			require.NoError(t, png.Encode(&file, picture))
		} else {
			require.NoError(t, jpeg.Encode(&file, picture, nil))
		}
		marked, _, err := provenance.Disclose(file.Bytes(), provenance.Disclosure{System: design.Backends[set]})
		require.NoError(t, err)
		hashes[set], err = originals.Put(t.Context(), bytes.NewReader(marked))
		require.NoError(t, err)
	}
	design.Briefs = []study.Brief{{Text: "A glass of <b>Barolo</b> & cherries.", Images: hashes}, {Text: "A flute of Cava.", Images: hashes}}
	folder = t.TempDir()
	_, err = study.Create(t.Context(), folder, design, originals)
	require.NoError(t, err)
	return folder
}

func open(t *testing.T, folder string) *study.Study {
	opened, err := study.Open(t.Context(), folder)
	require.NoError(t, err)
	return opened
}

// serve puts the survey under a path, as a proxy might.
func serve(t *testing.T, folder string) (address string) {
	server := httptest.NewServer(http.StripPrefix("/wine", survey.Handler(open(t, folder), slog.New(slog.NewTextHandler(t.Output(), nil)))))
	t.Cleanup(server.Close)
	return server.URL + "/wine/"
}

func responses(t *testing.T, folder string) []study.Response {
	all, err := open(t, folder).Responses()
	require.NoError(t, err)
	return all
}

func TestABrowserCompletesTheSurvey(t *testing.T) {
	folder := newStudy(t)
	page := browser.Open(t)
	choose := func(name string, value any) { page.Click(fmt.Sprintf(`input[name=%s][value="%v"]`, name, value)) }
	// The participant likes the white images, whichever set comes first.
	rateSet := func() (white bool) {
		white = browser.Eval[bool](page, `(async () => {
			const canvas = new OffscreenCanvas(1, 1).getContext("2d");
			await document.images[0].decode();
			canvas.drawImage(document.images[0], 0, 0);
			return canvas.getImageData(0, 0, 1, 1).data[0] > 128;
		})()`)
		for image := 1; image <= 2; image++ {
			choose(fmt.Sprint("relevance", image), image)
			choose(fmt.Sprint("appeal", image), map[bool]int{true: 5, false: 1}[white])
		}
		page.Screenshot("survey-set")
		page.Follow("button")
		return white
	}

	page.Visit(serve(t, folder))
	page.Screenshot("survey-welcome")
	choose("consent", "yes")
	page.Follow("button")
	assert.Equal(t, "A glass of <b>Barolo</b> & cherries.", page.Text("blockquote"))
	whiteFirst := rateSet()

	// Another server on the same folder carries on where the participant left off.
	page.Visit(serve(t, folder))
	page.Follow(`a[href=second]`)
	assert.Equal(t, "The second set", page.Text("h1"))
	page.Emulate(375, "light")
	assert.True(t, browser.Eval[bool](page, `document.querySelector("[name=appeal1]").scrollIntoView({block: "end"}),
		document.images[0].getBoundingClientRect().top >= 0`), "the image is in view while it is rated")
	page.Emulate(1280, "light")
	assert.NotEqual(t, whiteFirst, rateSet())

	choose("style", 3)
	choose("preference", map[bool]int{true: 1, false: 5}[whiteFirst])
	choose("factor", "realism")
	choose("factor", "creativity")
	choose("experience", 4)
	page.Click("summary")
	page.Until(`document.querySelector("details[open] img").naturalWidth`)
	page.Screenshot("survey-questions")
	page.Follow("button")
	assert.Equal(t, "Thank you", page.Text("h1"))
	assert.Empty(t, page.Errors())

	var exported strings.Builder
	require.NoError(t, open(t, folder).WriteCSV(&exported, responses(t, folder)))
	assert.Regexp(t, `^participant,.*,set2_image02_appeal\np_\w+,20\S+Z,20\S+Z,[12],3,2,4,,0,1,0,0,0,1,1,1,2,1,1,5,2,5\n$`, exported.String())
}

type participant struct {
	t       *testing.T
	address string
	client  *http.Client
}

func newParticipant(t *testing.T, address string) participant {
	jar, err := cookiejar.New(nil)
	require.NoError(t, err)
	return participant{t, address, &http.Client{Jar: jar}}
}

// send posts a form, or gets the page if there is none, and returns all of the reply but its date.
func (p participant) send(page, form string) (head, body string) {
	method := map[bool]string{true: http.MethodGet, false: http.MethodPost}[form == ""]
	request, err := http.NewRequest(method, p.address+page, strings.NewReader(form))
	require.NoError(p.t, err)
	request.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	reply, err := p.client.Do(request)
	require.NoError(p.t, err)
	defer reply.Body.Close()
	content, err := io.ReadAll(reply.Body)
	require.NoError(p.t, err)
	reply.Header.Del("Date")
	return fmt.Sprint(reply.StatusCode, " ", reply.Request.URL.Path, " ", reply.Header), string(content)
}

const (
	ratings = "relevance1=1&appeal1=2&relevance2=3&appeal2=4"
	opinion = "style=1&preference=5&experience=1"
)

func TestTheOrderIsRandomAndOnlyPixelsDiffer(t *testing.T) {
	folder := newStudy(t)
	address := serve(t, folder)
	transcripts, firstImages := map[string]bool{}, map[string]bool{}
	for range 40 {
		visitor, transcript := newParticipant(t, address), ""
		for _, step := range [][2]string{{"welcome", "consent=yes"}, {"first", ratings}, {"second", ratings}} {
			head, body := visitor.send(step[0], step[1])
			transcript += head + body
		}
		head, picture := visitor.send("first/1", "")
		transcripts[transcript+head], firstImages[picture] = true, true
		visitor.send("questions", opinion)

		assert.NotContains(t, transcript+picture, "maker")
		facts, err := provenance.Inspect([]byte(picture))
		require.NoError(t, err)
		assert.Equal(t, provenance.Facts{MediaType: "image/jpeg", Width: 768, Height: 1152}, facts)
	}
	assert.Len(t, transcripts, 1)
	assert.Len(t, firstImages, 2)
	for _, response := range responses(t, folder) {
		assert.Equal(t, map[int]int{0: 2, 1: -2}[response.FirstSet], response.Opinion.Preference, "strongly the set met second")
	}
}

func TestPeopleAndStudiesShareABrowser(t *testing.T) {
	one, other := newStudy(t), newStudy(t)
	visitor, elsewhere := newParticipant(t, serve(t, one)), serve(t, other)
	visitor.send("welcome", "consent=yes")
	visitor.send("first", ratings)
	participant{t, elsewhere, visitor.client}.send("welcome", "consent=yes")

	_, welcome := visitor.send("", "")
	assert.Contains(t, welcome, `<a href="second">go on`)
	head, _ := visitor.send("welcome", "consent=yes")
	assert.Contains(t, head, "/wine/first")
	assert.Len(t, responses(t, one), 2)
	assert.Len(t, responses(t, other), 1)
}

func TestPagesComeInOrderAndBadAnswersAreSentBack(t *testing.T) {
	folder := newStudy(t)
	visitor, begin := newParticipant(t, serve(t, folder)), "consent=yes&token="+study.NewToken()
	for _, step := range []struct{ page, form, head, body string }{
		{"questions", opinion, "200 /wine/welcome", ""},
		{"first/1", "", "404", ""},
		{"welcome", "other=1", "422", "tick the box"},
		{"welcome", begin, "200 /wine/first", ""},
		{"welcome", begin, "200 /wine/first", ""},
		{"second", ratings, "200 /wine/first", ""},
		{"first/3", "", "404", ""},
		{"first", "relevance1=4&appeal1=9", "422", `name="relevance1" value="4" required checked`},
		{"first", ratings + "&pad=" + strings.Repeat("x", 20_000), "400", "too large"},
		{"first", ratings, "200 /wine/second", ""},
		{"second", ratings, "200 /wine/questions", ""},
		{"questions", "style=1&experience=1", "422", "preference"},
		{"questions", opinion + "&age=" + url.QueryEscape("=1+1"), "422", ""},
		{"questions", opinion, "200 /wine/thanks", ""},
		{"first", strings.ReplaceAll(ratings, "=1", "=5"), "200 /wine/thanks", ""},
	} {
		head, body := visitor.send(step.page, step.form)
		assert.True(t, strings.HasPrefix(head, step.head), "%s %.40s: %s", step.page, step.form, head)
		assert.Contains(t, body, step.body)
	}
	all := responses(t, folder)
	require.Len(t, all, 1)
	assert.Equal(t, []study.Rating{{Relevance: 1, Appeal: 2}, {Relevance: 3, Appeal: 4}}, all[0].Ratings[all[0].FirstSet])
}
