package cli

import (
	"cmp"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/winegraph/winegraph/internal/app"
	"github.com/winegraph/winegraph/internal/catalog/exports"
	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/export"
)

func (p *program) exportCommand() *cobra.Command {
	var (
		request        exports.Request
		format, filter string
	)
	cmd := &cobra.Command{
		Use:   "export [FILE]",
		Short: "Write reviews as CSV, JSON Lines or Parquet",
		Long:  "Writes reviews to a file, or to standard output. Importing the file gives the same graph.",
		Example: `  winegraph export reviews.parquet
  winegraph export --filter '{"points": {"gte": 90}, "wine": {"region": ["Spain"]}}' > spain.csv
  winegraph export --features matrix.csv`,
		Args: cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) (err error) {
			path := cmp.Or(append(args, "-")...)
			if request.Format, err = p.exportFormat(format, path); err != nil {
				return err
			}
			if request.Filter, err = exports.ParseFilter([]byte(filter)); err != nil {
				return err
			}
			var rows int
			err = p.writeWhole(cmd.Context(), path, 0o666, func(out io.Writer) error {
				return p.withApp(cmd.Context(), app.Show, func(a *app.App) (err error) {
					rows, err = a.Exports().Export(cmd.Context(), request, out)
					return err
				})
			})
			switch {
			case err != nil:
				return err
			case p.json && path != "-":
				return p.printJSON(map[string]any{"file": path, "rows": rows})
			}
			fmt.Fprintf(p.errOut, "Exported %s reviews.\n", count(rows))
			return nil
		},
	}
	cmd.Flags().StringVar(&format, "format", "", "`format`: csv, jsonl or parquet (default by the file's name, or csv)")
	cmd.Flags().StringVar(&filter, "filter", "", "a ReviewFilter of the GraphQL schema, as `JSON`")
	cmd.Flags().BoolVar(&request.Features, "features", false, "write the wheel's feature matrix: a column for each descriptor, subcategory and category")
	return cmd
}

func (p *program) exportFormat(name, path string) (export.Format, error) {
	switch {
	case name != "":
		return export.ParseFormat(name)
	case path != "-":
		format, err := export.FormatOf(path)
		if err != nil {
			return "", kg.Errorf(kg.Invalid, "end the file's name in .csv, .jsonl or .parquet, or give --format")
		}
		return format, nil
	case p.json:
		return export.JSONLines, nil
	}
	return export.CSV, nil
}
