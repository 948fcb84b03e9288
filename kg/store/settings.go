package store

import (
	"context"

	"github.com/winegraph/winegraph/kg"
)

// Settings are what every replica and command on a graph must agree on, such as its wheel.
const kindSetting kg.Kind = "Setting"

func settingID(name string) kg.ID { return kg.ID("setting_" + name) }

// Setting reads a setting, which is empty if it was never set.
func (r Reader) Setting(ctx context.Context, name string) (value string, err error) {
	err = r.run(ctx, `MATCH (n:Setting {id: $id}) RETURN n.value`, Params{"id": string(settingID(name))}, func(row []any) error {
		value = as[string](row[0])
		return nil
	})
	return value, err
}

// SetSetting writes a setting.
func (tx *Tx) SetSetting(ctx context.Context, name, value string) error {
	tx.Updated(settingID(name))
	return tx.exec(ctx, `MERGE (n:Setting {id: $id}) SET n.value = $value`, Params{"id": string(settingID(name)), "value": value})
}
