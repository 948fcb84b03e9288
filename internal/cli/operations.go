package cli

import (
	"io"
	"log/slog"

	"github.com/spf13/cobra"
)

func (p *program) addOperations(root, serve *cobra.Command) {
	root.PersistentFlags().StringVar(&p.logging.level, "log-level", "info", "least `level` to log: debug, info, warn or error")
	serve.Flags().StringVar(&p.serving.AdminKey, "admin-key", "", "admin `key`, in place of the one in the data folder; prefer the environment variable")
}

type logOptions struct{ level string }

func (o logOptions) logger(out io.Writer) (*slog.Logger, error) {
	var level slog.Level
	err := level.UnmarshalText([]byte(o.level))
	return slog.New(slog.NewTextHandler(out, &slog.HandlerOptions{Level: level})), err
}
