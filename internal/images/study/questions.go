package study

// Factor is something that may have swayed a participant.
type Factor struct{ Key, Label string }

// Factors lists the published study's six.
func Factors() []Factor {
	return []Factor{
		{"visual_appeal", "Visual appeal/aesthetics"},
		{"creativity", "Creativity/originality"},
		{"emotional_appeal", "Emotional appeal"},
		{"brand_viability", "Brand/commercial viability"},
		{"technical_quality", "Technical image quality"},
		{"realism", "Realistic product presentation"},
	}
}

// StyleDifferences labels the answers 1 to 3.
func StyleDifferences() []string {
	return []string{"Very similar", "Somewhat different", "Very different"}
}

// AgeGroups lists the answers to the one optional question.
func AgeGroups() []string {
	return []string{"under 25", "25 to 34", "35 to 44", "45 to 54", "55 to 64", "65 or over"}
}

// Rating judges one image on two scales from 1 to 5.
type Rating struct {
	Relevance int `json:"relevance"`
	Appeal    int `json:"appeal"`
}

func (r Rating) valid() bool { return between(r.Relevance, 1, 5) && between(r.Appeal, 1, 5) }

// Opinion is the answers of the last page.
type Opinion struct {
	StyleDifference int `json:"styleDifference"`
	// Preference runs from -2, strongly set 1, to 2, strongly set 2.
	Preference int `json:"preference"`
	// Factors holds the keys of those ticked.
	Factors []string `json:"factors"`
	// Experience in wine marketing runs from 1, none, to 5, expert.
	Experience int    `json:"experience"`
	AgeGroup   string `json:"ageGroup,omitempty"`
}

func (o *Opinion) isExpert() bool { return o.Experience >= 3 }

func between(value, low, high int) bool { return low <= value && value <= high }
