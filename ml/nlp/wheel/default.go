package wheel

import (
	"embed"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"github.com/winegraph/winegraph/ml/nlp/text"
)

// The notation of these files is described in words/README.md.
var (
	//go:embed words/wheel/*.txt
	wheelFiles embed.FS
	//go:embed words/ignored.txt
	ignoredList string
	//go:embed words/foods.txt
	foodList string
)

// Default builds winegraph's own wheel. That takes some milliseconds, so keep the result.
func Default() *Wheel {
	w, err := buildDefault()
	if err != nil {
		panic(fmt.Sprintf("the embedded wheel is broken: %v", err))
	}
	return w
}

func buildDefault() (*Wheel, error) {
	paths, err := fs.Glob(wheelFiles, "words/wheel/*.txt")
	if err != nil {
		return nil, err
	}
	d := newDraft()
	sectionKinds := map[*entry][]string{}
	for _, path := range paths {
		content, err := wheelFiles.ReadFile(path)
		if err != nil {
			return nil, err
		}
		if err := d.addSections(string(content), sectionKinds); err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
	}
	for _, line := range contentLines(ignoredList) {
		d.ignored = append(d.ignored, text.Phrases(line)...)
	}
	d.deriveKinds()
	d.settleKinds(sectionKinds)
	return d.build()
}

// addSections reads "[category / subcategory] sense < kinds", and the descriptors below each.
func (d *draft) addSections(content string, sectionKinds map[*entry][]string) error {
	var (
		place shelf
		sense string
		kinds []string
	)
	for _, line := range contentLines(content) {
		if heading, isHeading := strings.CutPrefix(line, "["); isHeading {
			ring, rest := cut(heading, "]")
			place.category, place.subcategory = cut(ring, " / ")
			sense, rest = cut(rest, "<")
			kinds = splitList(rest)
			continue
		}
		line, gloss := cut(line, "=")
		line, terms := cut(line, ":")
		name, parents := cut(line, "<")
		e := d.entry(name)
		if e.terms != nil {
			return fmt.Errorf("%q is there twice", name)
		}
		e.sense, e.gloss, e.shelves = sense, gloss, []shelf{place}
		e.terms, e.kindOf = append([]string{e.name}, text.Phrases(terms)...), splitList(parents)
		sectionKinds[e] = kinds
	}
	return nil
}

// settleKinds drops each derived kind that a "!kind" denies, and adds the section's kinds to the
// descriptors that do not already reach them.
func (d *draft) settleKinds(sectionKinds map[*entry][]string) {
	for _, e := range d.entries {
		listed := slices.Clone(e.kindOf)
		e.kindOf = slices.DeleteFunc(append(e.kindOf, sectionKinds[e]...), func(kind string) bool {
			return kind[0] == '!' || kind == e.name || slices.Contains(listed, "!"+kind)
		})
	}
	for _, e := range d.entries {
		direct := slices.Clone(e.kindOf)
		e.kindOf = slices.DeleteFunc(e.kindOf, func(kind string) bool { return d.reaches(direct, kind, maxKindDepth) })
	}
}

// reaches reports whether one of the named descriptors is a kind of target.
func (d *draft) reaches(names []string, target string, steps int) bool {
	return steps > 0 && slices.ContainsFunc(names, func(name string) bool {
		parents := d.kindsOf(name)
		return slices.Contains(parents, target) || d.reaches(parents, target, steps-1)
	})
}

func contentLines(content string) []string {
	return slices.DeleteFunc(strings.Split(content, "\n"), func(line string) bool { return line == "" || line[0] == '#' })
}

func cut(s, separator string) (before, after string) {
	before, after, _ = strings.Cut(s, separator)
	return strings.TrimSpace(before), strings.TrimSpace(after)
}
