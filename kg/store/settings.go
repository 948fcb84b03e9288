package store

import (
	"context"
	"encoding/json"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/money"
)

// Settings are what every replica and command on a graph must agree on, such as its wheel.
const kindSetting kg.Kind = "Setting"

const settingPrefix = "setting_"

// Settings reads those of the named settings that were ever set.
func (r Reader) Settings(ctx context.Context, names ...string) (map[string]string, error) {
	values := map[string]string{}
	err := r.run(ctx, `UNWIND $names AS name MATCH (n:Setting {id: $prefix + name}) RETURN name, n.value`,
		Params{"prefix": settingPrefix, "names": names},
		func(row []any) error {
			values[as[string](row[0])] = as[string](row[1])
			return nil
		})
	return values, err
}

// Setting reads one setting, which is empty if it was never set.
func (r Reader) Setting(ctx context.Context, name string) (string, error) {
	values, err := r.Settings(ctx, name)
	return values[name], err
}

// SettingRates holds money.Rates as JSON.
const SettingRates = "rates"

// Rates reads the graph's currency, and the rates to it.
func (r Reader) Rates(ctx context.Context) (rates money.Rates, _ error) {
	encoded, err := r.Setting(ctx, SettingRates)
	if err != nil || encoded == "" {
		return rates, err
	}
	err = json.Unmarshal([]byte(encoded), &rates)
	return rates, err
}

// SetSettings writes settings.
func (tx *Tx) SetSettings(ctx context.Context, values map[string]string) error {
	for name := range values {
		tx.Updated(kg.ID(settingPrefix + name))
	}
	return tx.exec(ctx, `UNWIND keys($values) AS name MERGE (n:Setting {id: $prefix + name}) SET n.value = $values[name]`,
		Params{"prefix": settingPrefix, "values": values})
}
