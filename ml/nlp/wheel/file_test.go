package wheel_test

import (
	"bytes"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/ml/nlp/wheel"
)

const smallWheel = `CATEGORY_NAME	SUBCATEGORY_NAME	SPECIFIC_NAME	NORMALIZED_NAME
FRUITY	ORCHARD	APPLE	APPLE
FRUITY	ORCHARD	PIPPIN	GREEN APPLE
FRUITY	TROPICAL	PINEAPPLE	PINEAPPLE
WOODY	WOOD	OAKY	OAK
SPICY	SPICE	PEPPERY OAK	PEPPERY OAK
WOODY	WOOD	CHÊNE	OAK
SPICY	SPICE	OAKY	OAK
`

func read(t testing.TB, content string) *wheel.Wheel {
	t.Helper()
	w, err := wheel.Read(strings.NewReader(content))
	require.NoError(t, err)
	return w
}

func requireRoundTrip(t testing.TB, w *wheel.Wheel) {
	t.Helper()
	var written bytes.Buffer
	require.NoError(t, w.Write(&written))
	again := read(t, written.String())
	require.Equal(t, w.Descriptors, again.Descriptors)
	require.Equal(t, w.Subcategories, again.Subcategories)
	require.Equal(t, w.Categories, again.Categories)
	require.Equal(t, w.Version(), again.Version())
}

func TestReadDerivesKinds(t *testing.T) {
	w := read(t, smallWheel)
	assert.True(t, isKind(t, w, "pippin", "apple"))
	assert.True(t, isKind(t, w, "peppery oak", "oak"))
	assert.False(t, isKind(t, w, "pineapple", "apple"))
	oak, _ := w.Lookup("chene")
	assert.Len(t, w.Descriptors[oak].Subcategories, 2)
}

func TestReadTakesFilesAsSaved(t *testing.T) {
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(smallWheel)
	require.NoError(t, err)
	_, headless, _ := strings.Cut(smallWheel, "\n")
	for name, content := range map[string]string{
		"commas and a byte order mark": "\ufeff" + strings.ReplaceAll(smallWheel, "\t", ", "),
		"semicolons and empty rows":    strings.NewReplacer("\t", ";", "\n", ";\r\n;;;\r\n").Replace(smallWheel),
		"a title":                      "My wheel\n\n" + smallWheel,
		"UTF-16":                       utf16,
		"no header":                    headless,
	} {
		assert.Equal(t, read(t, smallWheel).Version(), read(t, content).Version(), name)
	}
}

func TestReadNamesTheFault(t *testing.T) {
	const header = "category,subcategory,term,descriptor,sense,gloss,kind of\n"
	for content, want := range map[string]string{
		"":                                    "this is no wheel",
		"title,points\nA,90\n":                "this is no wheel",
		header:                                "no terms",
		header + "a,b,c,d\na,b,c\n":           "line 3 of the wheel: it has no NORMALIZED_NAME",
		header + "a,b,caf\xe9,d\n":            "not UTF-8",
		header + "a,b,c,d,hearing\n":          `the sense "hearing"`,
		header + "a,b,c,d,,,e\n":              "not in the wheel",
		header + "a,b,c,d,,,e\na,b,e,e,,,d\n": "circle",
	} {
		_, err := wheel.Read(strings.NewReader(content))
		require.ErrorContains(t, err, want)
		assert.Equal(t, kg.Invalid, kg.CodeOf(err))
	}
}

func TestDefaultReadsBackAsWritten(t *testing.T) {
	requireRoundTrip(t, builtIn())
	assert.NotEqual(t, builtIn().Version(), read(t, smallWheel).Version())
}

func FuzzRead(f *testing.F) {
	f.Add(smallWheel)
	f.Add("category;subcategory;term;descriptor;sense;gloss;kind of\na;b;c;d;taste;\"x;y\";\na;b;e;e;;;d\n;;f;(ignore)")
	f.Fuzz(func(t *testing.T, content string) {
		if w, err := wheel.Read(strings.NewReader(content)); err == nil {
			requireRoundTrip(t, w)
			w.Match(content)
		}
	})
}
