package kg

// Range compares a number. IsNull asks for unknown values, or for known ones.
type Range struct {
	Eq     *float64 `json:"eq,omitempty"`
	Gt     *float64 `json:"gt,omitempty"`
	Gte    *float64 `json:"gte,omitempty"`
	Lt     *float64 `json:"lt,omitempty"`
	Lte    *float64 `json:"lte,omitempty"`
	IsNull *bool    `json:"isNull,omitempty"`
}

// DateRange compares a date; both ends are included.
type DateRange struct {
	Gte    *Date `json:"gte,omitempty"`
	Lte    *Date `json:"lte,omitempty"`
	IsNull *bool `json:"isNull,omitempty"`
}

// DescriptorFilter takes any name on the wheel, which includes everything under it.
type DescriptorFilter struct {
	All  []string `json:"all,omitempty"`
	Any  []string `json:"any,omitempty"`
	None []string `json:"none,omitempty"`
}

// SensesFilter compares the chance that a note speaks of each sense.
type SensesFilter struct {
	Vision *Range `json:"vision,omitempty"`
	Smell  *Range `json:"smell,omitempty"`
	Taste  *Range `json:"taste,omitempty"`
	Touch  *Range `json:"touch,omitempty"`
}

// PredictionFilter matches reviews that have such a stored prediction.
type PredictionFilter struct {
	Task Task `json:"task"`
	// Model is a name or an ID; unset, it is the task's promoted model.
	Model       *string  `json:"model,omitempty"`
	Value       *Range   `json:"value,omitempty"`
	Probability *Range   `json:"probability,omitempty"`
	Label       []string `json:"label,omitempty"`
	HeldOut     *bool    `json:"heldOut,omitempty"`
}

// Limits on one filter.
const (
	MaxFilterDepth   = 16
	MaxFilterClauses = 256
	MaxFilterValues  = 2000
)
