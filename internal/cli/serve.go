package cli

import (
	"fmt"
	"net"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/winegraph/winegraph/internal/app"
	"github.com/winegraph/winegraph/internal/transport/budget"
	"github.com/winegraph/winegraph/internal/transport/explorer"
	"github.com/winegraph/winegraph/internal/transport/web"
	"github.com/winegraph/winegraph/kg/cypher"
	"github.com/winegraph/winegraph/kg/ingest"
)

func (p *program) serveCommand() *cobra.Command {
	var (
		serving app.Serving
		options ingest.Options
	)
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
			serving.Files, serving.Watcher = files, p
			return app.Serve(cmd.Context(), p.config, serving, p.log)
		},
	}
	addServingFlags(cmd.Flags(), &serving)
	addReaderFlags(cmd.Flags(), &options)
	p.addImageFlags(cmd)
	return cmd
}

func addServingFlags(flags *pflag.FlagSet, c *app.Serving) {
	flags.StringVar(&c.Listen, "listen", "127.0.0.1:8080", "`host:port` to listen on")
	flags.StringVar(&c.AdminKey, "admin-key", "", "admin `key`, in place of the one in the data folder; prefer the environment variable")
	flags.StringSliceVar(&c.Public, "public", nil, "`scopes` that need no key, such as read (default read on loopback, and none elsewhere)")
	flags.StringVar(&c.Issuer.URL, "jwt-issuer", "", "accept JWTs from the issuer at this `URL`")
	flags.StringVar(&c.Issuer.Audience, "jwt-audience", "", "the `audience` that they must name")
	flags.StringVar(&c.Issuer.KeysURL, "jwt-keys-url", "", "`URL` of the issuer's signing keys (default by OpenID discovery)")
	flags.StringVar(&c.Issuer.Scopes, "jwt-scopes", "", "`scopes`, parted by spaces, that MCP clients should ask the issuer for")
	flags.StringSliceVar(&c.AllowedHosts, "allowed-hosts", nil, "host `names` to answer to besides localhost (default none on loopback, and any elsewhere)")
	flags.StringSliceVar(&c.CORSOrigins, "cors-origin", nil, "`origins` whose pages may call the server, such as http://localhost:3000 or https://*.example.com")
	flags.StringSliceVar(&c.TrustedProxies, "trusted-proxies", nil, "`networks` of proxies whose X-Forwarded-For is believed, besides loopback")

	flags.IntVar(&c.RateLimit, "rate-limit", 0, fmt.Sprintf(
		"`requests` a second for each client (default %d without a key, %d with one, %d on loopback)", web.KeylessRate, web.KeyedRate, web.LoopbackRate))
	flags.IntVar(&c.MaxCost, "max-cost", budget.DefaultMaxCost, "highest `cost` of one operation; a plain field costs 1")
	flags.DurationVar(&c.CypherTimeout, "cypher-timeout", cypher.DefaultTimeout, "`time` after which a client's Cypher is stopped")
	flags.IntVar(&c.CypherConcurrency, "cypher-concurrency", cypher.DefaultConcurrency, "`number` of Cypher queries that may run at once")

	flags.DurationVar(&c.CacheMaxAge, "cache-max-age", 0, "`time` for which caches may reuse the answer to a GraphQL GET without asking again")
	flags.BoolVar(&c.NoCompression, "no-compression", false, "never compress responses, as behind a proxy that does")
	flags.BoolVar(&c.LogRequests, "log-requests", false, "log a line for each request")
	flags.StringVar(&c.OTLPEndpoint, "otlp-endpoint", "", "send traces to the OpenTelemetry collector at this `URL`, by OTLP over HTTP")
}

// Ready implements app.Watcher.
func (p *program) Ready(s *app.Server) {
	view := s.Mirror.View()
	what := "reviews"
	if s.IsSample {
		what = "sample reviews (invented; `winegraph serve FILE` serves your own)"
	}
	base := baseURL(s.Address)
	link := base + "/"
	if isTerminal(p.errOut) { // No log gets the key.
		link = explorer.SignInLink(base, s.AdminKey)
	}
	fmt.Fprintf(p.errOut, "\nServing %s %s\n  GraphQL    %s/graphql\n  MCP        %[3]s/mcp\n  GraphiQL   %[3]s/graphiql\n  Explorer   %s\n",
		count(view.AllReviews().Count()), what, base, link)
	if s.Serving.AdminKey == "" {
		fmt.Fprintf(p.errOut, "  Admin key  in %s\n", s.Config.AdminKeyFile())
	}
}

func baseURL(address net.Addr) string {
	if tcp, ok := address.(*net.TCPAddr); ok && tcp.IP.IsUnspecified() {
		return fmt.Sprintf("http://localhost:%d", tcp.Port)
	}
	return "http://" + address.String()
}
