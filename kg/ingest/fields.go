package ingest

import (
	"strings"
	"sync"

	"github.com/winegraph/winegraph/kg"
)

// field is something that a column can hold.
type field int

const (
	fieldTitle field = iota
	fieldVintage
	fieldWinery
	fieldDesignation
	fieldVarieties
	fieldCountry
	fieldProvince
	// The places within a province, widest first.
	fieldOrigin
	fieldRegion2
	fieldRegion
	fieldRegion1
	fieldSubregion
	fieldAppellation
	fieldColor
	fieldStyle
	fieldAlcohol
	fieldSKU
	fieldText
	fieldPoints
	fieldScale
	fieldPrice
	fieldCurrency
	fieldBottleSize
	fieldDate
	fieldTaster
	fieldTasterHandle
	fieldPublication
	fieldURL
	fieldDescriptors
	fieldCount
)

// columnNames has each field's name, then the names that its column goes by, the surest first.
var columnNames = [fieldCount]string{
	fieldTitle: "title: wine title, product title, wine name, product name, title, full name, display name, wine full, " +
		"wine, name, product, item name, item, vin, vino, vinho, wein, titre, titulo, titolo, titel, nom, nombre, nome",
	fieldVintage:     "vintage: vintage, vintage year, wine vintage, year, wine year, millesime, jahrgang, annata, anada, cosecha, colheita",
	fieldWinery:      "winery: winery, winery full, winery name, producer, producer name, estate, domaine, brand, vendor, producteur, weingut, bodega, cantina, produttore",
	fieldDesignation: "designation: designation, cuvee, bottling, vineyard",
	fieldVarieties: "varieties: varieties, variety, varietal, varietals, grapes, grape, grape variety, grape varieties, wine variety, " +
		"cepage, cepages, rebsorte, variedad, uva, vitigno, casta",
	fieldCountry:     "country: country, country name, country of origin, wine country, country code, pays, pais, paese, land",
	fieldProvince:    "province: province, state, state province, provincia",
	fieldOrigin:      "origin: origin, areas, location",
	fieldRegion2:     "region_2: region 2",
	fieldRegion:      "region: region, region name, wine region, regione, regiao",
	fieldRegion1:     "region_1: region 1",
	fieldSubregion:   "subregion: subregion, district, area",
	fieldAppellation: "appellation: appellation, ava, denomination",
	fieldColor:       "color: color, colour, wine color, wine colour, couleur, farbe, colore",
	fieldStyle:       "style: wine type, wine style, style, category, type",
	fieldAlcohol:     "alcohol: alcohol, abv, alc, alcohol content, alcohol percent, alcohol percentage, alcohol by volume, alcool, alkohol",
	fieldSKU:         "sku: sku, variant sku, product id, wine id, item number, lwin, upc, ean, gtin, id",
	fieldText: "text: review text, tasting note, tasting notes, text, review body, description, review, note, notes, review content, " +
		"wine description, desc, comment, comments, body, content, personal note, " +
		"note de degustation, commentaire, verkostungsnotiz, beschreibung, kommentar, nota de cata, notas de cata, descripcion, comentario, " +
		"note di degustazione, descrizione, notas de prova, descricao, nota",
	fieldPoints: "points: points, pts, score, rating, rating value, review score, critic score, point, stars, " +
		"punkte, bewertung, puntos, puntuacion, punti, punteggio, pontos, pontuacao, overall rating, overall score",
	fieldScale:        "scale: scale, best rating, max score, out of",
	fieldPrice:        "price: price, list price, retail price, release price, bottle price, variant price, msrp, srp, cost, prix, preis, precio, prezzo, preco",
	fieldCurrency:     "currency: currency, price currency, currency code",
	fieldBottleSize:   "bottleSize: bottle size, bottle ml, alternate bottle size, size, volume, capacity",
	fieldDate:         "date: review date, date published, date reviewed, tasting date, date tasted, issue date, date, published, published at, published on, reviewed at, reviewed on, tasted on, tasted, created at, datum, fecha",
	fieldTaster:       "taster: taster, taster name, reviewer, reviewer name, critic, critic name, author, author name, reviewed by, taster initials, user name, degustateur, verkoster, catador",
	fieldTasterHandle: "tasterHandle: taster handle, taster twitter handle, reviewer twitter handle, twitter handle, twitter",
	fieldPublication:  "publication: publication, publication name, publisher, magazine",
	fieldURL:          "url: url, review url, link, source url",
	fieldDescriptors:  "descriptors: descriptors",
}

func (f field) String() string {
	name, _, _ := strings.Cut(columnNames[f], ":")
	return name
}

// Fields lists what Options.Map can name.
func Fields() []string {
	names := make([]string, fieldCount)
	for f := range fieldCount {
		names[f] = f.String()
	}
	return names
}

// meaning is the field that a column's name stands for. Of several columns, the lowest rank wins.
type meaning struct {
	field field
	rank  int
	// name is the usual name that it goes by, or empty if the user mapped it.
	name string
}

var usualMeanings = sync.OnceValue(func() map[string]meaning {
	meanings := map[string]meaning{}
	for f, line := range columnNames {
		_, names, _ := strings.Cut(line, ":")
		for rank, name := range strings.Split(names, ",") {
			meanings[columnKey(name)] = meaning{field(f), rank, strings.TrimSpace(name)}
		}
	}
	return meanings
})

// columnKey makes taster_name, "Taster Name" and tasterName equal.
func columnKey(name string) string { return strings.ReplaceAll(kg.Fold(name), " ", "") }
