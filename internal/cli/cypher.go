package cli

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"math"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/winegraph/winegraph/internal/app"
	"github.com/winegraph/winegraph/internal/catalog/exports"
	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/cypher"
	"github.com/winegraph/winegraph/kg/export"
	"github.com/winegraph/winegraph/ml/eval/table"
)

const (
	tableFormat = "table"
	tableRows   = 1000
)

type cypherOptions struct {
	format, parameters string
	named              []string
	limits             cypher.Limits
}

func (p *program) cypherCommand() *cobra.Command {
	var o cypherOptions
	cmd := &cobra.Command{
		Use:   "cypher STATEMENT",
		Short: "Run Cypher that reads the graph",
		Long: "Runs one Cypher statement that only reads the graph; - reads it from standard input.\n" +
			"Begin it with EXPLAIN or PROFILE to see its plan. Ctrl-C ends it in Neo4j too.",
		Example: `  winegraph cypher 'MATCH (r:Review) WHERE r.points >= $least RETURN count(r)' --param least=95
  winegraph cypher --format csv - < query.cypher > result.csv`,
		Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error { return p.runCypher(cmd.Context(), args[0], o) },
	}
	flags := cmd.Flags()
	flags.StringVar(&o.format, "format", "", "`format` of the result: table, csv, jsonl or json (default table)")
	flags.StringArrayVarP(&o.named, "param", "p", nil, "a parameter as `name=value`; the value is JSON, or else text")
	flags.StringVar(&o.parameters, "params", "{}", "parameters as a JSON `object`")
	flags.IntVar(&o.limits.Rows, "max-rows", 0, "cut the result after this `number` of rows (default 1,000 in a table, and all otherwise)")
	flags.DurationVar(&o.limits.Timeout, "timeout", time.Minute, "`time` after which the query is stopped")
	return cmd
}

func (p *program) runCypher(ctx context.Context, statement string, o cypherOptions) error {
	query, err := o.query(statement, p.in)
	if err != nil {
		return err
	}
	format := export.Format(strings.ToLower(cmp.Or(o.format, tableFormat)))
	if p.json && o.format == "" {
		format = exports.JSON
	}
	var file exports.RowFile = &tableFile{out: p.out}
	if format == tableFormat {
		query.Limits.Rows = cmp.Or(query.Limits.Rows, tableRows)
	} else if file, err = exports.NewRowFile(p.out, format); err != nil {
		return kg.Errorf(kg.Invalid, "--format is table, csv, jsonl or json, not %.20q", format)
	}
	query.Limits.Rows, query.Limits.Bytes = cmp.Or(query.Limits.Rows, math.MaxInt), math.MaxInt
	return p.withApp(ctx, app.Show, func(a *app.App) error {
		if err := cmp.Or(a.OpenCypher(1, 0), a.AwaitAnalystIndexes(ctx)); err != nil {
			return err
		}
		summary, err := a.Cypher.Stream(ctx, query, file)
		if err != nil {
			return err
		}
		if err := file.End(summary); err != nil || format == exports.JSON {
			return err
		}
		p.printCypherSummary(summary, format)
		return nil
	})
}

func (o cypherOptions) query(statement string, in io.Reader) (cypher.Query, error) {
	query := cypher.Query{Statement: statement, Limits: o.limits}
	if o.limits.Rows < 0 || o.limits.Timeout <= 0 {
		return query, kg.Errorf(kg.Invalid, "--max-rows and --timeout must be positive")
	}
	if statement == "-" {
		text, err := io.ReadAll(io.LimitReader(in, cypher.MaxStatementBytes+1))
		if err != nil {
			return query, fmt.Errorf("read the statement from standard input: %w", err)
		}
		query.Statement = string(text)
	}
	if err := cypher.DecodeJSON([]byte(o.parameters), &query.Parameters); err != nil || query.Parameters == nil {
		return query, kg.Errorf(kg.Invalid, `--params takes a JSON object, such as '{"least": 95}'`)
	}
	for _, pair := range o.named {
		name, text, found := strings.Cut(pair, "=")
		if !found {
			return query, kg.Errorf(kg.Invalid, "--param takes name=value, not %.40q", pair)
		}
		var value any
		if cypher.DecodeJSON([]byte(text), &value) != nil {
			value = text
		}
		query.Parameters[name] = value
	}
	return query, nil
}

func (p *program) printCypherSummary(summary cypher.Summary, format export.Format) {
	switch {
	case summary.Plan != nil && format == tableFormat:
		fmt.Fprint(p.out, summary.Plan)
	case summary.Plan != nil:
		fmt.Fprint(p.errOut, summary.Plan)
	}
	for _, warning := range summary.Warnings {
		fmt.Fprintln(p.errOut, "Warning:", warning)
	}
	if summary.Truncated {
		fmt.Fprintf(p.errOut, "The result was cut after %s rows; see --max-rows and --format.\n", count(summary.RowCount))
	}
}

// tableFile holds its rows, because the widths of the columns depend on them all.
type tableFile struct {
	out   io.Writer
	table table.Table
}

func (f *tableFile) Columns(names []string) error {
	f.table = table.New("", names...)
	return nil
}

func (f *tableFile) Row(values []any) error {
	for i, value := range values {
		switch v := value.(type) {
		case nil, string:
		case int64:
			values[i] = int(v)
		case float64:
			values[i] = table.Fixed(v, -1)
		default:
			text, err := export.AppendJSON(nil, v)
			if err != nil {
				return err
			}
			values[i] = string(text)
		}
	}
	f.table.Add(values...)
	return nil
}

func (f *tableFile) End(any) error {
	_, err := io.WriteString(f.out, strings.TrimPrefix(f.table.String(), "\n"))
	return err
}
