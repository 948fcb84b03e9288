package search

import (
	"fmt"
	"strings"

	"github.com/winegraph/winegraph/internal/search/prose"
	"github.com/winegraph/winegraph/ml/nlp/ask"
)

var refusals = map[ask.Topic]string{
	ask.Service:  "I can only help with choosing and understanding wine. For orders, delivery and accounts, please ask the shop.",
	ask.Chat:     "I can only help with wine. Try “a smooth red under $20”, “something like Barolo” or “what does Chablis taste like?”",
	ask.Language: "Sorry, I can only read questions in English.",
}

// summary says in a sentence or two what was found, or why nothing was.
func (a *answering) summary(hits int) string {
	plan := a.plan
	if refusal := refusals[plan.Topic]; refusal != "" {
		return refusal
	}
	var sentences, examples []string
	for _, s := range plan.Subjects {
		if s.IsUnknown {
			sentences = append(sentences, "I do not know "+s.Label+", so I cannot find its like.")
		} else {
			examples = append(examples, s.Label)
		}
	}
	switch {
	case len(plan.Unmet) > 0:
		sentences = append(sentences, unmetInWords(plan.Unmet))
	case a.isUnread() && plan.Topic == ask.Likeness:
	case a.isUnread() && hits == 0:
		sentences = append(sentences, "No wine here has “"+strings.Join(plan.Words, " ")+"” in its name or its notes.")
	case a.isUnread():
		sentences = append(sentences, "These wines have some of those words in their names or their notes.")
	case a.isOutOfStock():
		sentences = append(sentences, "That wine is not in stock.")
	case a.wines.Count() == 0 && plan.Obstacle != "":
		sentences = append(sentences, "No wine matches all of that. Some would, without “"+plan.Obstacle+"”.")
	case a.wines.Count() == 0:
		sentences = append(sentences, "No wine matches that.")
	case a.alike != nil:
		sentences = append(sentences, "These are the nearest to "+prose.List(examples)+" in grapes, place and taste.")
	default:
		sentences = append(sentences, a.matching())
	}
	if plan.Topic == ask.Wines && plan.Unknown != "" && !a.isUnread() && len(plan.Unmet) == 0 {
		sentences = append(sentences, "No wine here is called “"+plan.Unknown+"”.")
	}
	if len(plan.Demands) > 0 && a.wines.Count() > 0 {
		sentences = append(sentences, "For “"+prose.List(plan.Demands)+"” I go by what the label or the shop states, so check the bottle if it matters.")
	}
	return strings.Join(sentences, " ")
}

// isOutOfStock is true of a wine that was asked for by name, and that only the lack of an offer rules out.
func (a *answering) isOutOfStock() bool {
	if a.plan.Name == nil || a.wines.Count() > 0 {
		return false
	}
	anywhere := a.plan.Filter
	anywhere.Offer = nil
	wines, err := a.view.Wines(&anywhere)
	return err == nil && wines.Count() > 0 && a.plan.Filter.Price == nil && (a.plan.Filter.Offer != nil || a.Within != nil && a.Within.Offer != nil)
}

func (a *answering) matching() string {
	found := "I found " + prose.Count(a.wines.Count(), "wine")
	if a.plan.Order == nil && a.plan.Name == nil && a.plan.OrdinaryPrice > 0 && a.wines.Count() > usualPage {
		return found + ", and put well-rated ones at ordinary prices first."
	}
	return found + "."
}

func unmetInWords(unmet []string) string {
	for _, demand := range unmet {
		if strings.HasPrefix(demand, "price") {
			return fmt.Sprintf("I cannot check for a %s, since there is no exchange rate for that currency. Please give your budget in the currency of the prices here.", demand)
		}
	}
	return fmt.Sprintf("I cannot check for %s: no label or shop here states that of a wine that fits, and I will not guess.", prose.List(unmet))
}
