package cli

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/winegraph/winegraph/internal/app"
	"github.com/winegraph/winegraph/internal/search/customers"
	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/ingest"
)

// interactionFlags turn a command from reviews to customers' events.
type interactionFlags struct {
	isSet bool
	kind  string
}

func (f *interactionFlags) add(flags *pflag.FlagSet, usage string) {
	flags.BoolVar(&f.isSet, "interactions", false, usage)
	flags.StringVar(&f.kind, "kind", "", "with --interactions, `view` or purchase, for rows that state no kind")
}

// check refuses the flags that would have no effect.
func (f *interactionFlags) check(flags *pflag.FlagSet) error {
	idle, cause := []string{"kind", "validation"}, "goes with --interactions"
	if f.isSet {
		cause = "does not go with --interactions"
		idle = []string{
			"sync", "withdraw-most", "restore-deleted", "model", "task", "split", "folds", "test", "labels", "mask", "by",
			"calibration", "paper", "filter", "critic", "merge-notes",
		}
	}
	for _, name := range idle {
		if flags.Changed(name) {
			return kg.Errorf(kg.Invalid, "--%s %s", name, cause)
		}
	}
	return nil
}

// readInteractions reads every file to its end, before anything slow starts.
func (p *program) readInteractions(ctx context.Context, args []string, options ingest.Options, f interactionFlags) ([]*customers.Content, error) {
	kind, err := customers.ParseKind(f.kind)
	if err != nil {
		return nil, err
	}
	piped := spools{}
	defer piped.remove()
	paths, err := p.pathsOf(args, piped)
	if err != nil {
		return nil, err
	}
	if paths, err = ingest.Files(paths); err != nil {
		return nil, err
	}
	all := make([]*customers.Content, len(paths))
	for i := 0; i < len(paths) && err == nil; i++ {
		options.Name = piped[paths[i]]
		all[i], err = customers.File{Path: paths[i], Options: options, Kind: kind}.Read(ctx)
	}
	return all, err
}

func (p *program) importInteractions(ctx context.Context, args []string, told importing, f interactionFlags) error {
	files, err := p.readInteractions(ctx, args, told.options, f)
	if err != nil {
		return err
	}
	if !p.config.HasOwnGraph() {
		return kg.Errorf(kg.Invalid, "interactions are with your wines, so import those first")
	}
	p.config.KeepsFormat = told.mode.DryRun
	return p.withApp(ctx, app.Fill, func(a *app.App) error {
		m, err := a.Mirror(ctx)
		if err != nil {
			return err
		}
		for _, file := range files {
			shown := p.newProgress()
			account, err := a.Customers.Import(ctx, m.View(), file, customers.Run{
				IsDry:    told.mode.DryRun,
				Progress: func(fraction float64) { shown.show(fraction, "Importing interactions") },
				Rejected: func(note kg.RowNote) {
					shown.end()
					p.printRowNote("rejected", note)
				},
			})
			if shown.end(); err != nil {
				return fmt.Errorf("%w; import the file again to go on", err)
			}
			if err := p.printInteractions(account); err != nil {
				return err
			}
		}
		return nil
	})
}

func (p *program) printInteractions(account *kg.Import) error {
	if p.json {
		return p.printJSON(account)
	}
	added := "added"
	if account.DryRun {
		added = "would be added"
	}
	_, err := fmt.Fprintf(p.out, "%s: %s: %s %s, %s already present, %s repeats of an earlier row, %s rejected\n%s",
		printable(account.Name), countOf(account.Rows, "row"), count(account.Added), added, count(account.Present),
		count(account.Repeated), count(account.Rejected), remarks(account))
	return err
}

func (p *program) undoInteractions(ctx context.Context, a *app.App, id kg.ID) error {
	undone, err := a.Customers.Undo(ctx, id)
	switch {
	case err != nil:
		return err
	case p.json:
		return p.printJSON(undone)
	}
	_, err = fmt.Fprintf(p.out, "%s: %s removed, %s kept because they also came from elsewhere\n",
		printable(undone.Name), countOf(undone.Removed, "interaction"), count(undone.Kept))
	return err
}

func (p *program) evaluateInteractions(ctx context.Context, args []string, f *evaluateFlags) error {
	if len(args) == 0 {
		return p.withApp(ctx, app.Use, func(a *app.App) error {
			m, err := a.Mirror(ctx)
			if err != nil {
				return err
			}
			result, err := a.Customers.Evaluate(ctx, m.View(), f.validation)
			if err != nil {
				return err
			}
			return p.printTables(result)
		})
	}
	files, err := p.readInteractions(ctx, args, f.reader, f.events)
	if err != nil {
		return err
	}
	for _, file := range files {
		for _, note := range file.Rejections() {
			p.printRowNote("rejected", note)
		}
	}
	result, err := customers.EvaluateFiles(ctx, files, f.validation)
	if err != nil {
		return err
	}
	return p.printTables(result)
}

func (p *program) customersCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "customers", Short: "Forget a customer"}
	cmd.AddCommand(&cobra.Command{
		Use: "forget ID", Short: "Remove a customer with all that they did", Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			return p.withApp(cmd.Context(), app.Use, func(a *app.App) error {
				done, _, err := a.Customers.Forget(cmd.Context(), args[0])
				switch {
				case err != nil:
					return err
				case !done.Found:
					return kg.Errorf(kg.NotFound, "there is no customer with that ID")
				case p.json:
					return p.printJSON(done)
				}
				_, err = fmt.Fprintf(p.out, "Forgot the customer, with %s\n", countOf(done.Interactions, "interaction"))
				return err
			})
		},
	})
	return cmd
}
