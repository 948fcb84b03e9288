package cli

import (
	"fmt"
	"net"

	"github.com/spf13/cobra"

	"github.com/winegraph/winegraph/internal/app"
	"github.com/winegraph/winegraph/kg/ingest"
)

func (p *program) serveCommand() *cobra.Command {
	var options ingest.Options
	cmd := &cobra.Command{
		Use:   "serve [FILE...]",
		Short: "Import the files, train the default model if there is none, and serve the graph",
		Long: "Imports the files, trains the default model if there is none, and serves the graph.\n" +
			"With no files and no graph of your own yet, it serves a sample.",
		RunE: func(cmd *cobra.Command, args []string) error {
			files, cleanUp, err := p.files(args, options)
			if err != nil {
				return err
			}
			defer cleanUp()
			p.serving.Files, p.serving.Watcher = files, p
			return app.Serve(cmd.Context(), p.config, p.serving, p.log)
		},
	}
	cmd.Flags().StringVar(&p.serving.Listen, "listen", "127.0.0.1:8080", "`host:port` to listen on")
	addReaderFlags(cmd.Flags(), &options)
	return cmd
}

// Ready implements app.Watcher.
func (p *program) Ready(s *app.Server) {
	view := s.Mirror.View()
	what := "reviews"
	if s.IsSample {
		what = "sample reviews (invented; `winegraph serve FILE` serves your own)"
	}
	fmt.Fprintf(p.errOut, "\nServing %s %s\n  GraphQL    %s/graphql\n", count(view.AllReviews().Count()), what, baseURL(s.Address))
	p.printExplorerLink(s)
	if p.serving.AdminKey == "" {
		fmt.Fprintf(p.errOut, "  Admin key  in %s\n", s.Config.AdminKeyFile())
	}
}

func baseURL(address net.Addr) string {
	if tcp, ok := address.(*net.TCPAddr); ok && tcp.IP.IsUnspecified() {
		return fmt.Sprintf("http://localhost:%d", tcp.Port)
	}
	return "http://" + address.String()
}

func (p *program) reindexCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "reindex",
		Short: "Have every server read the graph again, after writes made directly over Bolt",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			return p.withApp(cmd.Context(), app.Use, func(a *app.App) error {
				version, err := a.Store.Reindex(cmd.Context())
				if err != nil {
					return err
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
