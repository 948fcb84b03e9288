package main

import (
	"os"
	"testing"

	"github.com/winegraph/winegraph/plugins/imagegen/conformance"
	"github.com/winegraph/winegraph/plugins/imagegen/host"
)

// TestMain lets the test binary stand in for the plugin, which saves building it.
func TestMain(m *testing.M) {
	if os.Getenv("WINEGRAPH_PLUGIN") != "" {
		main()
		return
	}
	m.Run()
}

func TestConformance(t *testing.T) {
	conformance.Run(t, host.Plugin{Name: "stripes", Path: os.Args[0]}, nil)
}
