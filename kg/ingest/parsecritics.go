package ingest

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/gazetteer"
	"github.com/winegraph/winegraph/kg/ingest/cell"
	"github.com/winegraph/winegraph/kg/names"
)

// criticsColumn holds the scores of the critic whom it is named after.
type criticsColumn struct {
	index  int
	critic string
}

var scoreWords = regexp.MustCompile(`(?i)[\s_]+(score|rating|points|pts)$`)

// criticNamed is the critic in a column's name, such as "WS" or "Decanter score", or is empty.
func criticNamed(column string) string {
	if len(column) > maxColumnNameBytes {
		return ""
	}
	if parts := metafieldPattern.FindStringSubmatch(column); parts != nil {
		column = cmp.Or(parts[1], parts[3])
	}
	publication, _ := names.Critic(scoreWords.ReplaceAllString(column, ""))
	return publication
}

// ratings lists the row's scores: those in its own column, and then those in the critics' columns.
func (p *rowParser) ratings() []cell.Rating {
	ratings, _ := parseCell(p, fieldPoints, func(text string) ([]cell.Rating, error) { return cell.ParseRatings(text, isCritic) })
	for _, column := range p.layout.critics {
		text := strings.TrimSpace(cellAt(p.source, column.index))
		if !strings.ContainsAny(text, "123456789") {
			continue
		}
		if score, err := cell.ParseScore(text); err != nil {
			p.warn(column.critic, text, err)
		} else {
			ratings = append(ratings, cell.Rating{Score: score, Critic: column.critic, Apart: true})
		}
	}
	return ratings
}

func isCritic(name string) bool {
	publication, _ := names.Critic(name)
	return publication != ""
}

// parseRatings gives the record the row's first score, and makes a review of each of the others.
// It returns the first one's critic as the row spells them.
func (p *rowParser) parseRatings(r *kg.Record) (critic string) {
	ratedBy := p.text(fieldRatedBy)
	if publication, taster := names.Critic(ratedBy); publication != "" {
		r.Publication, r.Taster = cmp.Or(r.Publication, publication), cmp.Or(r.Taster, taster)
	} else {
		r.Taster = cmp.Or(r.Taster, ratedBy)
	}
	for i, rating := range p.ratings() {
		publication, taster := names.Critic(rating.Critic)
		publication = cmp.Or(publication, rating.Critic)
		// A note beside a critic's column, or by somebody else, is not that critic's.
		isAnothers := rating.Apart && (r.Text != "" && !p.layout.isFeed || r.Taster != "" || r.Publication != "") ||
			r.Publication != "" && isCritic(rating.Critic) && names.Publication(r.Publication) != publication
		if i > 0 || isAnothers {
			more := kg.Record{Publication: publication, Taster: taster}
			if p.setScore(&more, rating.Score, 0); more.IsReview() {
				p.row.MoreReviews = append(p.row.MoreReviews, more)
			}
			continue
		}
		stated, _ := parseCell(p, fieldScale, cell.ParseScore)
		scale := cmp.Or(stated.High, p.opts.Scale, p.layout.scale)
		if r.Publication, r.Taster = cmp.Or(r.Publication, publication), cmp.Or(r.Taster, taster); !p.layout.isFeed ||
			r.Publication != "" || r.Taster != "" || rating.Low >= lowestPoints || p.finder.isMapped(fieldPoints) {
			// A shop's other scores are its customers' averages.
			p.setScore(r, rating.Score, scale)
		}
		critic = rating.Critic
	}
	return cmp.Or(critic, ratedBy)
}

// takeDescription leaves a product's text in the record only if it is plainly a critic's note, and
// returns the shop's own.
func (p *rowParser) takeDescription(r *kg.Record, critic string) string {
	// WooCommerce writes a line break as \n.
	description := strings.TrimSpace(strings.ReplaceAll(cell.Plain(p.first(fieldDescription)), `\n`, " "))
	isSigned := p.cell(fieldRatedBy) != "" || p.cell(fieldTaster) != "" || p.cell(fieldPublication) != ""
	switch {
	case r.Text != "" && (isSigned || p.opts.Seller == ""):
		return description
	case r.Text != "":
		description, r.Text = strings.TrimSpace(description+" "+p.text(fieldText)), ""
		if critic == "" {
			r.Taster = ""
		}
	}
	if note, isQuoted := cutCritic(description, critic); isQuoted || p.cell(fieldRatedBy) != "" {
		r.Text, r.Taster = cell.NoteAndTaster(note, r.Taster)
		return ""
	}
	return description
}

// cutCritic reads "James Suckling-Tuscany, Italy - A poised red" as "A poised red".
func cutCritic(text, critic string) (note string, found bool) {
	rest, found := strings.CutPrefix(text, critic)
	note = strings.TrimLeft(rest, " -–—:")
	if critic == "" || !found || strings.TrimSpace(rest) == note {
		return text, false
	}
	isNoPlace := func(place kg.Place) bool {
		name := strings.TrimSpace(place.Name)
		return len(gazetteer.BuiltIn().PlacesNamed(name)) == 0 && (len(name) != 2 || name != strings.ToUpper(name))
	}
	for {
		dash := strings.IndexAny(note, "-–—")
		if dash < 0 {
			return note, true
		}
		place, rest := note[:dash], strings.TrimLeft(note[dash:], "-–— ")
		// "Burgundy-like" is no heading.
		if len(place) > maxColumnNameBytes || rest == "" || slices.ContainsFunc(splitPath(place), isNoPlace) ||
			!strings.HasSuffix(place, " ") && rest[0] >= 'a' && rest[0] <= 'z' {
			return note, true
		}
		note = rest
	}
}
