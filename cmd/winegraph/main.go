// Command winegraph serves wine reviews as a knowledge graph.
package main

import (
	"context"
	"os"
	"os/signal"
	"syscall"

	"github.com/winegraph/winegraph/internal/cli"
	"github.com/winegraph/winegraph/kg/local"
	"github.com/winegraph/winegraph/plugins/imagegen/builtin"
)

func main() {
	// The binary is also run again as Neo4j's supervisor, and as the built-in image back ends.
	local.SuperviseIfAsked()
	builtin.ServeIfAsked()

	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	// The first signal ends the command in good order; a second ends the process.
	context.AfterFunc(ctx, stop)
	os.Exit(cli.Run(ctx, os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}
