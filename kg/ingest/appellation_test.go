package ingest_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/winegraph/winegraph/kg/ingest"
)

func TestAShopsCategoryNamesAnAppellation(t *testing.T) {
	const feed = "sku,title,product type,price\nA1,Maison Feinte Brut NV,Wine > Champagne,40\nA2,Twin Gate Brut NV,Sparkling Wine,20\n"
	places := func(feed string) (narrowest []string) {
		for _, record := range records(t, feed, ingest.Options{Seller: "Corner", Currency: "USD"}) {
			name := ""
			if len(record.Origin) > 0 {
				name = record.Origin[len(record.Origin)-1].Name
			}
			narrowest = append(narrowest, name)
		}
		return narrowest
	}
	assert.Equal(t, []string{"Champagne", ""}, places(feed))
	assert.Equal(t, []string{"", "", "Prosecco"}, places(feed+"A3,Casa Finta Prosecco NV,Wine > Champagne,12\n"), "it stands for all that sparkles")
}
