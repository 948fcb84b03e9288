// Package page finds wines, with their reviews and offers, in HTML, by a site's profile or else by its schema.org markup.
package page

import (
	"bytes"
	"io"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/PuerkitoBio/goquery"
	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
	"golang.org/x/net/html/charset"

	"github.com/winegraph/winegraph/kg"
)

// Limits on one page, far above what real ones need.
const (
	MaxBytes   = 8 << 20
	MaxReviews = 10_000
	// maxValueBytes is above the longest note that is accepted, so a cut value never passes.
	maxValueBytes = 2 * kg.MaxTextBytes
)

// Review holds values as the page shows them, under the names of columns that import knows.
type Review map[string]string

// The columns that only a seller's offer keeps. The two addresses may be relative.
const (
	OfferURL    = "offer url"
	Image       = "image"
	description = "offer description"
)

// Page is what a page yields.
type Page struct {
	Reviews []Review
	// Follow leads to pages of single wines, and Next to the rest of a list. Both may be relative,
	// to Base if the page has one.
	Follow, Next []string
	Base         string
	// PageParameter, if set, is the part of the address to count up where there is no Next.
	PageParameter string
}

const nothingFound = "no reviews found: the page has no schema.org Product or Review, and no site profile fits it; " +
	"it may be a login or block page, or be filled in by scripts. A plain table needs a --site-profile, or saving as CSV"

// Parse reads a page. contentType is its Content-Type header, if it came with one. A page with
// neither reviews nor links to follow is a kg.NotFound error.
func Parse(content io.Reader, contentType string, profiles []*Profile) (Page, error) {
	document, err := parseHTML(content, contentType)
	if err != nil {
		return Page{}, err
	}
	found := Page{Reviews: schemaReviews(document)}
	for _, profile := range profiles {
		if profile.fits(document) {
			if own := profile.read(document); len(own.Reviews) > 0 || len(own.Follow) > 0 {
				own.Reviews = merge(own.Reviews, found.Reviews)
				found = own
				break
			}
		}
	}
	for _, review := range found.Reviews {
		// A product has a column for a note even if it has no review, so that its description is not taken for one.
		if _, has := review["text"]; !has {
			review["text"] = ""
		}
	}
	found.Base = document.Find("base[href]").AttrOr("href", "")
	if len(found.Next) == 0 {
		found.Next = links(document.Find(`link[rel~="next"], a[rel~="next"], a[aria-label="Next" i], a[aria-label="Next page" i]`))
	}
	switch {
	case len(found.Reviews) > MaxReviews:
		return Page{}, kg.Errorf(kg.LimitExceeded, "the page has more than %d reviews", MaxReviews)
	case len(found.Reviews) == 0 && len(found.Follow) == 0:
		return Page{}, kg.Errorf(kg.NotFound, nothingFound)
	}
	return found, nil
}

func parseHTML(source io.Reader, contentType string) (*goquery.Document, error) {
	content, err := io.ReadAll(io.LimitReader(source, MaxBytes+1))
	if err != nil {
		return nil, err
	}
	if len(content) > MaxBytes {
		return nil, kg.Errorf(kg.LimitExceeded, "the page is larger than %d MiB", MaxBytes>>20)
	}
	if !utf8.Valid(content) {
		declared, name, _ := charset.DetermineEncoding(content, contentType)
		decoded, err := declared.NewDecoder().Bytes(content)
		if err != nil || name == "utf-8" {
			return nil, kg.Errorf(kg.Invalid, "the page says that it is UTF-8 and is not; for a saved page, name its encoding, as in --encoding windows-1252")
		}
		content = decoded
	}
	document, err := goquery.NewDocumentFromReader(bytes.NewReader(content))
	if err != nil {
		return nil, kg.Errorf(kg.LimitExceeded, "the page is nested too deeply: %v", err)
	}
	return document, nil
}

// merge completes a profile's one review from the page's own markup, whose title is the surer.
func merge(byProfile, bySchema []Review) []Review {
	if len(byProfile) != 1 || len(bySchema) != 1 {
		return byProfile
	}
	merged := bySchema[0].with(byProfile[0])
	if title := bySchema[0]["title"]; title != "" && byProfile[0]["title"] != "" {
		merged["title"] = title
	}
	if byProfile[0]["points"] != "" && byProfile[0]["scale"] == "" {
		delete(merged, "scale")
	}
	return []Review{merged}
}

// with is r overlaid with the values that other has.
func (r Review) with(other Review) Review {
	merged := make(Review, len(r)+len(other))
	maps.Copy(merged, r)
	for name, value := range other {
		if value != "" {
			merged[name] = value
		}
	}
	return merged
}

func links(anchors *goquery.Selection) []string {
	var addresses []string
	for _, anchor := range anchors.EachIter() {
		if address := strings.TrimSpace(anchor.AttrOr("href", "")); address != "" && address[0] != '#' {
			addresses = append(addresses, address)
		}
	}
	return slices.Compact(addresses)
}

// textOf is the text that a reader sees in a node, leaving out the parts that skip matches.
func textOf(node *html.Node, skip goquery.Matcher) string {
	var text strings.Builder
	var visit func(*html.Node)
	visit = func(n *html.Node) {
		if n.Type == html.TextNode {
			text.WriteString(n.Data[:min(len(n.Data), maxValueBytes)])
		}
		for child := n.FirstChild; child != nil && text.Len() < maxValueBytes; child = child.NextSibling {
			switch {
			case child.DataAtom == atom.Script, child.DataAtom == atom.Style, skip != nil && skip.Match(child):
			case slices.Contains(blocks, child.DataAtom):
				text.WriteByte('\n')
				visit(child)
				text.WriteByte('\n')
			default:
				visit(child)
			}
		}
	}
	visit(node)
	return strings.TrimSpace(text.String())
}

var blocks = []atom.Atom{
	atom.Br, atom.P, atom.Div, atom.Li, atom.Td, atom.Th, atom.Dt, atom.Dd, atom.H1, atom.H2, atom.H3, atom.H4, atom.H5, atom.H6,
}
