package table_test

import (
	"encoding/json"
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/winegraph/winegraph/ml/eval/table"
)

func example() table.Table {
	t := table.New("Accuracy", "Region", "Reviews", "%")
	t.Add("Rhône\x1b", 1200, table.Percent(0.859))
	t.Add("Jura", nil, table.Percent(math.NaN()))
	t.Notef("%d folds.", 5)
	return t
}

func TestTextAlignsNumbersAndDropsControlCharacters(t *testing.T) {
	assert.Equal(t, `Accuracy
  Region  Reviews      %
  Rhône      1200  85.90
  Jura          -      -
  * 5 folds.
`, example().String())
}

func TestUndefinedNumbersAreNullInJSON(t *testing.T) {
	encoded, err := json.Marshal(example().Rows)
	require.NoError(t, err)
	assert.JSONEq(t, `[["Rhône\u001b", 1200, 85.9], ["Jura", null, null]]`, string(encoded))
}
