package cell

import (
	"regexp"
	"strings"
)

// Rating is a score, with whoever gave it if the row says so.
type Rating struct {
	Score
	Critic string
	// Apart marks one from a column of that critic's own.
	Apart bool
}

// maxRatingsBytes is room for some dozens of critics.
const maxRatingsBytes = 1000

var (
	unratedPattern = regexp.MustCompile(`(?i)^(n\.?r\.?|unrated|unscored|not (yet )?(rated|scored)|no (rating|score)s?( \w+)?)$`)
	// A comma before a digit may be a decimal one, and a slash before one starts the scale.
	ratingsMark   = regexp.MustCompile(`\s*[|;\n]\s*|,\s+|\s+/\s+`)
	tightMark     = regexp.MustCompile(`([\d+])[,/ ]([A-Z][A-Z&]{1,2} ?\d)`)
	ratingPattern = regexp.MustCompile(`^(\D*?)[\s:•·–—-]*(\(?\d[\d.,+/–—() -]*?(?i:pts?\.?|points?)?)(?:[\s:•·–—-]*(?:by |from )?\(?(\p{Lu}[^\d()]*)\)?)?$`)
	praisePattern = regexp.MustCompile(`(?i)\b(good|medal|gold|silver|bronze|best|stars?|points?)\b`)
)

// ParseRatings reads 92, "93 • James Suckling" or "WS 92, RP 94". A critic is one that isCritic
// knows, or has initials or what looks like a name.
func ParseRatings(text string, isCritic func(string) bool) ([]Rating, error) {
	score, err := ParseScore(text)
	switch {
	case err == nil && (len(text) < len("WS92") || !criticPattern.MatchString(text)):
		return []Rating{{Score: score}}, nil
	case unratedPattern.MatchString(text):
		return nil, nil
	case len(text) > maxRatingsBytes:
		return nil, errNotScore
	}
	if rating, ok := parseRating(text, isCritic); ok {
		return []Rating{rating}, nil
	}
	for before := ""; text != before; {
		before, text = text, tightMark.ReplaceAllString(text, "$1|$2")
	}
	var ratings []Rating
	for _, part := range ratingsMark.Split(text, -1) {
		rating, ok := parseRating(part, isCritic)
		if !ok && err == nil {
			return []Rating{{Score: score}}, nil
		} else if !ok {
			return nil, err
		}
		ratings = append(ratings, rating)
	}
	return ratings, nil
}

func parseRating(text string, isCritic func(string) bool) (Rating, bool) {
	parts := ratingPattern.FindStringSubmatch(text)
	if parts == nil || (parts[1] == "") == (parts[3] == "") {
		return Rating{}, false
	}
	critic := strings.TrimSpace(parts[1] + parts[3])
	score, err := ParseScore(strings.TrimRight(parts[2], ", (-–—"))
	isUnit := strings.EqualFold(critic, "pts") || strings.EqualFold(critic, "pt")
	return Rating{Score: score, Critic: critic}, err == nil && !isUnit && (isCritic(critic) || isName(critic) && !praisePattern.MatchString(critic))
}
