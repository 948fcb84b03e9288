// Package buildinfo says which build of winegraph this is.
package buildinfo

import "runtime/debug"

// Version is the module's tag, or the pseudo-version that Go makes of the commit.
func Version() string {
	if build, ok := debug.ReadBuildInfo(); ok && build.Main.Version != "" {
		return build.Main.Version
	}
	return "(devel)"
}
