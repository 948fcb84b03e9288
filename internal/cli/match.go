package cli

import (
	"cmp"
	"context"
	"encoding/csv"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/winegraph/winegraph/internal/app"
	"github.com/winegraph/winegraph/internal/search"
	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/ingest"
	cells "github.com/winegraph/winegraph/kg/ingest/table"
	"github.com/winegraph/winegraph/ml/eval/table"
)

// matcher finds the candidates for one wine.
type matcher func(kg.Record) ([]*search.Candidate, error)

func (p *program) matchCommand() *cobra.Command {
	var (
		file    string
		first   int
		options ingest.Options
	)
	cmd := &cobra.Command{
		Use:   "match {NAME | --file FILE}",
		Short: "Find the wines that a name, or a file of names, stands for",
		Long: "Ranks the graph's wines by the probability that each is the one named. Nothing is stored.\n" +
			"A file is any that import reads, with a column such as name or title. The result is then CSV, or JSON lines with --json.",
		Example: "  winegraph match 'Ch. Lynch Bages 2009'\n  winegraph match --file cellar.csv --first 1 > matched.csv",
		RunE: func(cmd *cobra.Command, args []string) error {
			if (file == "") == (len(args) == 0) {
				return withUsage(cmd, errors.New("give either a name or --file"))
			}
			ctx := cmd.Context()
			return p.withApp(ctx, app.Use, func(a *app.App) error {
				mirror, err := a.Mirror(ctx)
				if err != nil {
					return err
				}
				find := func(sought kg.Record) ([]*search.Candidate, error) {
					return a.Search.MatchWine(ctx, mirror.View(), sought, first)
				}
				if file != "" {
					return p.matchFile(ctx, file, options, find)
				}
				return p.matchName(strings.Join(args, " "), find)
			})
		},
	}
	cmd.Flags().StringVar(&file, "file", "", "`file` of names, or - for standard input")
	cmd.Flags().IntVar(&first, "first", 3, "`number` of candidates for each name")
	addColumnFlags(cmd.Flags(), &options)
	return cmd
}

type candidateJSON struct {
	Confidence float64 `json:"confidence"`
	Reason     string  `json:"reason"`
	ID         kg.ID   `json:"id"`
	Title      string  `json:"title"`
	Vintage    *int    `json:"vintage,omitempty"`
}

type matchJSON struct {
	Line       int             `json:"line,omitempty"`
	Name       string          `json:"name"`
	Rejection  string          `json:"rejection,omitempty"`
	Candidates []candidateJSON `json:"candidates"`
}

func newMatchJSON(name string, found []*search.Candidate) matchJSON {
	result := matchJSON{Name: name, Candidates: make([]candidateJSON, len(found))}
	for i, c := range found {
		result.Candidates[i] = candidateJSON{c.Confidence, c.Reason, c.Wine.ID, c.Wine.Title, c.Wine.Vintage}
	}
	return result
}

func (c candidateJSON) cells() []string {
	vintage := ""
	if c.Vintage != nil {
		vintage = strconv.Itoa(*c.Vintage)
	}
	return []string{fmt.Sprintf("%.3f", c.Confidence), string(c.ID), c.Title, vintage, c.Reason}
}

func (p *program) matchName(name string, find matcher) error {
	found, err := find(kg.Record{WineFacts: kg.WineFacts{Title: name}})
	if err != nil {
		return err
	}
	result := newMatchJSON(name, found)
	if p.json {
		return p.printJSON(result)
	}
	t := table.New("Candidates", "Confidence", "ID", "Wine", "Vintage", "Reason")
	for _, c := range result.Candidates {
		row := c.cells()
		t.Add(row[0], row[1], row[2], row[3], row[4])
	}
	if len(found) == 0 {
		t.Notef("No wine has any word of that name.")
	}
	return p.printTables(t)
}

// matchFile gives every row of the file at least one line.
func (p *program) matchFile(ctx context.Context, file string, options ingest.Options, find matcher) error {
	out := csv.NewWriter(p.out)
	options = options.WithoutNotes()
	if !p.json {
		_ = out.Write([]string{"line", "name", "confidence", "id", "title", "vintage", "reason"}) // out.Error has any failure.
	}
	err := p.eachRow(ctx, []string{file}, options, func(row ingest.Row) (err error) {
		var found []*search.Candidate
		if row.Rejection = cmp.Or(row.Rejection, row.Skip); row.Rejection == "" {
			if found, err = find(row.Record); err != nil {
				return err
			}
		}
		result := newMatchJSON(row.Record.Title, found)
		if result.Line, result.Rejection = row.Line, row.Rejection; p.json {
			return p.printJSON(result)
		}
		return out.WriteAll(result.csvRows())
	})
	if err != nil {
		return err
	}
	out.Flush()
	return out.Error()
}

func (m matchJSON) csvRows() (rows [][]string) {
	add := func(candidate ...string) {
		row := append([]string{strconv.Itoa(m.Line), m.Name}, candidate...)
		for i := range row {
			row[i] = cells.Guard(row[i])
		}
		rows = append(rows, row)
	}
	for _, c := range m.Candidates {
		add(c.cells()...)
	}
	if len(rows) == 0 {
		add("", "", "", "", m.Rejection)
	}
	return rows
}
