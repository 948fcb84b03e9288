package cli

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/winegraph/winegraph/internal/app"
	"github.com/winegraph/winegraph/internal/reviews"
	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/ingest"
)

func (p *program) addImports(root, _ *cobra.Command) {
	var options ingest.Options
	cmd := &cobra.Command{
		Use:   "import FILE...",
		Short: "Read reviews into the graph, and account for every row",
		Args:  cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			files, cleanUp, err := p.files(args, options)
			if err != nil {
				return err
			}
			defer cleanUp()
			return p.withApp(cmd.Context(), app.Fill, func(a *app.App) error {
				err := a.Retag(cmd.Context(), p)
				for i := 0; i < len(files) && err == nil; i++ {
					err = p.Import(cmd.Context(), a, files[i])
				}
				return err
			})
		},
	}
	addReaderFlags(cmd.Flags(), &options)
	root.AddCommand(cmd)
}

func addReaderFlags(flags *pflag.FlagSet, options *ingest.Options) {
	flags.StringVar(&options.Encoding, "encoding", "", "`name` of the encoding of text files that are not UTF-8")
}

// files finds the files that arguments name, before anything slow starts.
func (p *program) files(args []string, options ingest.Options) (files []reviews.File, cleanUp func(), err error) {
	paths, err := ingest.Files(args)
	for _, path := range paths {
		files = append(files, reviews.File{Path: path, Options: options})
	}
	return files, func() {}, err
}

// Import implements app.Watcher.
func (p *program) Import(ctx context.Context, a *app.App, file reviews.File) error {
	shown := p.newProgress()
	file.Progress = func(fraction float64, rows int) { shown.show(fraction, "Imported "+count(rows)+" rows") }
	file.Rejected = func(note kg.RowNote) {
		fmt.Fprintf(p.errOut, "%s:%d: rejected: %s\n", note.Source, note.Line, note.Cause)
	}
	account, err := a.Reviews.Import(ctx, file)
	shown.end()
	if err != nil {
		return err
	}
	if p.json {
		return p.printJSON(account)
	}
	_, err = fmt.Fprintf(p.out, "%s: %s rows: %s added, %s already present, %s repeats of an earlier row, %s deleted or edited before, %s rejected\n",
		account.Name, count(account.Rows), count(account.Added), count(account.Present), count(account.Repeated),
		count(account.Retired), count(account.Rejected))
	return err
}
