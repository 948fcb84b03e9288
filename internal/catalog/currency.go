package catalog

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"slices"

	"github.com/winegraph/winegraph/internal/jobs"
	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/money"
	"github.com/winegraph/winegraph/kg/store"
)

// ConvertJob is the type of the job that RunConvert does.
const ConvertJob = "CONVERT_PRICES"

// settingConvertedWith has the rates that every price follows.
const settingConvertedWith = "convertedWith"

// Currency keeps the graph's prices in step with its currency and rates.
type Currency struct {
	store *store.Store
	store.PerEpoch[money.Rates]
}

func newCurrency(graph *store.Store) *Currency {
	c := &Currency{store: graph}
	c.Read = graph.Rates
	return c
}

// Current is the graph's rates.
func (c *Currency) Current(ctx context.Context) (money.Rates, error) {
	head, err := c.store.ReadHead(ctx)
	if err != nil {
		return money.Rates{}, err
	}
	return c.At(ctx, head.Epoch)
}

// Set replaces the rates. The prices then need to be converted again.
func (c *Currency) Set(ctx context.Context, rates money.Rates) error {
	encoded, err := json.Marshal(rates)
	if err != nil {
		return err
	}
	_, err = c.store.Write(ctx, func(tx *store.Tx) error {
		return errors.Join(tx.SetSettings(ctx, map[string]string{store.SettingRates: string(encoded), settingConvertedWith: "several"}), tx.NextEpoch(ctx))
	})
	return err
}

// IsStale reports whether some price may have been converted at other rates.
func (c *Currency) IsStale(ctx context.Context) (bool, error) {
	settings, err := c.store.Settings(ctx, store.SettingRates, settingConvertedWith)
	return settings[store.SettingRates] != settings[settingConvertedWith], err
}

// RunConvert converts every price again. It writes only what differs.
func (c *Currency) RunConvert(ctx context.Context, run *jobs.Run) (any, error) {
	for {
		if stale, err := c.IsStale(ctx); err != nil || !stale {
			return nil, err
		}
		rates, err := c.store.Setting(ctx, store.SettingRates)
		if err != nil {
			return nil, err
		}
		kinds := []kg.Kind{kg.KindOffer, kg.KindListing, kg.KindReview}
		for i, kind := range kinds {
			run.Report(float64(i)/float64(len(kinds)), "Converting prices")
			if err := c.store.EachPage(ctx, kind, deriveBatch, func(ids []kg.ID) error {
				_, err := c.store.Write(ctx, func(tx *store.Tx) error { return c.convert(ctx, tx, kind, ids) })
				return err
			}); err != nil {
				return nil, fmt.Errorf("convert prices: %w", err)
			}
		}
		if _, err := c.store.Write(ctx, func(tx *store.Tx) error {
			return tx.SetSettings(ctx, map[string]string{settingConvertedWith: rates})
		}); err != nil {
			return nil, err
		}
	}
}

func (c *Currency) convert(ctx context.Context, tx *store.Tx, kind kg.Kind, ids []kg.ID) error {
	rates, err := c.At(ctx, tx.Head.Epoch)
	if err != nil {
		return err
	}
	nodes, err := tx.Nodes(ctx, kind, ids)
	if err != nil {
		return err
	}
	fields := []string{"converted", "convertedPrice"}
	nodes = slices.DeleteFunc(nodes, func(node kg.Node) (isUnchanged bool) {
		switch n := node.(type) {
		case *kg.Review:
			return !replace(&n.Conversion, rates.Conversion(&n.ReviewFacts))
		case *kg.Listing:
			return !replace(&n.Conversion, rates.Conversion(&n.ReviewFacts))
		case *kg.Offer:
			fields = []string{"convertedPrice"}
			return !replace(&n.ConvertedPrice, rates.Convert(n.Price, n.Currency))
		}
		return true
	})
	if err := store.SetFields(ctx, tx, nodes, fields...); err != nil {
		return err
	}
	return tx.Reprice(ctx, kg.IDsOf(nodes))
}

// replace reports whether the value was another.
func replace[T any](field *T, value T) bool {
	differs := !reflect.DeepEqual(*field, value)
	*field = value
	return differs
}
