// Package builtin lets the main program act as any of the built-in back ends.
package builtin

import (
	"os"

	"github.com/winegraph/winegraph/plugins/imagegen"
	"github.com/winegraph/winegraph/plugins/imagegen/host"
	"github.com/winegraph/winegraph/plugins/imagegen/midjourney"
	"github.com/winegraph/winegraph/plugins/imagegen/openai"
	"github.com/winegraph/winegraph/plugins/imagegen/poster"
	"github.com/winegraph/winegraph/plugins/imagegen/stablediffusion"
)

// ServeIfAsked serves a back end and exits, if the host started this process for that.
// Otherwise it does nothing. Call it first in main.
func ServeIfAsked() {
	if len(os.Args) != 2 {
		return
	}
	switch os.Args[1] {
	case host.BuiltinFlag + host.Poster:
		imagegen.Serve(poster.New())
	case host.BuiltinFlag + host.OpenAI:
		imagegen.Serve(openai.New(os.Getenv))
	case host.BuiltinFlag + host.Midjourney:
		imagegen.Serve(midjourney.New(os.Getenv))
	case host.BuiltinFlag + host.StableDiffusion:
		imagegen.Serve(stablediffusion.New(os.Getenv))
	default:
		return
	}
	os.Exit(0)
}
