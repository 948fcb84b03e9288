package cli

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/winegraph/winegraph/internal/app"
	"github.com/winegraph/winegraph/internal/catalog"
	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/ingest"
	"github.com/winegraph/winegraph/kg/ingest/cell"
)

// importing is what import and scrape are told alike.
type importing struct {
	options ingest.Options
	mode    catalog.Mode
}

func (i *importing) addFlags(cmd *cobra.Command) {
	addReaderFlags(cmd.Flags(), &i.options)
	cmd.Flags().BoolVar(&i.mode.DryRun, "dry-run", false, "show what would be read, and what it would change if there is a graph; with --json, one review a line")
	cmd.Flags().StringVar(&i.options.Seller, "seller", "", "`name` of the shop whose feed this is; its rows are then offers")
	cmd.Flags().BoolVar(&i.mode.Syncs, "sync", false, "also withdraw the seller's offers that the feed lacks")
	cmd.Flags().BoolVar(&i.mode.WithdrawsMost, "withdraw-most", false, "let --sync withdraw more than half of them")
	cmd.Flags().BoolVar(&i.mode.RestoresDeleted, "restore-deleted", false, "bring back the deleted reviews that the files have")
}

func (p *program) importCommand() *cobra.Command {
	var (
		told   importing
		events interactionFlags
	)
	cmd := &cobra.Command{
		Use:   "import FILE...",
		Short: "Read reviews, wines or a shop's offers into the graph, and account for every row",
		Long: "Reads CSV, TSV, JSON, JSON Lines, xlsx, Parquet and saved pages, plain, gzipped or zipped,\n" +
			"from files, folders or standard input (-). Importing a file twice changes nothing.",
		Example: "  winegraph import winemag-data-130k-v2.csv\n" +
			"  winegraph import --seller 'Corner Cellars' --sync products_export.csv\n" +
			"  winegraph import --interactions orders.csv\n" +
			"  winegraph import --dry-run --map text=Impressions cellar.xlsx",
		Args: cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := events.check(cmd.Flags()); err != nil {
				return err
			}
			if events.isSet {
				return p.importInteractions(cmd.Context(), args, told, events)
			}
			files, cleanUp, err := p.files(args, told.options)
			if err != nil {
				return err
			}
			defer cleanUp()
			return p.importFiles(cmd.Context(), files, told.mode)
		},
	}
	told.addFlags(cmd)
	events.add(cmd.Flags(), "the files hold customers' views, purchases and ratings, in the columns customer, sku, kind, rating and date")
	return cmd
}

// importFiles writes nothing, and starts no database, unless every file can be read to its end.
func (p *program) importFiles(ctx context.Context, files []catalog.File, mode catalog.Mode) error {
	for i := range files {
		if err := mode.Validate(files[i].Options); err != nil {
			return err
		}
		files[i].Mode = mode
	}
	if mode.Syncs && len(files) > 1 {
		return kg.Errorf(kg.Invalid, "--sync takes one file with the whole shop, since each would withdraw the others' offers; a zip of several will do")
	}
	if mode.DryRun {
		return p.dryRun(ctx, files)
	}
	if err := eachFile(files, func(file catalog.File) error { return p.check(ctx, file) }); err != nil {
		return err
	}
	p.config.SetsWheel = true
	a, files, err := app.OpenToImport(ctx, p.config, files, p, p.log)
	if err != nil {
		return err
	}
	if err = a.CatchUp(ctx, p); err == nil {
		err = eachFile(files, func(file catalog.File) error { return p.Import(ctx, a, file) })
	}
	return errors.Join(err, a.Close())
}

func eachFile(files []catalog.File, do func(catalog.File) error) error {
	for _, file := range files {
		if err := do(file); err != nil {
			return err
		}
	}
	return nil
}

func (p *program) check(ctx context.Context, file catalog.File) error {
	shown := p.newProgress()
	defer shown.end()
	file.Options.Progress = func(read, total int64) { shown.show(float64(read)/float64(max(total, 1)), "Checking "+file.Name()) }
	return file.Check(ctx)
}

