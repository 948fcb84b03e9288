package cli

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"strings"
	"text/tabwriter"

	"github.com/winegraph/winegraph/internal/app"
	"github.com/winegraph/winegraph/internal/catalog"
	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/export"
	"github.com/winegraph/winegraph/kg/ingest"
)

// dryRun shows what the files hold, and then, if there is a graph, what each would do to it.
func (p *program) dryRun(ctx context.Context, files []catalog.File) error {
	if err := eachFile(files, func(file catalog.File) error { return p.preview(ctx, file) }); err != nil || !p.config.HasOwnGraph() {
		return err
	}
	p.config.KeepsFormat, p.config.Wheel = true, ""
	err := p.withApp(ctx, app.Fill, func(a *app.App) error {
		return eachFile(files, func(file catalog.File) error {
			file.Changed = func(change kg.RowChange) { p.printChange("would change", change) }
			account, err := a.Catalog.Import(ctx, file)
			if err != nil {
				return err
			}
			summary := outcomes(account)
			if account.Withdrawn > 0 {
				summary += ", " + count(account.Withdrawn) + " withdrawn"
			}
			_, err = fmt.Fprintf(p.report(), "%s: the graph would have %s\n", account.Name, summary)
			return err
		})
	})
	// Reading needs no database, so this is no failure.
	if err != nil && ctx.Err() == nil {
		fmt.Fprintf(p.errOut, "not compared with the graph: %v\n", err)
	}
	return ctx.Err()
}

// report is where counts go: not among JSON lines.
func (p *program) report() io.Writer {
	if p.json {
		return p.errOut
	}
	return p.out
}

// preview prints what a file would give: every review, wine or offer as JSON, or else the first few as a table.
func (p *program) preview(ctx context.Context, file catalog.File) error {
	var (
		account kg.Import
		preview catalog.Preview
		layout  = export.Records()
		values  = make([]any, len(layout.Columns))
	)
	lines, err := export.NewWriter(p.out, export.JSONLines, layout.Columns)
	if err != nil {
		return err
	}
	summary, err := ingest.Read(ctx, file.Path, file.Options, func(row ingest.Row) error {
		account.Rows++
		if row.Rejection != "" {
			account.Rejected++
			p.printRowNote("rejected", kg.RowNote{Source: row.Source, Line: row.Line, Cause: row.Rejection})
			return nil
		}
		if row.Skip != "" {
			account.SkippedRows++
			p.printRowNote("skipped", kg.RowNote{Source: row.Source, Line: row.Line, Cause: row.Skip})
			return nil
		}
		for _, warning := range row.Warnings {
			p.printRowNote("warning", kg.RowNote{Source: row.Source, Line: row.Line, Cause: warning})
		}
		account.Warned += min(len(row.Warnings), 1)
		switch {
		case p.json && row.Offer != nil:
			return p.printJSON(map[string]any{"offer": row.Offer, "records": append([]kg.Record{row.Record}, row.MoreReviews...)})
		case p.json:
			for _, record := range append([]kg.Record{row.Record}, row.MoreReviews...) {
				layout.Fill(values, export.Item{Record: &record})
				if err := lines.Write(values); err != nil {
					return err
				}
			}
		default:
			preview.Add(row)
		}
		return nil
	})
	if err := cmp.Or(lines.Close(), err, printPreview(p.out, preview)); err != nil {
		return err
	}
	account.UnusedColumns, account.Skipped = summary.UnusedColumns, summary.Skipped
	fmt.Fprintf(p.report(), "%s: %s: %s read, %s rejected; nothing was written\n%s",
		file.Name(), countOf(account.Rows, "row"), count(account.Rows-account.Rejected-account.SkippedRows), count(account.Rejected), remarks(&account))
	if account.Rejected > 0 && account.Rejected == account.Rows-account.SkippedRows {
		return fmt.Errorf("%s: every row is rejected", file.Name())
	}
	return nil
}

func printPreview(out io.Writer, preview catalog.Preview) error {
	if len(preview.Rows) == 0 {
		return nil
	}
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, strings.ToUpper(strings.Join(preview.Header, "\t")))
	for _, cells := range preview.Rows {
		fmt.Fprintln(table, strings.Join(cells, "\t"))
	}
	return table.Flush()
}
