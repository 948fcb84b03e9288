package cli

import (
	"github.com/spf13/cobra"

	"github.com/winegraph/winegraph/kg/cypher"
)

func (p *program) addAnalysts(root, serve *cobra.Command) {
	root.AddCommand(p.cypherCommand(), p.exportCommand(), p.doctorCommand(), p.mcpCommand())
	flags, c := serve.Flags(), &p.serving.AnalystConfig
	flags.DurationVar(&c.CypherTimeout, "cypher-timeout", cypher.DefaultTimeout, "`time` after which a client's Cypher is stopped")
	flags.IntVar(&c.CypherConcurrency, "cypher-concurrency", cypher.DefaultConcurrency, "`number` of Cypher queries that may run at once")
	flags.StringSliceVar(&c.CORSOrigins, "cors-origin", nil, "`origins` whose pages may call the server, such as http://localhost:3000 or https://*.example.com")
	flags.DurationVar(&c.CacheMaxAge, "cache-max-age", 0, "`time` for which caches may reuse the answer to a GraphQL GET without asking again")
	flags.BoolVar(&c.NoCompression, "no-compression", false, "never compress responses, as behind a proxy that does")
}
