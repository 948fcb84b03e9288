package page

import (
	"bytes"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"regexp"
	"strings"
	"sync"

	"github.com/PuerkitoBio/goquery"
	"github.com/andybalholm/cascadia"
	"go.yaml.in/yaml/v3"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/ingest/cell"
)

// Profile says where one kind of page of one site shows its reviews.
type Profile struct {
	Name string `yaml:"name"`
	// Checked says what the profile was checked against.
	Checked string `yaml:"checked"`
	// Match recognises the page; the default is Wine, or else Follow.
	Match *selector `yaml:"match"`
	// Wine selects the part of the page for each wine; the default is the whole page.
	Wine   *selector       `yaml:"wine"`
	Fields map[string]rule `yaml:"fields"`
	// Review selects, within a wine, each of several reviews. A wine with none is its own review.
	Review       *selector       `yaml:"review"`
	ReviewFields map[string]rule `yaml:"reviewFields"`
	// Follow selects links to pages of single wines, and Next the link to the rest of a list.
	Follow *selector `yaml:"follow"`
	Next   *selector `yaml:"next"`
	// PageParameter numbers the pages of a list that has no such link, as "page" does in ?page=2.
	PageParameter string `yaml:"pageParameter"`

	digest string
}

// rule finds one value. A bare selector in YAML is short for a rule with only Select.
type rule struct {
	// Select is within the wine or review; the default is that element itself.
	Select *selector `yaml:"select"`
	// Attribute is read in place of the text, and Without selects parts of the text to leave out.
	Attribute string    `yaml:"attribute"`
	Without   *selector `yaml:"without"`
	// Join puts all matches together, where otherwise only the first counts.
	Join string `yaml:"join"`
	// Pattern keeps only its first group.
	Pattern *regexp.Regexp `yaml:"pattern"`
	// DateOrder is how the site writes dates, which one page seldom shows.
	DateOrder cell.DateOrder `yaml:"dateOrder"`
	// Value is a constant. With Select, it counts only if that matches.
	Value string `yaml:"value"`
}

// UnmarshalYAML has the older signature, under which the decoder still refuses unknown keys.
func (r *rule) UnmarshalYAML(unmarshal func(any) error) error {
	var css string
	if unmarshal(&css) == nil {
		return unmarshal(&r.Select)
	}
	type fields rule
	if err := unmarshal((*fields)(r)); err != nil {
		return err
	}
	if !r.DateOrder.Valid() {
		return errors.New("dateOrder is mdy or dmy")
	}
	return nil
}

type selector struct{ cascadia.Selector }

func (s *selector) UnmarshalText(css []byte) (err error) {
	if s.Selector, err = cascadia.Compile(string(css)); err != nil {
		return fmt.Errorf("%.80q is not a CSS selector: %w", css, err)
	}
	return nil
}

//go:embed profiles/*.yaml
var builtInFiles embed.FS

var builtIn = sync.OnceValues(func() ([]*Profile, error) {
	names, err := fs.Glob(builtInFiles, "profiles/*.yaml")
	if err != nil {
		return nil, err
	}
	return readProfiles(builtInFiles.ReadFile, names)
})

// Profiles reads the user's profiles at paths, and puts the built-in ones after them.
func Profiles(paths ...string) ([]*Profile, error) {
	own, err := readProfiles(os.ReadFile, paths)
	if err != nil {
		return nil, err
	}
	shipped, err := builtIn()
	return append(own, shipped...), err
}

func readProfiles(read func(string) ([]byte, error), paths []string) ([]*Profile, error) {
	profiles := make([]*Profile, len(paths))
	for i, path := range paths {
		content, err := read(path)
		if err == nil {
			profiles[i], err = ParseProfile(content)
		}
		if err != nil {
			return nil, kg.InvalidField("profile", "profile %s: %v", path, err)
		}
	}
	return profiles, nil
}

const maxProfileBytes = 64 << 10

