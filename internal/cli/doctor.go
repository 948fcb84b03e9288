package cli

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/winegraph/winegraph/internal/app"
)

func (p *program) doctorCommand() *cobra.Command {
	var hold bool
	cmd := &cobra.Command{
		Use:   "doctor",
		Short: "Check the graph and the neural worker, and say how to connect to Neo4j",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			ctx := cmd.Context()
			return p.withApp(ctx, app.Show, func(a *app.App) error {
				checkup, err := a.Checkup(ctx)
				if err != nil {
					return err
				}
				if p.json {
					err = p.printJSON(checkup)
				} else {
					p.printCheckup(checkup)
				}
				if err != nil || !hold {
					return err
				}
				if err := a.AwaitAnalystIndexes(ctx); err != nil {
					return err
				}
				fmt.Fprintln(p.errOut, "Keeping Neo4j up until Ctrl-C.")
				<-ctx.Done()
				return nil
			})
		},
	}
	cmd.Flags().BoolVar(&hold, "hold", false, "keep the managed Neo4j up until interrupted")
	return cmd
}

func (p *program) printCheckup(c app.Checkup) {
	graph := fmt.Sprintf("%s reviews of %s wines; models: %d; version %d", count(c.Reviews), count(c.Wines), c.Models, c.Version)
	switch {
	case c.Reviews == 0:
		graph = "empty; `winegraph serve` serves a sample, and `winegraph import FILE` brings your own reviews"
	case c.IsSample:
		graph = "the sample: " + graph
	}
	owner, password, secret := "yours", "the one that you gave winegraph", `"$WINEGRAPH_NEO4J_PASSWORD"`
	if c.IsManaged {
		owner, password, secret = "managed", "in "+c.PasswordFile, `"$(cat `+shellQuoted(c.PasswordFile)+`)"`
	}
	device := c.NeuralDevice.Reason
	if c.NeuralDevice.Name != "" {
		device = "on " + c.NeuralDevice.Name + ": " + device
	}
	fmt.Fprintf(p.out, `Data      %[1]s
Graph     %[2]s
Neural    %[9]s
Neo4j     %[3]s (%[4]s), at %[5]s
User      %[6]s
Password  %[7]s

cypher-shell   NEO4J_PASSWORD=%[8]s cypher-shell -a %[5]s -u %[6]s
Neo4j Browser  in Neo4j Desktop, add a remote connection to %[5]s
A driver       GraphDatabase.driver("%[5]s", auth=("%[6]s", password))

This user may change anything. After writing to wines or reviews, run "winegraph reindex".
To let others only read, give them a key with the cypher scope.
`, c.Data, graph, c.Neo4j, owner, c.URI, c.User, password, secret, device)
	if c.IsManaged {
		fmt.Fprintln(p.out, `Neo4j runs only while a command does: keep "winegraph serve" or "winegraph doctor --hold" running.`)
	}
}

func shellQuoted(text string) string { return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'" }
