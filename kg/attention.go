package kg

// SentenceAttention is how much a model heeded one sentence of a note, and each word within it.
// The words' weights sum to one, as do the sentences'.
type SentenceAttention struct {
	Attended
	Words []Attended `json:"words"`
}

// Attended is a part of a note with its weight. Start and End count code points.
type Attended struct {
	Text   string  `json:"text"`
	Start  int     `json:"start"`
	End    int     `json:"end"`
	Weight float64 `json:"weight"`
}