// Import implements app.Watcher.
func (p *program) Import(ctx context.Context, a *app.App, file catalog.File) error {
	shown := p.newProgress()
	file.Progress = func(fraction float64, rows int) { shown.show(fraction, "Imported "+count(rows)+" rows") }
	file.Rejected = func(note kg.RowNote) {
		shown.end()
		p.printRowNote("rejected", note)
	}
	file.Changed = func(change kg.RowChange) {
		shown.end()
		p.printChange("changed", change)
	}
	account, err := a.Catalog.Import(ctx, file)
	shown.end()
	if err != nil {
		if account != nil && account.Rows > 0 {
			fmt.Fprintf(p.errOut, "%s: stopped after %s rows. Import it again to go on, or take them back: winegraph imports undo %s\n",
				account.Name, count(account.Rows), account.ID)
		}
		return err
	}
	if p.json {
		return p.printJSON(account)
	}
	p.printWarnings(account)
	_, err = fmt.Fprintf(p.out, "%s: %s: %s, %s rejected\n%s", account.Name, countOf(account.Rows, "row"), outcomes(account), count(account.Rejected), remarks(account))
	return err
}

func outcomes(account *kg.Import) string {
	present := count(account.Present-account.Updated) + " already present"
	if account.Updated > 0 {
		present = count(account.Updated) + " updated, " + present
	}
	return fmt.Sprintf("%s added, %s, %s repeats of an earlier row, %s deleted or edited before",
		count(account.Added), present, count(account.Repeated), count(account.Retired))
}

func (p *program) printChange(kind string, c kg.RowChange) {
	cause := fmt.Sprintf("%s of %s from %q to %q", c.Field, c.Title, c.From, c.To)
	if c.From == "" {
		cause = fmt.Sprintf("%s of %s, which was unknown, to %q", c.Field, c.Title, c.To)
	}
	p.printRowNote(kind, kg.RowNote{Source: c.Source, Line: c.Line, Cause: cause})
}

func (p *program) printRowNote(kind string, note kg.RowNote) {
	fmt.Fprintf(p.errOut, "%s:%d: %s: %s\n", printable(note.Source), note.Line, kind, printable(note.Cause))
}

// shownWarnings is enough to see what is wrong with a column.
const shownWarnings = 20

func (p *program) printWarnings(account *kg.Import) {
	for _, note := range account.Warnings[:min(len(account.Warnings), shownWarnings)] {
		p.printRowNote("warning", note)
	}
	for _, note := range account.Skips[:min(len(account.Skips), shownWarnings)] {
		p.printRowNote("skipped", note)
	}
}

// remarks are the lines below an import's counts, each only if there is something to say.
func remarks(account *kg.Import) string {
	var lines strings.Builder
	remark := func(what string, number int) {
		if number > 0 {
			fmt.Fprintf(&lines, "  %s: %s\n", what, count(number))
		}
	}
	if account.ReviewsAdded != account.Added || account.Seller != "" {
		remark("new wines", account.WinesAdded)
		remark("new reviews", account.ReviewsAdded)
	}
	remark("offers withdrawn", account.Withdrawn)
	remark("unknown facts filled in", account.Filled)
	remark("rows skipped", account.SkippedRows)
	remark("rows with a warning", account.Warned)
	if len(account.UnusedColumns) > 0 {
		fmt.Fprintf(&lines, "  columns not used: %s\n", printable(strings.Join(account.UnusedColumns, ", ")))
	}
	for _, skipped := range account.Skipped {
		fmt.Fprintf(&lines, "  skipped %s\n", printable(skipped))
	}
	return lines.String()
}

// countOf writes "1 row" or "1,200 rows".
func countOf(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return count(n) + " " + noun
}

// printable keeps a file's control characters from the terminal.
func printable(text string) string { return cell.Squeeze(text) }
