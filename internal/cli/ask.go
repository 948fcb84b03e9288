package cli

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/winegraph/winegraph/internal/app"
	"github.com/winegraph/winegraph/internal/search/asking"
	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/ml/eval/table"
)

func (p *program) askCommand() *cobra.Command {
	var (
		first int
		then  []string
	)
	cmd := &cobra.Command{
		Use:     "ask QUESTION",
		Short:   "Find wines by a question in plain English",
		Example: "  winegraph ask 'a spicy red under $30, 90+, not oaky' --then 'from Spain instead'",
		Args:    cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			return p.withApp(cmd.Context(), app.Use, func(a *app.App) error {
				mirror, err := a.Mirror(cmd.Context())
				if err != nil {
					return err
				}
				service, answer := asking.New(time.Now), &asking.Answer{}
				for _, question := range append([]string{strings.Join(args, " ")}, then...) {
					request := asking.Request{Question: question, Previous: &answer.Filter, First: first}
					if answer, err = service.Ask(cmd.Context(), mirror.View(), request); err != nil {
						return err
					}
				}
				return p.printAnswer(answer)
			})
		},
	}
	cmd.Flags().IntVar(&first, "first", 10, "`number` of wines to show")
	cmd.Flags().StringArrayVar(&then, "then", nil, "a follow-up `question`; may be repeated")
	return cmd
}

func (p *program) printAnswer(answer *asking.Answer) error {
	type hit struct {
		ID     kg.ID  `json:"id"`
		Title  string `json:"title"`
		Reason string `json:"reason"`
	}
	hits := make([]hit, len(answer.Hits))
	t := table.New(count(answer.Wines.Count())+" wines match", "Wine", "Reason")
	for i, h := range answer.Hits {
		hits[i] = hit{h.Wine.ID, h.Wine.Title, h.Reason}
		t.Add(h.Wine.Title, h.Reason)
	}
	if p.json {
		return p.printJSON(map[string]any{
			"understood": answer.Understood, "ignored": answer.Ignored, "filter": answer.Filter,
			"totalCount": answer.Wines.Count(), "hits": hits,
		})
	}
	t.Notef("Understood: %s", cmp.Or(strings.Join(answer.Understood, "; "), "nothing"))
	if len(answer.Ignored) > 0 {
		t.Notef("Ignored: %s", strings.Join(answer.Ignored, "; "))
	}
	_, err := fmt.Fprint(p.out, t)
	return err
}
