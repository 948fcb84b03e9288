package wheel_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/winegraph/winegraph/ml/nlp/wheel"
)

func TestStatedMapsASourcesNamesOntoTheWheel(t *testing.T) {
	w := wheel.Default()
	for name, want := range map[string]string{
		"BLACKCURRANTS": "black currant", "TANNINS_LOW": "tannins", "TANNINS_MED": "tannins", "ACIDITY_LOW": "acidity",
		"BRAISED FIG": "fig", "HAY/STRAW": "hay, straw", "ripe_plum": "ripe, plum",
		"FLAVORS": "", "FINISH": "", "BRICK HOUSE": "", "WEAK FINISH": "", "NOT SHOWY": "", "": "",
	} {
		descriptors, exact := w.Stated(name)
		var got []string
		for _, descriptor := range descriptors {
			got = append(got, w.Descriptors[descriptor].Name)
		}
		assert.Equal(t, want, strings.Join(got, ", "), name)
		assert.Equal(t, name == "BLACKCURRANTS", exact, name)
	}
}