// ParseProfile reads a profile in YAML or JSON.
func ParseProfile(content []byte) (*Profile, error) {
	if len(content) > maxProfileBytes {
		return nil, fmt.Errorf("it is larger than %d KiB", maxProfileBytes>>10)
	}
	profile := Profile{digest: kg.Digest(string(content))}
	decoder := yaml.NewDecoder(bytes.NewReader(content))
	decoder.KnownFields(true)
	if err := decoder.Decode(&profile); err != nil {
		return nil, err
	}
	for _, fallback := range []*selector{profile.Wine, profile.Follow} {
		if profile.Match == nil {
			profile.Match = fallback
		}
	}
	switch {
	case profile.Match == nil || profile.Match.Selector == nil:
		return nil, errors.New("it needs match, wine or follow to recognise its pages by")
	case len(profile.Fields) == 0 && profile.Follow == nil:
		return nil, errors.New("it needs fields to read or links to follow")
	}
	return &profile, nil
}

// Digest changes whenever the profile does.
func (p *Profile) Digest() string { return p.digest }

func (p *Profile) fits(document *goquery.Document) bool {
	return document.FindMatcher(goquery.SingleMatcher(p.Match)).Length() > 0
}

func (p *Profile) read(document *goquery.Document) Page {
	found := Page{Follow: links(find(document.Selection, p.Follow)), Next: links(find(document.Selection, p.Next)), PageParameter: p.PageParameter}
	wines := document.Selection
	if p.Wine != nil {
		wines = wines.FindMatcher(p.Wine)
	}
	for _, element := range wines.EachIter() {
		wine, shown := apply(p.Fields, element)
		if !shown || len(found.Reviews) > MaxReviews {
			continue
		}
		reviews := find(element, p.Review)
		if reviews.Length() == 0 {
			found.Reviews = append(found.Reviews, wine)
		}
		for _, part := range reviews.Slice(0, min(reviews.Length(), MaxReviews+1)).EachIter() {
			review, _ := apply(p.ReviewFields, part)
			// What the wine's own fields say of a review does not hold for this one.
			row := maps.Clone(wine)
			maps.Copy(row, review)
			found.Reviews = append(found.Reviews, row)
		}
	}
	return found
}

func find(within *goquery.Selection, what *selector) *goquery.Selection {
	if what == nil {
		return within.Slice(0, 0)
	}
	return within.FindMatcher(what)
}

// apply also reports whether the page showed any of the values.
func apply(rules map[string]rule, element *goquery.Selection) (review Review, shown bool) {
	review = make(Review, len(rules))
	for name, r := range rules {
		review[name] = r.value(element)
		shown = shown || review[name] != "" && r.Value == ""
	}
	return review, shown
}

func (r rule) value(element *goquery.Selection) string {
	if r.Select != nil {
		element = element.FindMatcher(r.Select)
	}
	if r.Value != "" && element.Length() > 0 {
		return r.Value
	}
	var skip goquery.Matcher
	if r.Without != nil {
		skip = r.Without
	}
	var values []string
	for _, match := range element.EachIter() {
		value := strings.TrimSpace(match.AttrOr(r.Attribute, ""))
		if r.Attribute == "" {
			value = textOf(match.Get(0), skip)
		}
		if r.Pattern != nil {
			value = firstGroup(r.Pattern, value)
		}
		if r.DateOrder != "" {
			if date, err := cell.ParseDate(value, func(string) (cell.DateOrder, error) { return r.DateOrder, nil }); err == nil {
				value = date.String()
			}
		}
		if value != "" {
			values = append(values, value)
		}
		if r.Join == "" && len(values) == 1 || len(values) == maxJoined {
			break
		}
	}
	return strings.Join(values, r.Join)
}

const maxJoined = 32

// firstGroup is the pattern's first group in text, or its whole match if it has no group.
func firstGroup(pattern *regexp.Regexp, text string) string {
	groups := pattern.FindStringSubmatch(text)
	if groups == nil {
		return ""
	}
	return groups[min(1, len(groups)-1)]
}
