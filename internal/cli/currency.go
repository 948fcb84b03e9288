package cli

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"maps"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"github.com/winegraph/winegraph/internal/app"
	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/money"
)

// currencyChange is what the command was told.
type currencyChange struct {
	code, file string
	worth      map[string]string
	clear      bool
}

func (p *program) currencyCommand() *cobra.Command {
	var told currencyChange
	cmd := &cobra.Command{
		Use:   "currency [CODE]",
		Short: "Show or set the graph's currency, and the rates that convert prices to it",
		Long: "Wines' prices, and price filters, are in the graph's currency, which is USD until you set another.\n" +
			"A price in a currency that has no rate is not converted. What each source said is always kept.",
		Example: "  winegraph currency EUR --rates eurofxref-daily.xml\n  winegraph currency --rate GBP=1.27",
		Args:    cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) > 0 {
				told.code = args[0]
			}
			if len(args) == 0 && told.file == "" && len(told.worth) == 0 && !told.clear {
				return p.withApp(cmd.Context(), app.Use, func(a *app.App) error { return p.printRates(cmd.Context(), a) })
			}
			return p.withApp(cmd.Context(), app.Fill, func(a *app.App) error { return p.setRates(cmd.Context(), a, told) })
		},
	}
	cmd.Flags().StringVar(&told.file, "rates", "", "the European Central Bank's daily `file`, as CSV or XML")
	cmd.Flags().StringToStringVar(&told.worth, "rate", nil, "what one unit is worth in the graph's currency, as `CODE=WORTH`")
	cmd.Flags().BoolVar(&told.clear, "clear", false, "forget the rates that were given before")
	return cmd
}

func (p *program) setRates(ctx context.Context, a *app.App, told currencyChange) error {
	rates, err := a.Catalog.Currency.Current(ctx)
	if err != nil {
		return err
	}
	if rates, err = told.applyTo(rates); err != nil {
		return err
	}
	if err := a.Catalog.Currency.Set(ctx, rates); err != nil {
		return err
	}
	if err := a.CatchUp(ctx, p); err != nil {
		return err
	}
	return p.printRates(ctx, a)
}

func (c currencyChange) applyTo(before money.Rates) (money.Rates, error) {
	code, err := money.ParseCode(cmp.Or(c.code, before.Currency()))
	if err != nil {
		return before, err
	}
	rates := money.Rates{Code: code, Worth: map[string]float64{}}
	if !c.clear {
		maps.Copy(rates.Worth, before.In(code).Worth)
	}
	if c.file != "" {
		daily, err := readRates(c.file)
		if err != nil {
			return before, err
		}
		if daily = daily.In(code); len(daily.Worth) == 0 {
			return before, kg.Errorf(kg.Invalid, "%s has no rate for %s", c.file, code)
		}
		maps.Copy(rates.Worth, daily.Worth)
	}
	for name, number := range c.worth {
		other, worth, err := money.ParseRate(name, number)
		if err != nil {
			return before, err
		}
		if other == code {
			return before, kg.Errorf(kg.Invalid, "%s is the graph's currency; --rate says what another is worth in it", code)
		}
		rates.Worth[other] = worth
	}
	return rates, nil
}

func readRates(path string) (money.Rates, error) {
	file, err := os.Open(path)
	if err != nil {
		return money.Rates{}, kg.Errorf(kg.Invalid, "%v", err)
	}
	defer file.Close()
	content, err := io.ReadAll(io.LimitReader(file, money.MaxFileBytes+1))
	if err != nil {
		return money.Rates{}, err
	}
	return money.ReadECB(content)
}

func (p *program) printRates(ctx context.Context, a *app.App) error {
	rates, err := a.Catalog.Currency.Current(ctx)
	if err != nil {
		return err
	}
	if rates.Code = rates.Currency(); p.json {
		return p.printJSON(rates)
	}
	fmt.Fprintf(p.out, "The graph's currency is %s.\n", rates.Code)
	for _, code := range slices.Sorted(maps.Keys(rates.Worth)) {
		fmt.Fprintf(p.out, "1 %s = %.6g %s\n", code, rates.Worth[code], rates.Code)
	}
	return nil
}
