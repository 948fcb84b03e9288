package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/winegraph/winegraph/internal/app"
)

func (p *program) reindexCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "reindex",
		Short: "Have every server read the graph again, after writes made directly over Bolt",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			return p.withApp(cmd.Context(), app.Use, func(a *app.App) error {
				version, err := a.Store.Reindex(cmd.Context())
				if err != nil {
					return fmt.Errorf("tell the servers to reindex: %w", err)
				}
				if p.json {
					return p.printJSON(map[string]int64{"version": version})
				}
				_, err = fmt.Fprintf(p.out, "Servers are reading the graph again, and have done so once they answer with version %d.\n", version)
				return err
			})
		},
	}
}
