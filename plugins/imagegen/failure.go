package imagegen

import (
	"errors"
	"fmt"
	"time"
)

// Reason is why there is no image, which decides what the host does next.
type Reason string

// The reasons. Each but OutcomeUnknown promises that this call ordered nothing still to come.
const (
	// Refused is the service's verdict on this prompt. It is final.
	Refused Reason = "REFUSED"
	// Billing means that the account cannot pay. The rest of the batch is not tried.
	Billing Reason = "BILLING"
	// RateLimited means "not now". The host waits and tries again.
	RateLimited Reason = "RATE_LIMITED"
	// Unavailable means that the service was not reached. The host waits and tries again.
	Unavailable Reason = "UNAVAILABLE"
	// Misconfigured is a wrong key, model or address. The rest of the batch is not tried.
	Misconfigured Reason = "MISCONFIGURED"
	// Failed means that the service tried, and said that it failed.
	Failed Reason = "FAILED"
	// OutcomeUnknown means that the order may have been placed. If it costs money, it is not repeated.
	OutcomeUnknown Reason = "OUTCOME_UNKNOWN"
)

// Failure is an error with a Reason. Its message is shown to users.
type Failure struct {
	Reason  Reason `json:"reason"`
	Message string `json:"message"`
	// RetryAfter is how long the service asked to be left alone, if it did.
	RetryAfter time.Duration `json:"-"`
}

func (f *Failure) Error() string { return f.Message }

// Fail makes a *Failure.
func Fail(reason Reason, format string, args ...any) *Failure {
	return &Failure{Reason: reason, Message: fmt.Sprintf(format, args...)}
}

// FailureOf is the *Failure that err wraps, or else an OutcomeUnknown with err's message.
func FailureOf(err error) *Failure {
	if failure, ok := errors.AsType[*Failure](err); ok {
		return failure
	}
	return Fail(OutcomeUnknown, "%v", err)
}
