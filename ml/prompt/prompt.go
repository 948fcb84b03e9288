// Package prompt writes image prompts for wines: from their distinctive descriptors, or by the
// published method of counting the words of top reviews. It needs no key and no network.
package prompt

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/plugins/imagegen"
)

// MaxDirectionRunes bounds Options.Direction.
const MaxDirectionRunes = 500

// Prompt is one brief, which In puts into any dialect.
type Prompt struct {
	// Text is the prompt in plain sentences; Phrases say the same for models that want a list.
	Text    string   `json:"text"`
	Phrases []string `json:"phrases"`
	// Avoid is what the image must not show.
	Avoid   []string         `json:"avoid,omitempty"`
	Aspect  imagegen.Aspect  `json:"aspect"`
	Subject imagegen.Subject `json:"subject"`
	// Evokes names the descriptors, or the published method's terms, that the prompt pictures.
	Evokes []string `json:"evokes"`
}

// Source is a wine, or what a set of wines has in common. Any field may be empty.
type Source struct {
	// Title is for posters. It stays out of the text, where it would invite an invented label or estate.
	Title string
	// Note is a text that may name the grape.
	Note      string
	Varieties []string
	Place     string
	Style     kg.Style
	// Descriptors come most distinctive first. Nothing Negated is pictured.
	Descriptors, Negated []string
}

// Audience is whom an image is for.
type Audience string

// In the published study, novices rewarded creative and emotive images, and experts faulted technical lapses.
const (
	Novice Audience = "NOVICE"
	Expert Audience = "EXPERT"
)

// Purpose is what an image is for.
type Purpose string

// The purposes.
const (
	Advertisement Purpose = "ADVERTISEMENT"
	Label         Purpose = "LABEL"
)

// Options shape a prompt. The zero value is an upright advertisement for novices.
type Options struct {
	Audience Audience
	Purpose  Purpose
	Aspect   imagegen.Aspect
	// Direction is the user's own wish, such as "on a picnic blanket". It replaces the setting.
	Direction string
	// Seed chooses among the settings.
	Seed uint32
}

// treatment is the art direction for one purpose and audience.
type treatment struct {
	medium, arranged, finish string
	settings                 []string
}

var treatments = map[Purpose]map[Audience]treatment{
	Advertisement: {
		Novice: {"an imaginative wine advertisement", "swirling around it", "inviting and emotive, photorealistic, richly coloured", []string{
			"on a table set for friends at golden hour", "against a painted backdrop in the wine's own colours",
			"on a garden terrace strung with lights", "floating in a dreamlike haze of colour",
		}},
		Expert: {"a studio still life for a wine advertisement", "arranged at its foot", "true colour, flawless glassware, restrained, photorealistic", []string{
			"on a plain dark backdrop, lit from one side", "on a white tasting cloth in north light",
			"on a low plinth against a neutral wall", "backlit on a matte grey sweep",
		}},
	},
	Label: {
		Novice: {"a flat illustration for a wine label", "growing out of it", "playful gouache, bold shapes, blank space for the name", []string{
			"in a folk art pattern", "in a mid-century print style", "as a paper collage",
		}},
		Expert: {"a flat illustration for a wine label", "framing it", "fine botanical engraving, sparing colour, blank space for the name", []string{
			"on cream laid paper", "inside a thin oval border", "as a naturalist's plate",
		}},
	},
}

// Appellation rules forbid showing an estate that does not exist, and models cannot spell a real one.
var avoided = []string{"castle", "chateau", "buildings", "text", "logo", "people"}

