package imagegen

import (
	"context"
	"os"
	"strings"
	"sync"
	"time"

	"github.com/hashicorp/go-hclog"
	"github.com/hashicorp/go-plugin"
	"google.golang.org/grpc"

	"github.com/winegraph/winegraph/plugins/imagegen/wire"
)

// Serve offers a back end to the winegraph that started this process, and returns when that
// winegraph lets go of it or dies. Nothing may be written to standard output before it.
func Serve(backend Backend) {
	host := os.Getppid()
	plugin.Serve(&plugin.ServeConfig{
		HandshakeConfig: wire.Handshake(),
		Plugins:         Plugins(backend),
		Logger:          hclog.New(&hclog.LoggerOptions{Level: hclog.Warn}),
		GRPCServer: func(options []grpc.ServerOption) *grpc.Server {
			server := grpc.NewServer(options...)
			go stopWhenOrphaned(server, host)
			return server
		},
	})
}

// go-plugin leaves a plugin running for ever when its host is killed.
func stopWhenOrphaned(server *grpc.Server, host int) {
	for os.Getppid() == host {
		time.Sleep(time.Second)
	}
	server.Stop()
}

// Plugins is the go-plugin set of both sides: a plugin passes its back end, and the host nil.
// What it dispenses is a Backend.
func Plugins(backend Backend) plugin.PluginSet {
	return plugin.PluginSet{wire.PluginName: &offer{backend: backend}}
}

type offer struct {
	plugin.NetRPCUnsupportedPlugin
	backend Backend
}

func (o *offer) GRPCServer(_ *plugin.GRPCBroker, server *grpc.Server) error {
	wire.RegisterImageBackendServer(server, &service{backend: o.backend})
	return nil
}

func (*offer) GRPCClient(_ context.Context, _ *plugin.GRPCBroker, conn *grpc.ClientConn) (any, error) {
	return client{wire.NewImageBackendClient(conn)}, nil
}

type service struct {
	wire.UnimplementedImageBackendServer
	backend Backend
}

func (s *service) Describe(ctx context.Context, _ *wire.DescribeRequest) (*wire.Info, error) {
	info, err := s.backend.Describe(ctx)
	if err != nil {
		return nil, err
	}
	return &wire.Info{
		Description: info.Description, Model: info.Model, Dialect: string(info.Dialect),
		Free: info.Free, Drawn: info.Drawn, Manual: info.Manual, Missing: info.Missing,
	}, nil
}

func (s *service) Generate(request *wire.Request, stream grpc.ServerStreamingServer[wire.Event]) error {
	events := &eventSender{stream: stream}
	image, err := s.backend.Generate(stream.Context(), requestFromWire(request), events)
	if err == nil {
		return events.send(&wire.Event{Kind: &wire.Event_Image{Image: image}})
	}
	failure := FailureOf(err)
	return events.send(&wire.Event{Kind: &wire.Event_Failure{Failure: &wire.Failure{
		Reason: string(failure.Reason),
		// Messages quote services, and protobuf refuses a string that is not UTF-8.
		Message:      strings.ToValidUTF8(failure.Message, "?"),
		RetryAfterMs: failure.RetryAfter.Milliseconds(),
	}}})
}

// eventSender is a Reporter. It can ignore a failed send, since that cancels the call's context.
type eventSender struct {
	mu     sync.Mutex
	stream grpc.ServerStreamingServer[wire.Event]
}

func (e *eventSender) send(event *wire.Event) error {
	e.mu.Lock()
	defer e.mu.Unlock()
	return e.stream.Send(event)
}

func (e *eventSender) Progress(done float64) {
	_ = e.send(&wire.Event{Kind: &wire.Event_Progress{Progress: done}})
}

func (e *eventSender) Ticket(id string) {
	_ = e.send(&wire.Event{Kind: &wire.Event_Ticket{Ticket: id}})
}

func requestFromWire(request *wire.Request) Request {
	sent := request.GetSubject()
	subject := Subject{
		Title: sent.GetTitle(), Caption: sent.GetCaption(), Colour: sent.GetColour(),
		Glass: Glass(sent.GetGlass()), Sparkling: sent.GetSparkling(), Qualities: sent.GetQualities(),
	}
	for _, flavour := range sent.GetFlavours() {
		subject.Flavours = append(subject.Flavours, Flavour{flavour.GetName(), Shape(flavour.GetShape()), flavour.GetColour()})
	}
	return Request{
		Prompt: request.GetPrompt(), NegativePrompt: request.GetNegativePrompt(), Aspect: Aspect(request.GetAspect()),
		Seed: request.GetSeed(), Subject: subject, Ticket: request.GetTicket(),
	}
}
