package cli

import (
	"fmt"
	"io"
	"log/slog"
	"strings"

	"github.com/spf13/cobra"

	"github.com/winegraph/winegraph/internal/buildinfo"
	"github.com/winegraph/winegraph/internal/transport/budget"
	"github.com/winegraph/winegraph/internal/transport/web"
)

func (p *program) addOperations(root, serve *cobra.Command) {
	root.Version = buildinfo.Version()
	root.AddCommand(p.keysCommand(), p.backupCommand(), p.restoreCommand())
	root.PersistentFlags().StringVar(&p.logging.level, "log-level", "info", "least `level` to log: debug, info, warn or error")
	root.PersistentFlags().StringVar(&p.logging.format, "log-format", "text", "`format` of the log: text or json")

	flags, c := serve.Flags(), &p.serving.OperationConfig
	flags.StringVar(&c.AdminKey, "admin-key", "", "admin `key`, in place of the one in the data folder; prefer the environment variable")
	flags.StringSliceVar(&c.Public, "public", nil, "`scopes` that need no key, such as read (default read on loopback, and none elsewhere)")
	flags.StringVar(&c.Issuer.URL, "jwt-issuer", "", "accept JWTs from the issuer at this `URL`")
	flags.StringVar(&c.Issuer.Audience, "jwt-audience", "", "the `audience` that they must name")
	flags.StringVar(&c.Issuer.KeysURL, "jwt-keys-url", "", "`URL` of the issuer's signing keys (default by OpenID discovery)")
	flags.StringSliceVar(&c.AllowedHosts, "allowed-hosts", nil, "host `names` to answer to besides localhost (default none on loopback, and any elsewhere)")
	flags.StringSliceVar(&c.TrustedProxies, "trusted-proxies", nil, "`networks` of proxies whose X-Forwarded-For is believed, besides loopback")
	flags.IntVar(&c.RateLimit, "rate-limit", 0, fmt.Sprintf(
		"`requests` a second for each client (default %d without a key, %d with one, %d on loopback)", web.KeylessRate, web.KeyedRate, web.LoopbackRate))
	flags.IntVar(&c.MaxCost, "max-cost", budget.DefaultMaxCost, "highest `cost` of one operation; a plain field costs 1")
	flags.BoolVar(&c.LogRequests, "log-requests", false, "log a line for each request")
	flags.StringVar(&c.OTLPEndpoint, "otlp-endpoint", "", "send traces to the OpenTelemetry collector at this `URL`, by OTLP over HTTP")
}

type logOptions struct{ level, format string }

func (o logOptions) logger(out io.Writer) (*slog.Logger, error) {
	var level slog.Level
	if level.UnmarshalText([]byte(o.level)) != nil {
		return nil, fmt.Errorf("--log-level is debug, info, warn or error, not %q", o.level)
	}
	options := &slog.HandlerOptions{Level: level}
	switch strings.ToLower(o.format) {
	case "text":
		return slog.New(slog.NewTextHandler(out, options)), nil
	case "json":
		return slog.New(slog.NewJSONHandler(out, options)), nil
	}
	return nil, fmt.Errorf("--log-format is text or json, not %q", o.format)
}