// Compose pictures a source's descriptors. It fails with kg.Invalid or kg.LimitExceeded.
func Compose(source Source, options Options) (Prompt, error) {
	aspect, err := checkAspect(options.Aspect)
	if err != nil {
		return Prompt{}, err
	}
	art, known := treatments[cmp.Or(options.Purpose, Advertisement)][cmp.Or(options.Audience, Novice)]
	if !known {
		return Prompt{}, kg.Errorf(kg.Invalid, "the purpose is advertisement or label, and the audience novice or expert")
	}
	if utf8.RuneCountInString(options.Direction) > MaxDirectionRunes {
		return Prompt{}, kg.Errorf(kg.LimitExceeded, "the direction is longer than %d characters", MaxDirectionRunes)
	}

	chosen := choose(source.Descriptors, source.Negated)
	served := lookOf(source, chosen.redness)
	glass := describeGlass(source, served)
	setting := cmp.Or(strings.TrimRight(plain(options.Direction), ".,"), art.settings[options.Seed%uint32(len(art.settings))])

	sentences := []string{fmt.Sprintf("Create %s: %s, %s.", art.medium, glass, setting)}
	if len(chosen.things) > 0 {
		sentences = append(sentences, fmt.Sprintf("Show its flavours %s: %s.", art.arranged, listed(chosen.things)))
	}
	if len(chosen.moods) > 0 {
		sentences = append(sentences, fmt.Sprintf("Suggest its character with %s.", listed(chosen.moods)))
	}
	sentences = append(sentences, "Style: "+art.finish+".", "Show no château or other building, no lettering, no logo and no people.")

	return Prompt{
		Text:    strings.Join(sentences, " "),
		Phrases: slices.Concat([]string{art.medium, glass}, chosen.things, []string{setting}, chosen.moods, []string{art.finish}),
		Avoid:   avoided,
		Aspect:  aspect,
		Subject: subjectOf(source, served, chosen),
		Evokes:  chosen.descriptors(),
	}, nil
}

func checkAspect(aspect imagegen.Aspect) (imagegen.Aspect, error) {
	aspect = cmp.Or(aspect, imagegen.Portrait)
	if ratios[aspect] == "" {
		return "", kg.Errorf(kg.Invalid, "the aspect is portrait, square or landscape")
	}
	return aspect, nil
}

var (
	namesABuilding = regexp.MustCompile(`\b(chateau|castel|castl|castillo|schloss)`)
	namesNoGrape   = regexp.MustCompile(`\b(blend|red|white|rose|rosato|rosado|sparkling|other)\b`)
)

func describeGlass(source Source, served look) string {
	const longestName = 60
	words := fmt.Sprintf("%s of %s %s", glassWords[served.glass], served.colour.name, served.noun)
	if served.noun == "red wine" && strings.HasSuffix(served.colour.name, " red") {
		words = fmt.Sprintf("%s of %s wine", glassWords[served.glass], served.colour.name)
	}
	var origin []string
	if len(source.Varieties) == 1 && source.Varieties[0] != source.Place && !namesNoGrape.MatchString(kg.Fold(source.Varieties[0])) {
		origin = append(origin, fmt.Sprintf("%.*s", longestName, plain(source.Varieties[0])))
	}
	if place := plain(source.Place); place != "" && !namesABuilding.MatchString(kg.Fold(place)) {
		origin = append(origin, fmt.Sprintf("from %.*s", longestName, place))
	}
	if named := strings.TrimSpace(strings.Join(origin, " ")); named != "" {
		words += ", " + named
	}
	return words
}

func subjectOf(source Source, served look, chosen selection) imagegen.Subject {
	// Review sites end a title with its place in brackets, which the caption gives.
	title := source.Title
	if start := strings.LastIndex(title, " ("); start > 0 && strings.HasSuffix(title, ")") && source.Place != "" {
		title = title[:start]
	}
	caption := slices.Compact(slices.DeleteFunc(append(slices.Clone(source.Varieties[:min(2, len(source.Varieties))]), source.Place),
		func(part string) bool {
			return part == "" || kg.Fold(part) == kg.Fold(title) || strings.HasSuffix(part, "Blend")
		}))
	return imagegen.Subject{
		Title: strings.ToValidUTF8(title, ""), Caption: strings.ToValidUTF8(strings.Join(caption, " · "), ""),
		Colour: served.colour.hex, Glass: served.glass, Sparkling: source.Style == kg.Sparkling,
		Flavours: chosen.flavours, Qualities: chosen.qualities,
	}
}

func listed(items []string) string {
	if len(items) == 1 {
		return items[0]
	}
	return strings.Join(items[:len(items)-1], ", ") + " and " + items[len(items)-1]
}
