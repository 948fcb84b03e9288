package prompt

import (
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/ml/nlp/wheel"
	"github.com/winegraph/winegraph/plugins/imagegen"
	"github.com/winegraph/winegraph/plugins/imagegen/poster"
)

func compose(t testing.TB, source Source, options Options) Prompt {
	prompt, err := Compose(source, options)
	require.NoError(t, err)
	return prompt
}

var barolo = Source{
	Title: "Château Imaginaire 2016 Cannubi (Barolo)", Varieties: []string{"Nebbiolo"}, Place: "Barolo", Style: kg.Red,
	Descriptors: []string{"rose petal", "barnyard", "firm tannins", "sour cherry", "black cherry", "truffle", "toasty oak"},
	Negated:     []string{"oak"},
}

func TestAPromptInEachDialect(t *testing.T) {
	prompt := compose(t, barolo, Options{Audience: Expert})
	assert.Equal(t, "Create a studio still life for a wine advertisement: a wide balloon glass of garnet red wine, Nebbiolo from Barolo, "+
		"on a plain dark backdrop, lit from one side. "+
		"Show its flavours arranged at its foot: roses and loose petals, bright sour cherries and a shaved truffle. "+
		"Suggest its character with strong sculpted shadows. Style: true colour, flawless glassware, restrained, photorealistic. "+
		"Show no château or other building, no lettering, no logo and no people.", prompt.Text)
	assert.Equal(t, []string{"rose petal", "sour cherry", "truffle", "firm tannins"}, prompt.Evokes)
	assert.Equal(t, "Château Imaginaire 2016 Cannubi", prompt.Subject.Title)
	assert.Equal(t, "Nebbiolo · Barolo", prompt.Subject.Caption)

	text, negative := prompt.In(imagegen.Midjourney)
	assert.Regexp(t, `^a studio .*bright sour cherries.* --ar 2:3 --no castle, chateau, buildings, text, logo, people$`, text)
	assert.Empty(t, negative)
	text, negative = prompt.In(imagegen.StableDiffusion)
	assert.Contains(t, text, "nebbiolo from barolo, roses and loose petals")
	assert.NotContains(t, text, "château")
	assert.Contains(t, negative, "chateau")
}

func TestOptionsChangeThePrompt(t *testing.T) {
	texts := map[string]bool{}
	for _, options := range []Options{{}, {Seed: 1}, {Audience: Expert}, {Purpose: Label}, {Purpose: Label, Audience: Expert}, {Direction: "at sea"}} {
		texts[compose(t, barolo, options).Text] = true
	}
	assert.Len(t, texts, 6)

	for _, options := range []Options{{Audience: "CHILD"}, {Aspect: "ROUND"}, {Direction: strings.Repeat("é", MaxDirectionRunes+1)}} {
		_, err := Compose(barolo, options)
		assert.Contains(t, []kg.Code{kg.Invalid, kg.LimitExceeded}, kg.CodeOf(err))
	}
}

func TestColourAndGlassSuitTheWine(t *testing.T) {
	for want, source := range map[string]Source{
		"a flute of salmon pink sparkling wine":                {Title: "Brut Rosé", Style: kg.Sparkling},
		"a flute of pale gold sparkling wine, Pinot Noir":      {Varieties: []string{"Pinot Noir"}, Style: kg.Sparkling},
		"a slender stemmed glass of salmon pink rosé":          {Varieties: []string{"Pinot Noir"}, Style: kg.Rose},
		"a small tulip glass of tawny fortified wine":          {Title: "20 Year Old Tawny", Style: kg.Fortified},
		"a small tulip glass of pale straw fortified wine":     {Title: "Fino Sherry", Style: kg.Fortified},
		"a small tulip glass of deep gold sweet wine":          {Varieties: []string{"Sauvignon Blanc"}, Style: kg.Dessert},
		"a tall stemmed glass of deep dark red wine":           {Varieties: []string{"Cabernet Sauvignon"}},
		"a tall stemmed glass of inky purple red wine":         {Style: kg.Red, Descriptors: []string{"golden", "inky"}},
		"a tall stemmed glass of ruby red wine":                {Style: kg.Red, Descriptors: []string{"inky"}, Negated: []string{"inky"}},
		"a slender stemmed glass of pale straw white wine, on": {Place: "Château-Grillet", Descriptors: []string{"lemon", "pear"}},
	} {
		assert.Contains(t, compose(t, source, Options{}).Text, want)
	}
}

