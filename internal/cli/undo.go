package cli

import (
	"context"
	"fmt"
	"slices"
	"text/tabwriter"
	"time"

	"github.com/spf13/cobra"

	"github.com/winegraph/winegraph/internal/app"
	"github.com/winegraph/winegraph/kg"
)

func (p *program) importsCommand() *cobra.Command {
	list := func(cmd *cobra.Command, _ []string) error {
		return p.withApp(cmd.Context(), app.Use, func(a *app.App) error { return p.listImports(cmd.Context(), a) })
	}
	cmd := &cobra.Command{Use: "imports", Short: "List the imports, or undo one", Args: cobra.NoArgs, RunE: list}
	cmd.AddCommand(
		&cobra.Command{Use: "list", Short: "List the imports, newest first", Args: cobra.NoArgs, RunE: list},
		&cobra.Command{
			Use:   "undo ID",
			Short: "Take an import back",
			Long: "Removes an import with its reviews. A review stays if another import brought it too, or if somebody added or edited it.\n" +
				"It then loses what this import corrected or filled in.",
			Args: cobra.ExactArgs(1),
			RunE: func(cmd *cobra.Command, args []string) error {
				return p.withApp(cmd.Context(), app.Use, func(a *app.App) error { return p.undoImport(cmd.Context(), a, kg.ID(args[0])) })
			},
		},
	)
	return cmd
}

func (p *program) listImports(ctx context.Context, a *app.App) error {
	accounts, err := a.Store.Imports(ctx)
	if err != nil {
		return err
	}
	ofEvents, err := a.Customers.Imports(ctx)
	if err != nil {
		return err
	}
	accounts = append(accounts, ofEvents...)
	slices.SortStableFunc(accounts, func(a, b *kg.Import) int { return b.CreatedAt.Compare(a.CreatedAt) })
	if p.json {
		for i := 0; i < len(accounts) && err == nil; i++ {
			err = p.printJSON(accounts[i])
		}
		return err
	}
	table := tabwriter.NewWriter(p.out, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "ID\tWHEN\tROWS\tADDED\tREJECTED\tNAME")
	for _, account := range accounts {
		name := printable(account.Name)
		if !account.Complete {
			name += " (unfinished)"
		}
		fmt.Fprintf(table, "%s\t%s\t%s\t%s\t%s\t%s\n", account.ID, account.CreatedAt.Local().Format(time.DateTime),
			count(account.Rows), count(account.Added), count(account.Rejected), name)
	}
	return table.Flush()
}

func (p *program) undoImport(ctx context.Context, a *app.App, id kg.ID) error {
	if id.Is(kg.KindInteractionImport) {
		return p.undoInteractions(ctx, a, id)
	}
	shown := p.newProgress()
	undone, err := a.Catalog.Undo(ctx, id, func(fraction float64) { shown.show(fraction, "Undoing") })
	shown.end()
	switch {
	case kg.CodeOf(err) == kg.NotFound:
		return fmt.Errorf("%w; `winegraph imports` lists them", err)
	case err != nil:
		return err
	case p.json:
		return p.printJSON(undone)
	}
	_, err = fmt.Fprintf(p.out, "%s: %s removed, %s kept because they also came from elsewhere or were edited; %s of those got earlier values back\n",
		printable(undone.Name), countOf(undone.Removed, "review"), count(undone.Kept), count(undone.Reverted))
	return err
}
