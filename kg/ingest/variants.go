package ingest

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/ingest/cell"
	"github.com/winegraph/winegraph/kg/ingest/table"
	"github.com/winegraph/winegraph/kg/names"
)

// A shop's product may come in several variants, each a row that says only how it differs.

// maxProductBytes bounds the variable products that are held while their variations are read.
const maxProductBytes = 256 << 20

// option is a pair of columns, one with a name such as "Vintage" and one with its value.
type option struct{ name, value int }

var optionPattern = regexp.MustCompile(`^((?:option|attribute)\d+)name$`)

// findOptions knows Shopify's "Option1 Name" and WooCommerce's "Attribute 1 name".
func findOptions(header []string) (options []option) {
	positions := positionsOf(header)
	for i, name := range header {
		if parts := optionPattern.FindStringSubmatch(columnKey(name)); parts != nil {
			if value := cmp.Or(positions[parts[1]+"value"], positions[parts[1]+"values"]); value > 0 {
				options = append(options, option{i, value - 1})
			}
		}
	}
	return options
}

// ofVariant are the fields that a variant never takes from its product.
var ofVariant = []field{
	fieldSKU, fieldBarcode, fieldPrice, fieldSalePrice, fieldSaleStart, fieldSaleEnd, fieldStock, fieldAvailability, fieldTracker, fieldBackorders,
}

// joinProduct completes a variant's row from its product's, and reads its options. It returns why the
// row is nothing to sell, if it is not.
func (p *rowParser) joinProduct() (skip string) {
	l := p.layout
	var product []string
	switch handle, kind := p.cell(fieldHandle), strings.ToLower(p.cell(fieldPostType)); {
	case strings.Contains(kind, "variable"):
		return "it is a product whose variations have rows of their own"
	case strings.Contains(kind, "grouped"):
		return "it is a group of other products"
	case strings.Contains(kind, "variation"):
		if product = p.variableProducts()[p.code(fieldParent)]; product != nil {
			p.readOptions(p.withoutOwnOptions(product), false)
			// Its own name is the product's, with its options after a dash.
			p.overrides[fieldTitle] = cellAt(table.Row{Cells: product}, l.index[fieldTitle])
		}
		if p.cell(fieldStock) == "parent" {
			p.overrides[fieldStock] = l.cell(table.Row{Cells: product}, fieldStock)
		}
	case handle == "":
	case handle != p.handle:
		// Shopify keeps a product's rows together.
		p.handle, p.handleRow = handle, slices.Clone(p.source.Cells)
	case !slices.ContainsFunc(ofVariant, func(f field) bool { return p.cell(f) != "" }) &&
		!slices.ContainsFunc(l.options, func(o option) bool { return cellAt(p.source, o.value) != "" }):
		return "it is another picture of the product above"
	default:
		product = p.handleRow
	}
	if product != nil {
		p.inherit(product)
	}
	p.readOptions(p.source.Cells, !l.has(fieldPostType) || product != nil)
	return ""
}

func (p *rowParser) inherit(product []string) {
	l, own := p.layout, p.source
	cells := make([]string, len(l.header.Names))
	copy(cells, product)
	keep := func(i int) {
		if i >= 0 {
			cells[i] = cellAt(own, i)
		}
	}
	// No variant of a withdrawn product is on sale.
	p.source.Cells = cells
	withdrawn := p.isWithdrawn()
	for i, text := range own.Cells {
		// Beside a Shopify variant stands the product's next picture, which is not of that variant.
		isNextPicture := l.has(fieldHandle) && slices.Contains(l.all[fieldImage], i) && !strings.HasPrefix(columnKey(l.header.Names[i]), "variant")
		if text != "" && !isNextPicture && (!withdrawn || !slices.Contains(l.all[fieldStatus], i)) {
			keep(i)
		}
	}
	for _, f := range ofVariant {
		keep(l.index[f])
	}
	for _, i := range l.all[fieldImage] {
		if strings.HasPrefix(columnKey(l.header.Names[i]), "variant") {
			keep(i)
		}
	}
	for _, o := range l.options {
		keep(o.value)
	}
}

// withoutOwnOptions empties the options of a product that this row is one value of.
func (p *rowParser) withoutOwnOptions(product []string) []string {
	cells := slices.Clone(product)
	for _, theirs := range p.layout.options {
		isSame := func(own option) bool {
			return cellAt(p.source, own.name) == cellAt(table.Row{Cells: product}, theirs.name)
		}
		if theirs.value < len(cells) && slices.ContainsFunc(p.layout.options, isSame) {
			cells[theirs.value] = ""
		}
	}
	return cells
}

// namesWine are the options that make another wine of a product, and so go into its title.
var namesWine = []field{fieldTitle, fieldDesignation, fieldVineyard, fieldVarieties, fieldColor}

// readOptions lets each option stand for the column of its name. They vary among a product's variants,
// or else are facts of the whole product.
func (p *rowParser) readOptions(cells []string, vary bool) {
	row := table.Row{Cells: cells}
	for _, o := range p.layout.options {
		name, value := cellAt(row, o.name), strings.TrimSpace(cellAt(row, o.value))
		if cell.IsUnknown(value) || value == "Default Title" {
			continue
		}
		meant, _, known := p.layout.finder.meaningOf(name)
		_, notYear := cell.ParseVintage(value)
		format, notFormat := cell.ParseFormat(value)
		switch isNumber := strings.Trim(value, "0123456789") == ""; {
		case notYear == nil && (!known || meant.field == fieldTitle):
			p.overrides[fieldVintage] = value
		case known && meant.field == fieldStock, notFormat == nil && format.BottleML == 0 && !isNumber:
			p.overrides[fieldPack] = value
		case notFormat == nil && !isNumber:
			p.overrides[fieldBottleSize] = value
		case known && vary && slices.Contains(namesWine, meant.field):
			if p.variant = append(p.variant, value); meant.field != fieldTitle {
				p.overrides[meant.field] = value
			}
		case known && meant.field == fieldPostType, known && meant.field == fieldProductType:
			if _, isStyle := names.ParseStyle(value); isStyle {
				p.overrides[fieldStyle] = value
			}
		case known && meant.field != fieldTitle && !slices.Contains(manyColumns, meant.field):
			p.overrides[meant.field] = value
		}
	}
}

// variableProducts has the rows of WooCommerce's, by what a variation calls its parent. They may come
// after their variations, so finding them takes a pass of its own.
func (p *rowParser) variableProducts() map[string][]string {
	if p.products != nil {
		return p.products
	}
	p.products = map[string][]string{}
	size := 0
	err := p.lookAhead(func(row table.Row) bool {
		if l := p.layoutOf(row); strings.Contains(strings.ToLower(l.cell(row, fieldPostType)), "variable") {
			cells := slices.Clone(row.Cells)
			p.products["id:"+cell.Code(l.cell(row, fieldPostID))] = cells
			if sku := cell.Code(l.cell(row, fieldSKU)); sku != "" {
				p.products[sku] = cells
			}
			for _, text := range cells {
				size += len(text) + 16
			}
		}
		return size > maxProductBytes
	})
	if err == nil && size > maxProductBytes {
		err = kg.Errorf(kg.LimitExceeded, "its variable products take more than %d MiB; export them in parts", maxProductBytes>>20)
	}
	p.err = cmp.Or(p.err, err)
	return p.products
}
