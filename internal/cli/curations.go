package cli

import (
	"context"
	"fmt"
	"text/tabwriter"
	"time"

	"github.com/spf13/cobra"

	"github.com/winegraph/winegraph/internal/app"
	"github.com/winegraph/winegraph/internal/catalog"
	"github.com/winegraph/winegraph/kg"
)

func (p *program) listCurationsCommand() *cobra.Command {
	var (
		first     int
		after, by string
	)
	cmd := &cobra.Command{
		Use: "list", Short: "List the corrections, newest first", Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			window, where := kg.Window{First: &first}, map[string]any{}
			if after != "" {
				window.After = &after
			}
			if by != "" {
				where["by"] = by
			}
			return p.withApp(cmd.Context(), app.Use, func(a *app.App) error { return p.listCurations(cmd.Context(), a, where, window) })
		},
	}
	cmd.Flags().IntVar(&first, "first", 50, fmt.Sprintf("`number` to list, up to %d", kg.MaxPageSize))
	cmd.Flags().StringVar(&after, "after", "", "`cursor` at which the last list ended")
	cmd.Flags().StringVar(&by, "by", "", "only those of this key or user `name`, or of \"migration\"")
	return cmd
}

func (p *program) listCurations(ctx context.Context, a *app.App, where map[string]any, window kg.Window) error {
	page, err := a.Catalog.PageOfDocuments(ctx, kg.KindCuration, where, window)
	if err != nil {
		return err
	}
	curations, err := catalog.Documents[*kg.Curation](ctx, a.Catalog, page.IDs)
	if err != nil {
		return err
	}
	if err := p.printCurations(curations); err != nil {
		return err
	}
	if page.HasNext && len(page.IDs) > 0 {
		fmt.Fprintf(p.errOut, "There are %s in all. For the next, add --after %s\n", count(page.Total), page.Cursor(len(page.IDs)-1))
	}
	return nil
}

func (p *program) printCurations(curations []*kg.Curation) (err error) {
	if p.json {
		for i := 0; i < len(curations) && err == nil; i++ {
			shown := *curations[i]
			shown.Before = ""
			err = p.printJSON(shown)
		}
		return err
	}
	table := tabwriter.NewWriter(p.out, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "ID\tWHEN\tBY\tWHAT")
	for _, c := range curations {
		what := c.Summary
		if c.UndoneBy != nil {
			what += fmt.Sprintf(" (undone by %s)", *c.UndoneBy)
		}
		fmt.Fprintf(table, "%s\t%s\t%s\t%s\n", c.ID, c.CreatedAt.Local().Format(time.DateTime), printable(c.By), printable(what))
	}
	return table.Flush()
}
