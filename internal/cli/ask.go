package cli

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/winegraph/winegraph/internal/app"
	"github.com/winegraph/winegraph/internal/search"
	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/ml/eval/table"
)

func (p *program) askCommand() *cobra.Command {
	var (
		request search.Request
		then    []string
		seller  string
	)
	cmd := &cobra.Command{
		Use:     "ask QUESTION",
		Short:   "Ask for wines, or about wine, in plain English",
		Example: "  winegraph ask 'a spicy red under $30, 90+, not oaky' --then 'from Spain instead'\n  winegraph ask 'what does Barolo taste like?'",
		Args:    cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			return p.withApp(cmd.Context(), app.Use, func(a *app.App) error {
				mirror, err := a.Mirror(cmd.Context())
				if err != nil {
					return err
				}
				if cmd.Flags().Changed("seller") {
					if request.Within, err = search.StockOf(mirror.View(), seller); err != nil {
						return err
					}
				}
				questions := append([]string{strings.Join(args, " ")}, then...)
				answer, err := a.Search.Ask(cmd.Context(), mirror.View(), questions, request)
				if err != nil {
					return err
				}
				return p.printAnswer(answer)
			})
		},
	}
	cmd.Flags().IntVar(&request.First, "first", 10, "`number` of wines to show")
	cmd.Flags().Float64Var(&request.Meaning, "meaning", 0, "`share` of the ranking, from 0 to 1, that comes from meaning; run winegraph embed first")
	cmd.Flags().StringArrayVar(&then, "then", nil, "a follow-up `question`; may be repeated")
	cmd.Flags().StringVar(&seller, "seller", "", "keep to what the seller of this `name` has in stock, at its prices")
	return cmd
}

func (p *program) printAnswer(answer *search.Answer) error {
	type hit struct {
		ID     kg.ID  `json:"id"`
		Title  string `json:"title"`
		Reason string `json:"reason"`
		SKU    string `json:"sku,omitempty"`
		URL    string `json:"url,omitempty"`
	}
	hits := make([]hit, len(answer.Hits))
	t := table.New(answer.Text, "Wine", "Reason")
	for i, h := range answer.Hits {
		hits[i] = hit{ID: h.Wine.ID, Title: h.Wine.Title, Reason: h.Reason}
		if h.Offer != nil {
			hits[i].SKU, hits[i].URL = h.Offer.SKU, h.Offer.URL
		}
		t.Add(h.Wine.Title, h.Reason)
	}
	if p.json {
		return p.printJSON(map[string]any{
			"intent": answer.Intent, "text": answer.Text, "unmet": answer.Unmet, "understood": answer.Understood, "ignored": answer.Ignored, "filter": answer.Filter,
			"totalCount": answer.Wines.Count(), "hits": hits,
		})
	}
	if len(hits) == 0 && len(answer.Understood) == 0 {
		_, err := fmt.Fprintln(p.out, answer.Text)
		return err
	}
	t.Notef("Understood: %s", cmp.Or(strings.Join(answer.Understood, "; "), "nothing"))
	if len(answer.Ignored) > 0 {
		t.Notef("Ignored: %s", strings.Join(answer.Ignored, "; "))
	}
	_, err := fmt.Fprint(p.out, t)
	return err
}
