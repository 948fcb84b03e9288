package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/winegraph/winegraph/internal/app"
	"github.com/winegraph/winegraph/internal/search"
	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/ml/eval/table"
)

func (p *program) duplicatesCommand() *cobra.Command {
	var first int
	kinds := map[string]kg.Kind{"wines": kg.KindWine, "wineries": kg.KindWinery}
	cmd := &cobra.Command{
		Use:       "duplicates {wines | wineries}",
		Short:     "List the pairs of wines or wineries that may be one",
		Example:   "  winegraph duplicates wineries --first 50",
		ValidArgs: []string{"wines", "wineries"},
		Args:      cobra.MatchAll(cobra.ExactArgs(1), cobra.OnlyValidArgs),
		RunE: func(cmd *cobra.Command, args []string) error {
			return p.withApp(cmd.Context(), app.Use, func(a *app.App) error {
				mirror, err := a.Mirror(cmd.Context())
				if err != nil {
					return err
				}
				pairs, err := a.Search.Duplicates(cmd.Context(), mirror.View(), kinds[args[0]], nil, first)
				if err != nil {
					return err
				}
				return p.printDuplicates(pairs)
			})
		},
	}
	cmd.Flags().IntVar(&first, "first", 20, "`number` of pairs to show")
	return cmd
}

func (p *program) printDuplicates(pairs []*search.Duplicate) error {
	t := table.New("Pairs that may be one", "Confidence", "ID", "Name", "Reason")
	for _, pair := range pairs {
		ids, labels := kg.IDsOf(pair.Nodes), pair.Labels()
		if p.json {
			if err := p.printJSON(map[string]any{"confidence": pair.Confidence, "reason": pair.Reason, "ids": ids, "names": labels}); err != nil {
				return err
			}
		}
		t.Add(fmt.Sprintf("%.2f", pair.Confidence), string(ids[0]), labels[0], pair.Reason)
		t.Add("", string(ids[1]), labels[1], "")
	}
	if p.json {
		return nil
	}
	if len(pairs) == 0 {
		t.Notef("There are none.")
	}
	return p.printTables(t)
}
