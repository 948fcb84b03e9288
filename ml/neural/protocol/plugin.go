package protocol

import (
	"net/rpc"

	"github.com/hashicorp/go-plugin"
)

// PluginName is the name under which the worker dispenses its Engine.
const PluginName = "engine"

// Handshake refuses a worker that was built for another version of this package.
func Handshake() plugin.HandshakeConfig {
	return plugin.HandshakeConfig{ProtocolVersion: 1, MagicCookieKey: "WINEGRAPH_WORKER", MagicCookieValue: "torch"}
}

// Plugins carries an Engine over go-plugin. The calling side passes nil.
func Plugins(engine Engine) plugin.PluginSet {
	return plugin.PluginSet{PluginName: enginePlugin{engine}}
}

type enginePlugin struct{ engine Engine }

func (p enginePlugin) Server(*plugin.MuxBroker) (any, error) { return &server{p.engine}, nil }

func (enginePlugin) Client(_ *plugin.MuxBroker, connection *rpc.Client) (any, error) {
	return client{connection}, nil
}

type client struct{ connection *rpc.Client }

func call[Reply any](c client, method string, request any) (Reply, error) {
	var reply Reply
	err := c.connection.Call("Plugin."+method, request, &reply)
	return reply, err
}

func (c client) Device() (string, error)             { return call[string](c, "Device", true) }
func (c client) DeviceReason() (string, error)       { return call[string](c, "DeviceReason", true) }
func (c client) Predict(query Query) (Answer, error) { return call[Answer](c, "Predict", query) }
func (c client) Train(lesson Lesson) (Answer, error) { return call[Answer](c, "Train", lesson) }
func (c client) Export(id ID) ([]byte, error)        { return call[[]byte](c, "Export", id) }
func (c client) Load(network Network) error          { return c.connection.Call("Plugin.Load", network, nil) }
func (c client) Unload(id ID) error                  { return c.connection.Call("Plugin.Unload", id, nil) }

// server gives an Engine the method signatures that net/rpc asks for.
type server struct{ engine Engine }

func (s *server) Load(network Network, _ *bool) error { return s.engine.Load(network) }
func (s *server) Unload(id ID, _ *bool) error         { return s.engine.Unload(id) }

func (s *server) Device(_ bool, device *string) (err error) {
	*device, err = s.engine.Device()
	return err
}

func (s *server) DeviceReason(_ bool, reason *string) (err error) {
	*reason, err = s.engine.DeviceReason()
	return err
}

func (s *server) Predict(query Query, answer *Answer) (err error) {
	*answer, err = s.engine.Predict(query)
	return err
}

func (s *server) Train(lesson Lesson, answer *Answer) (err error) {
	*answer, err = s.engine.Train(lesson)
	return err
}

func (s *server) Export(id ID, weights *[]byte) (err error) {
	*weights, err = s.engine.Export(id)
	return err
}
