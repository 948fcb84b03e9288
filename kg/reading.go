package kg

// Reading is what the analysers find in a note without being trained on the graph.
type Reading struct {
	DrinkingWindow *DrinkingWindow `json:"drinkingWindow,omitempty"`
	Senses         *Senses         `json:"senses,omitempty"`
	Sentiment      *Sentiment      `json:"sentiment,omitempty"`
	// Impression is what it says of the scales of a Taste, encoded.
	Impression string `json:"-"`
}

// DrinkingWindow is when a note says to drink the wine, in calendar years.
type DrinkingWindow struct {
	From  *int `json:"from"`
	Until *int `json:"until"`
	// FromNow marks "drink now". From is then the review's year, or nil if it has no date.
	FromNow bool `json:"fromNow,omitempty"`
	// FromInYears and UntilInYears count from the tasting, where that has no date to place an end in the calendar.
	FromInYears  *int `json:"fromInYears,omitempty"`
	UntilInYears *int `json:"untilInYears,omitempty"`
}

// Senses holds one number for each sense.
type Senses struct {
	Vision float64 `json:"vision"`
	Smell  float64 `json:"smell"`
	Taste  float64 `json:"taste"`
	Touch  float64 `json:"touch"`
}

// Sentiment is how favourable a text is, with a Score from -1 to 1.
type Sentiment struct {
	Score    float64  `json:"score"`
	Polarity Polarity `json:"polarity"`
}

// Polarity is the sign of a sentiment.
type Polarity string

// The polarities.
const (
	Positive Polarity = "POSITIVE"
	Neutral  Polarity = "NEUTRAL"
	Negative Polarity = "NEGATIVE"
)
