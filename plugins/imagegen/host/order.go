package host

import (
	"context"
	"errors"
	"time"

	"github.com/winegraph/winegraph/plugins/imagegen"
)

const (
	maxTries    = 6
	firstWait   = 500 * time.Millisecond
	longestWait = 5 * time.Minute
	callTimeout = 20 * time.Minute
)

// Receipt is what must be remembered of an order, to go on after a crash.
type Receipt struct {
	// Placed is set before the call, and cleared only if the back end says that nothing came of it.
	Placed bool   `json:"placed,omitempty"`
	Ticket string `json:"ticket,omitempty"`
}

// Order is one image to get, and how far an earlier process got with it.
type Order struct {
	Request imagegen.Request
	Receipt Receipt
	// Save must have stored the receipt durably when it returns. If it fails, nothing is ordered.
	Save     func(Receipt) error
	Progress func(done float64)
}

// Fulfil gets an order's image. It tries again while that cannot cost twice: after a rate limit
// or an outage, with a ticket, or on a free back end. Its error is a *imagegen.Failure, unless it
// is ctx's or Save's.
func Fulfil(ctx context.Context, backend imagegen.Backend, order Order) ([]byte, error) {
	run := &fulfilment{Order: order}
	for try := 1; ; try++ {
		image, err := run.try(ctx, backend)
		if err == nil {
			return image, nil
		}
		if ctx.Err() != nil {
			return nil, context.Cause(ctx)
		}
		failure, ok := errors.AsType[*imagegen.Failure](err)
		if !ok || !run.mayRepeat(failure) {
			return nil, err
		}
		if try == maxTries || failure.RetryAfter > longestWait {
			return nil, run.giveUp(failure)
		}
		select {
		case <-time.After(max(failure.RetryAfter, firstWait<<(try-1))):
		case <-ctx.Done():
			return nil, context.Cause(ctx)
		}
	}
}

type fulfilment struct {
	Order
	free bool
}

func (f *fulfilment) try(ctx context.Context, backend imagegen.Backend) ([]byte, error) {
	info, err := backend.Describe(ctx)
	if err != nil {
		return nil, err
	}
	f.free = info.Free
	if f.Receipt.Ticket == "" && !f.free {
		if f.Receipt.Placed {
			return nil, imagegen.Fail(imagegen.OutcomeUnknown,
				"winegraph stopped while it waited for this image; it may have been charged, so it was not ordered again")
		}
		if err := f.record(Receipt{Placed: true}); err != nil {
			return nil, err
		}
	}

	call, cancel := context.WithTimeout(ctx, callTimeout)
	defer cancel()
	request := f.Request
	request.Ticket = f.Receipt.Ticket
	image, err := backend.Generate(call, request, reporter{f})
	if err == nil {
		return image, nil
	}
	failure := imagegen.FailureOf(err)
	if f.Receipt == (Receipt{Placed: true}) && failure.Reason != imagegen.OutcomeUnknown {
		if err := f.record(Receipt{}); err != nil {
			return nil, err
		}
	}
	return nil, failure
}

func (f *fulfilment) record(receipt Receipt) error {
	f.Receipt = receipt
	return f.Save(receipt)
}

func (f *fulfilment) mayRepeat(failure *imagegen.Failure) bool {
	switch failure.Reason {
	case imagegen.RateLimited, imagegen.Unavailable:
		return true
	case imagegen.OutcomeUnknown:
		return f.free || f.Receipt.Ticket != ""
	default:
		return false
	}
}

// giveUp makes sure that an order which stands is not reported as never placed.
func (f *fulfilment) giveUp(last *imagegen.Failure) *imagegen.Failure {
	switch {
	case f.Receipt.Ticket != "":
		return imagegen.Fail(imagegen.OutcomeUnknown, "order %s was placed, but its image could not be fetched: %s", f.Receipt.Ticket, last.Message)
	case f.Receipt.Placed:
		return imagegen.Fail(imagegen.OutcomeUnknown, "the image may have been ordered: %s", last.Message)
	default:
		return last
	}
}

type reporter struct{ *fulfilment }

func (r reporter) Progress(done float64) {
	if r.Order.Progress != nil {
		r.Order.Progress(done)
	}
}

// Ticket goes on if the save fails: the image is paid for, and the stored receipt still forbids a repeat.
func (r reporter) Ticket(id string) { _ = r.record(Receipt{Placed: true, Ticket: id}) }
