// Package wire is the gRPC protocol of image back ends. Plugins in Go use package imagegen instead.
package wire

import "github.com/hashicorp/go-plugin"

//go:generate protoc --go_out=paths=source_relative:. --go-grpc_out=paths=source_relative:. imagegen.proto

// PluginName is the name under which a process offers its back end.
const PluginName = "imagegen"

// Handshake tells a back end from any other program. It is no security.
func Handshake() plugin.HandshakeConfig {
	return plugin.HandshakeConfig{ProtocolVersion: 1, MagicCookieKey: "WINEGRAPH_PLUGIN", MagicCookieValue: PluginName}
}
