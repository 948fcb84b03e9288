package money

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/winegraph/winegraph/kg"
)

const (
	dailyCSV = "Date, USD, JPY, GBP, \r\n04 January 2027, 1.25, N/A, 0.8, \r\n"
	dailyXML = `<?xml version="1.0" encoding="UTF-8"?>
<gesmes:Envelope xmlns:gesmes="http://www.gesmes.org/xml/2002-08-01" xmlns="http://www.ecb.int/vocabulary/2002-08-01/eurofxref">
<Cube><Cube time='2027-01-04'><Cube currency='USD' rate='1.25'/><Cube currency='GBP' rate='0.8'/></Cube></Cube></gesmes:Envelope>`
)

func TestTheDailyFileServesAnyCurrency(t *testing.T) {
	for _, file := range []string{dailyCSV, dailyXML} {
		euros, err := ReadECB([]byte(file))
		require.NoError(t, err)
		assert.Equal(t, new(20.0), euros.Convert(new(25.0), USD))
		assert.Equal(t, new(25.0), euros.In(USD).Convert(new(20.0), "EUR"))
		assert.Equal(t, new(16.0), euros.In("GBP").Convert(new(25.0), USD))
		assert.Nil(t, euros.Convert(new(25.0), "JPY"))
	}
	for _, file := range []string{"", "title,price\nElm,3", "Date,USD\nx,-1", "Date,Dollar\nx,1", "<a/>"} {
		_, err := ReadECB([]byte(file))
		assert.Equal(t, kg.Invalid, kg.CodeOf(err), file)
	}
}

func TestConversion(t *testing.T) {
	dollars, halfInEuros := kg.ReviewFacts{Price: new(25.0)}, kg.ReviewFacts{ListPrice: new(10.0), Currency: "EUR", BottleML: new(375)}
	rated := Rates{Worth: map[string]float64{"EUR": 1.25}}
	for _, c := range []struct {
		rates                Rates
		dollars, halfInEuros *float64
	}{
		{Rates{}, new(25.0), nil},
		{rated, new(25.0), new(25.0)},
		{rated.In("EUR"), new(20.0), new(20.0)},
		{Rates{Code: "EUR"}, nil, new(20.0)},
	} {
		assert.Equal(t, c.dollars, c.rates.Conversion(&dollars).Or(dollars.Price), c.rates)
		assert.Equal(t, c.halfInEuros, c.rates.Conversion(&halfInEuros).Or(nil), c.rates)
	}
}

func FuzzReadECB(f *testing.F) {
	f.Add(dailyCSV)
	f.Add(dailyXML)
	f.Fuzz(func(t *testing.T, file string) {
		rates, _ := ReadECB([]byte(file))
		for _, worth := range rates.Worth {
			require.Positive(t, worth)
		}
	})
}