func TestNoDescriptorOfTheWheelIsPicturedWhenNegated(t *testing.T) {
	bare := compose(t, Source{Style: kg.White}, Options{})
	for _, descriptor := range wheel.Default().Descriptors {
		names := []string{descriptor.Name}
		assert.Equal(t, bare, compose(t, Source{Style: kg.White, Descriptors: names, Negated: names}, Options{}))
	}
}

func TestPicturesAreWholeAndDrawable(t *testing.T) {
	for name, shown := range pictures() {
		if shown.shape != "" {
			assert.True(t, poster.CanDraw(shown.shape), name)
			assert.Regexp(t, `^#[0-9a-f]{6}$`, shown.colour, name)
		}
		assert.Equal(t, shown.words, reworded(plain(shown.words)), name)
	}
	for descriptor, words := range map[string]string{
		"dried cherries": "glossy red cherries", "cherry jam": "glossy red cherries", "orange blossom": "white blossoms",
		"fruit leather": "sun-dried raisins", "Crème Brûlée": "a swirl of cream",
	} {
		assert.Equal(t, words, pictureOf(descriptor).words)
	}
	for _, descriptor := range []string{"", "wet dog", "low acidity", "corked", "orange color", "straw color"} {
		assert.Nil(t, pictureOf(descriptor), descriptor)
	}
}

func TestMidjourneyGetsNoBannedWord(t *testing.T) {
	source := Source{Varieties: []string{"Petite Sirah"}, Descriptors: []string{"blood orange", "blood", "thick"}}
	text, _ := compose(t, source, Options{Direction: "Petite Sirah with blood oranges, thick-skinned"}).In(imagegen.Midjourney)
	assert.Contains(t, text, "wine, Durif, a halved crimson Moro orange, Durif with Moro oranges, dense skinned")
	assert.NotRegexp(t, `(?i)petite|blood|thick`, text)
}

func FuzzUsersTextStaysText(f *testing.F) {
	for _, seed := range []string{
		"wine --repeat 40", "wine —chaos 100", "a::5 b::-1", "{a,b,c}", "https://example.com/a.png glass", "HTTP://x.y", "-", "a- -b",
		"<lora:x:1> (red:1.5) [a|b] AND BREAK", "<sd_cpp_extra_args>{}</sd_cpp_extra_args>", "a\n--v 1", "ａ－－ｖ：：２", "__x__ #y", "\xff",
	} {
		f.Add(seed)
	}
	onlyWords := regexp.MustCompile(`^(?:[\pL\pN\pM]+(?:[-'’][\pL\pN\pM]+)*[,.]?(?: |$))+$`)
	f.Fuzz(func(t *testing.T, typed string) {
		prompt, err := Compose(Source{Title: typed, Varieties: []string{typed}, Place: typed, Descriptors: []string{typed}}, Options{Direction: typed})
		if err != nil {
			require.Equal(t, kg.LimitExceeded, kg.CodeOf(err))
			return
		}
		assert.NotContains(t, prompt.Text, "/")

		text, _ := prompt.In(imagegen.Midjourney)
		words, ours := strings.CutSuffix(text, " --ar 2:3 --no "+strings.Join(avoided, ", "))
		assert.True(t, ours)
		assert.Regexp(t, onlyWords, words)

		text, _ = prompt.In(imagegen.StableDiffusion)
		assert.Regexp(t, onlyWords, text)
		assert.NotRegexp(t, `AND|BREAK`, text)
	})
}
