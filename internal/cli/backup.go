package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/spf13/cobra"

	"github.com/winegraph/winegraph/internal/app"
	"github.com/winegraph/winegraph/internal/catalog"
	"github.com/winegraph/winegraph/internal/catalog/backup"
)

func (p *program) backupCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "backup FILE",
		Short: "Write the graph, its models and its images to one zip file",
		Long: "Writes the graph, with all that analysts added to it, and its models and images to one zip file; - is standard output.\n" +
			"A server goes on answering and writing meanwhile.",
		Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error { return p.backUp(cmd.Context(), args[0]) },
	}
}

func (p *program) backUp(ctx context.Context, path string) (err error) {
	var written *backup.Written
	write := func(out io.Writer) error {
		err := p.withApp(ctx, app.Use, func(a *app.App) (err error) {
			written, err = backup.Write(ctx, a.Store, a.Blobs, a.Dir)
			return err
		})
		if err != nil {
			return err
		}
		defer written.Close()
		_, err = io.Copy(out, written.File)
		return err
	}
	switch {
	case !p.config.HasGraph():
		err = fmt.Errorf("%s holds no graph to back up; see --data", p.config.Data)
	case path == "-" && isTerminal(p.out):
		err = errors.New("a backup is binary; name a file, or pipe it")
	default:
		err = p.writeWhole(ctx, path, 0o600, write)
	}
	if err != nil {
		return err
	}
	if p.json && path != "-" {
		err = p.printJSON(written)
	} else {
		fmt.Fprintf(p.errOut, "Backed up %s.\n", describeCounts(written.Counts))
	}
	if len(written.Missing) > 0 {
		return fmt.Errorf("the backup lacks the files of %d models and images, such as %s; are --data and --blobs the server's?",
			len(written.Missing), written.Missing[0])
	}
	return err
}

func (p *program) restoreCommand() *cobra.Command {
	var dryRun bool
	cmd := &cobra.Command{
		Use:   "restore FILE",
		Short: "Fill an empty graph from a backup",
		Long:  "Checks a backup, and fills an empty graph from it; - is standard input. If it is cut short, run it again.",
		Args:  cobra.ExactArgs(1),
		RunE:  func(cmd *cobra.Command, args []string) error { return p.restore(cmd.Context(), args[0], dryRun) },
	}
	cmd.Flags().BoolVar(&dryRun, "dry-run", false, "only check that the backup is whole; needs no database")
	return cmd
}

func (p *program) restore(ctx context.Context, path string, dryRun bool) (err error) {
	if path == "-" {
		if path, err = catalog.Spool(p.in); err != nil {
			return err
		}
		defer os.Remove(path)
	}
	archive, err := backup.Open(ctx, path)
	if err != nil {
		return err
	}
	defer archive.Close()
	restored, verb := backup.Restored{Counts: archive.Counts()}, "The backup is whole:"
	if !dryRun {
		shown := p.newProgress()
		restored, err = app.Restore(ctx, p.config, archive, p.log, func(fraction float64) { shown.show(fraction, "Restoring") })
		shown.end()
		if err != nil {
			return err
		}
		verb = "Restored"
	}
	for _, name := range restored.RefusedRules {
		p.log.Warn("this Neo4j would not create a constraint or index of the backup", "name", name)
	}
	if p.json {
		return p.printJSON(restored)
	}
	_, err = fmt.Fprintf(p.out, "%s %s.\n", verb, describeCounts(restored.Counts))
	return err
}

func describeCounts(c backup.Counts) string {
	return fmt.Sprintf("%s nodes, %s relationships and %s files", count(c.Nodes), count(c.Edges), count(c.Blobs))
}
