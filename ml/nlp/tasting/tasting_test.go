package tasting_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/winegraph/winegraph/ml/nlp/tasting"
)

func TestIsNote(t *testing.T) {
	var judge tasting.Judge
	for text, want := range map[string]bool{
		"Cherry, plum, oak.":   true,
		"Simple and sweet.":    true,
		"Tar and roses; long.": true,
		"Best wine I have ever had. Absolutely incredible, perfect.":                                 true,
		"Rustic tones of earth and wood meet layers of strawberry and blackberry jam. Rich in feel.": true,
		"":                false,
		"448 cases made.": false,
		"The morning train leaves platform four at seven, and passengers should allow a long wait for the connection, which is often full.": false,
		"Beat in the eggs and vanilla. Fold in the flour and lemon zest, pour into a tin and bake for forty minutes until golden.":          false,
		"Great phone, smooth screen and a solid, elegant finish. The battery lasts long and the price is good.":                             false,
	} {
		assert.Equal(t, want, judge.IsNote(text), text)
	}
}
