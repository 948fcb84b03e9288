package match

// Verdict is what a comparison found.
type Verdict struct {
	// Sure is set if the two may be joined without asking anybody.
	Sure bool
	// Confidence is the probability that they are one.
	Confidence float64
	// Reason is the weightiest difference, as a short phrase for a curator.
	Reason string
}

// difference is a way in which two names disagree, with the share of such pairs that are one all the same.
type difference struct {
	probability float64
	reason      string
}

// sure is the least probability of a difference that does not stand in the way of a join.
const sure = 0.9

// same is the lack of a difference.
var same = difference{1, ""}

// verdictOf takes differences to be independent.
func verdictOf(mayJoin bool, differences ...difference) Verdict {
	confidence, worst := 0.995, difference{1, "the same name"}
	for _, d := range differences {
		if confidence *= d.probability; d.probability < worst.probability {
			worst = d
		}
	}
	return Verdict{mayJoin && worst.probability >= sure, confidence, worst.reason}
}

// either names two values in an order that does not depend on theirs.
func either(a, b string) string {
	if a == "" || b == "" {
		return a + b + " in one only"
	}
	return min(a, b) + " or " + max(a, b)
}

// AtMostOne reweighs the verdicts on one name and several wines, given that it can be only one of them.
func AtMostOne(verdicts []Verdict) []Verdict {
	odds := func(v Verdict) float64 { return v.Confidence / (1 - v.Confidence) }
	total := 1.0
	for _, v := range verdicts {
		total += odds(v)
	}
	weighed := make([]Verdict, len(verdicts))
	for i, v := range verdicts {
		weighed[i] = Verdict{v.Sure, odds(v) / total, v.Reason}
	}
	return weighed
}
