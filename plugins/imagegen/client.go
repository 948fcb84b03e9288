package imagegen

import (
	"cmp"
	"context"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/status"

	"github.com/winegraph/winegraph/plugins/imagegen/wire"
)

// client is the Backend at the far end of a connection.
type client struct {
	remote wire.ImageBackendClient
}

func (c client) Describe(ctx context.Context) (Info, error) {
	info, err := c.remote.Describe(ctx, &wire.DescribeRequest{})
	if err != nil {
		return Info{}, Fail(Unavailable, "the plugin does not describe itself: %s", status.Convert(err).Message())
	}
	return Info{
		Description: info.GetDescription(), Model: info.GetModel(), Dialect: cmp.Or(Dialect(info.GetDialect()), Natural),
		Free: info.GetFree(), Drawn: info.GetDrawn(), Manual: info.GetManual(), Missing: info.GetMissing(),
	}, nil
}

func (c client) Generate(ctx context.Context, request Request, report Reporter) ([]byte, error) {
	ctx, closeStream := context.WithCancel(ctx)
	defer closeStream()
	const envelope = 16
	events, err := c.remote.Generate(ctx, requestToWire(request), grpc.MaxCallRecvMsgSize(MaxImageBytes+envelope))
	if err != nil {
		return nil, Fail(Unavailable, "the plugin did not take the request: %s", status.Convert(err).Message())
	}
	for {
		event, err := events.Recv()
		if err != nil {
			return nil, Fail(OutcomeUnknown, "the plugin stopped before it answered: %s", status.Convert(err).Message())
		}
		switch event := event.GetKind().(type) {
		case *wire.Event_Progress:
			if 0 <= event.Progress && event.Progress <= 1 {
				report.Progress(event.Progress)
			}
		case *wire.Event_Ticket:
			report.Ticket(event.Ticket)
		case *wire.Event_Image:
			return event.Image, nil
		case *wire.Event_Failure:
			return nil, failureFromWire(event.Failure)
		}
	}
}

func failureFromWire(failure *wire.Failure) *Failure {
	reason := Reason(failure.GetReason())
	switch reason {
	case Refused, Billing, RateLimited, Unavailable, Misconfigured, Failed:
	default:
		reason = OutcomeUnknown
	}
	return &Failure{Reason: reason, Message: failure.GetMessage(), RetryAfter: time.Duration(failure.GetRetryAfterMs()) * time.Millisecond}
}

func requestToWire(request Request) *wire.Request {
	given := request.Subject
	subject := &wire.Subject{
		Title: given.Title, Caption: given.Caption, Colour: given.Colour,
		Glass: string(given.Glass), Sparkling: given.Sparkling, Qualities: given.Qualities,
	}
	for _, flavour := range given.Flavours {
		subject.Flavours = append(subject.Flavours, &wire.Flavour{Name: flavour.Name, Shape: string(flavour.Shape), Colour: flavour.Colour})
	}
	return &wire.Request{
		Prompt: request.Prompt, NegativePrompt: request.NegativePrompt, Aspect: string(cmp.Or(request.Aspect, Portrait)),
		Seed: request.Seed, Subject: subject, Ticket: request.Ticket,
	}
}
