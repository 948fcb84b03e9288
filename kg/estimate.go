package kg

// Task is a question that a model answers about a review.
type Task string

// The tasks.
const (
	TaskPoints    Task = "POINTS"
	TaskAtLeast90 Task = "AT_LEAST_90"
	TaskAtLeast95 Task = "AT_LEAST_95"
	TaskHold      Task = "HOLD"
	TaskVariety   Task = "VARIETY"
	TaskStyle     Task = "STYLE"
	TaskCountry   Task = "COUNTRY"
	TaskPriceBand Task = "PRICE_BAND"
	// The two ends of a drinking window, in years after the vintage.
	TaskDrinkFrom  Task = "DRINK_FROM"
	TaskDrinkUntil Task = "DRINK_UNTIL"
)

// Tasks lists every task.
func Tasks() []Task {
	return []Task{
		TaskPoints, TaskAtLeast90, TaskAtLeast95, TaskHold, TaskVariety,
		TaskStyle, TaskCountry, TaskPriceBand, TaskDrinkFrom, TaskDrinkUntil,
	}
}

// Estimate is a model's answer to one task for one review.
type Estimate struct {
	Task Task `json:"task"`
	// Value answers a numeric task; Low and High bound its 90% interval.
	Value *float64 `json:"value,omitempty"`
	Low   *float64 `json:"low,omitempty"`
	High  *float64 `json:"high,omitempty"`
	// Probability is the chance of yes in a yes-or-no task, and of Label otherwise.
	Probability *float64 `json:"probability,omitempty"`
	Label       string   `json:"label,omitempty"`
	// HeldOut is false if the weights that gave this answer were fitted on this very review.
	HeldOut bool `json:"heldOut"`
}

// Driver is a word, descriptor or fact that moved an estimate, up if Weight is positive.
type Driver struct {
	Term   string  `json:"term"`
	Weight float64 `json:"weight"`
}
