package kg_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/winegraph/winegraph/kg"
)

func TestFold(t *testing.T) {
	for name, folded := range map[string]string{
		"  Côtes-du-Rhône ": "cotes du rhone",
		"O’Keefe":           "o keefe",
		"Weißburgunder":     "weissburgunder",
		"Rose\u0301":        "rose",
		"ΞΙΝΌΜΑΥΡΟ":         "ξινομαυρο",
		"甲州 2019":           "甲州 2019",
		"🍷":                 "",
	} {
		assert.Equal(t, folded, kg.Fold(name))
	}
}

// Stored graphs hold IDs, and the same file must give the same ones in every release.
func TestIDsNeverChange(t *testing.T) {
	id := kg.MintID(kg.KindVariety, "abc")
	assert.Equal(t, kg.ID("variety_ba7816bf8f01cfea"), id)
	assert.Equal(t, kg.KindVariety, id.Kind())
	assert.False(t, kg.MintID(kg.KindWinery, "abc").Is(kg.KindWine))
}
