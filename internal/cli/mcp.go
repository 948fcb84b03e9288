package cli

import (
	"time"

	"github.com/spf13/cobra"

	"github.com/winegraph/winegraph/internal/access"
	"github.com/winegraph/winegraph/internal/app"
	"github.com/winegraph/winegraph/kg/cypher"
)

func (p *program) mcpCommand() *cobra.Command {
	var (
		timeout       time.Duration
		seller        string
		seesCustomers bool
	)
	cmd := &cobra.Command{
		Use:   "mcp",
		Short: "Serve the graph to a chatbot over MCP, on standard input and output",
		Long: "Serves the Model Context Protocol on standard input and output. No tool changes the graph.\n" +
			"`winegraph serve` has the same tools at /mcp, behind its keys.",
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			return p.withApp(cmd.Context(), app.Show, func(a *app.App) error {
				if err := a.OpenCypher(cypher.DefaultConcurrency, timeout); err != nil {
					return err
				}
				tools, err := a.Tools(cmd.Context())
				if err != nil {
					return err
				}
				chatbot := access.Caller{Name: "chatbot", Scopes: []access.Scope{access.Read, access.Cypher}}
				if seesCustomers {
					chatbot.Scopes = append(chatbot.Scopes, access.Customers)
				}
				ctx := access.As(cmd.Context(), chatbot)
				if !cmd.Flags().Changed("seller") {
					a.Go(a.CreateAnalystIndexes)
				} else if ctx, err = tools.HoldTo(ctx, seller); err != nil {
					return err
				}
				return tools.ServeStream(ctx, p.in, p.out)
			})
		},
	}
	cmd.Flags().DurationVar(&timeout, "cypher-timeout", cypher.DefaultTimeout, "`time` after which the chatbot's Cypher is stopped")
	cmd.Flags().StringVar(&seller, "seller", "", "keep every tool to what the seller of this `name` has in stock, and offer no Cypher")
	cmd.Flags().BoolVar(&seesCustomers, "customers", false, "let the chatbot run Cypher on a graph with customers, and so see them")
	return cmd
}
