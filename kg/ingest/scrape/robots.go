package scrape

import (
	"math"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"
)

// maxRobotsBytes is the least that RFC 9309 has a crawler read.
const maxRobotsBytes = 500 << 10

// robots is what a robots.txt says to us, by RFC 9309, with the Crawl-delay that sites add to it.
type robots struct {
	rules []robotsRule
	delay time.Duration
}

type robotsRule struct {
	// pieces are the texts between the pattern's wildcards, and anchored is its final $.
	pieces   []string
	anchored bool
	// length says how specific the rule is.
	length int
	allow  bool
}

// newRule finds the wildcards before it unescapes, so that %2A and %24 stand for a plain * and $.
func newRule(pattern string, allow bool) robotsRule {
	pattern = unescapeQuery(pattern)
	rule := robotsRule{length: len(unescape(pattern)), allow: allow}
	pattern, rule.anchored = strings.CutSuffix(pattern, "$")
	for piece := range strings.SplitSeq(pattern, "*") {
		rule.pieces = append(rule.pieces, unescape(piece))
	}
	return rule
}

// parseRobots merges the groups that name the product, or else those for "*". It passes over lines
// that make no sense, as the RFC asks.
func parseRobots(text string) robots {
	var ours, anyone robots
	var addressed []*robots
	named, inAgents := false, false
	for line := range strings.FieldsFuncSeq(strings.TrimPrefix(text, "\ufeff"), func(r rune) bool { return r == '\n' || r == '\r' }) {
		line, _, _ = strings.Cut(line, "#")
		key, value, _ := strings.Cut(line, ":")
		key, value = strings.ToLower(strings.TrimSpace(key)), strings.TrimSpace(value)
		switch key {
		case "user-agent":
			if !inAgents {
				addressed, inAgents = nil, true
			}
			token, _, _ := strings.Cut(value, "/")
			if token == "*" && !slices.Contains(addressed, &anyone) {
				addressed = append(addressed, &anyone)
			} else if strings.EqualFold(token, product) && !slices.Contains(addressed, &ours) {
				addressed, named = append(addressed, &ours), true
			}
		case "allow", "disallow", "crawl-delay":
			inAgents = false
			for _, group := range addressed {
				group.add(key, value)
			}
		}
	}
	if named {
		return ours
	}
	return anyone
}

func (r *robots) add(key, value string) {
	if key == "crawl-delay" {
		if seconds, err := strconv.ParseFloat(value, 64); err == nil && seconds > 0 {
			r.delay = max(r.delay, time.Duration(min(seconds, math.MaxInt32)*float64(time.Second)))
		}
	} else if value != "" {
		r.rules = append(r.rules, newRule(value, key == "allow"))
	}
}

// allows applies the longest rule that matches; of two as long, the one that allows.
func (r *robots) allows(address *url.URL) bool {
	// A pattern such as /*%2F can reach into the query without a "?", so both forms are tried.
	forms := []string{unescape(address.RequestURI()), unescape(unescapeQuery(address.RequestURI()))}
	allowed, longest := true, -1
	for _, rule := range r.rules {
		if (rule.length > longest || rule.length == longest && rule.allow) && slices.ContainsFunc(forms, rule.matches) {
			allowed, longest = rule.allow, rule.length
		}
	}
	return allowed
}

var querySeparators = strings.NewReplacer("%2F", "/", "%2f", "/", "%3F", "?", "%3f", "?")

// unescapeQuery unescapes "/" and "?" in the query, where they separate nothing.
func unescapeQuery(path string) string {
	if before, query, found := strings.Cut(path, "?"); found {
		return before + "?" + querySeparators.Replace(query)
	}
	return path
}

// unescape makes /caf%C3%A9 and /café equal, but keeps %2F apart from "/", and %3F from "?".
func unescape(path string) string {
	var normal strings.Builder
	for i := 0; i < len(path); i++ {
		escape := path[i:min(i+3, len(path))]
		decoded, err := url.PathUnescape(escape)
		switch {
		case path[i] != '%' || err != nil:
			normal.WriteByte(path[i])
			continue
		case strings.ContainsAny(decoded, "/?%"):
			normal.WriteString(strings.ToUpper(escape))
		default:
			normal.WriteString(decoded)
		}
		i += 2
	}
	return normal.String()
}

// matches reports whether path starts with the pattern, in which * is any text and a final $ the end.
func (r robotsRule) matches(path string) bool {
	rest, found := strings.CutPrefix(path, r.pieces[0])
	for i := 1; found && i < len(r.pieces); i++ {
		if r.anchored && i == len(r.pieces)-1 {
			return strings.HasSuffix(rest, r.pieces[i])
		}
		_, rest, found = strings.Cut(rest, r.pieces[i])
	}
	return found && (!r.anchored || rest == "")
}
