package attributes_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/ml/model/attributes"
	"github.com/winegraph/winegraph/ml/model/price"
	"github.com/winegraph/winegraph/ml/nlp/wheel"
)

func TestFeatureSets(t *testing.T) {
	w, err := wheel.Read(strings.NewReader("fruity\tcitrus\tlime\tlime\nfruity\tcitrus\tlemon\tlemon\nfruity\ttree\tpear\tpear\nwoody\tburned\toak\toak\n"))
	require.NoError(t, err)
	review := func(text string, dollars float64, given ...string) kg.Record {
		return kg.Record{ReviewFacts: kg.ReviewFacts{Text: text, Price: &dollars}, Descriptors: given}
	}
	training := []kg.Record{review("lime", 10), review("lime, lemon and pear", 20, "Chalk"), review("lime but no oak", 60)}
	reader := attributes.NewReader(w, training)
	rows := reader.ReadAll(kg.TaskPoints, []*kg.Record{&training[0], &training[1], &training[2]})
	unseen := review("Oak, limes, lime and lemon.", 25, "CHALK", "flint")

	for name, c := range map[string]struct {
		options attributes.Options
		want    map[string]float32
	}{
		"N":         {attributes.Options{}, map[string]float32{"lime": 1, "lemon": 1, "chalk": 1}},
		"C":         {attributes.Options{Set: attributes.C}, map[string]float32{"category fruity": 0.5}},
		"binarised": {attributes.Options{Set: attributes.C, Binary: true}, map[string]float32{"category fruity: 2": 1}},
		"CSN less the commonest": {
			attributes.Options{Set: attributes.CSN, Drop: 1},
			map[string]float32{"category fruity": 0.5, "subcategory citrus": 1, "lemon": 1, "chalk": 1},
		},
		"costly": {attributes.Options{Drop: 9, Price: price.Median}, map[string]float32{"price of $20.00 or more": 1}},
		"cheap":  {attributes.Options{Drop: 9, Price: price.Mean}, map[string]float32{}},
	} {
		scaling := attributes.FitScaling(reader, c.options, rows)
		got := map[string]float32{}
		for _, entry := range scaling.Append(nil, reader.Read(kg.TaskPoints, &unseen)) {
			got[strings.ToLower(scaling.Names[entry.Column])] = entry.Value
		}
		assert.Equal(t, c.want, got, name)
	}
	assert.Contains(t, attributes.FitScaling(reader, attributes.Options{}, rows).Names, "no oak")
}
