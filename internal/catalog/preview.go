package catalog

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/facts"
	"github.com/winegraph/winegraph/kg/ingest"
)

// PreviewRows is how many rows a Preview shows.
const PreviewRows = 10

// Preview is how the start of a file is read.
type Preview struct {
	Columns []ingest.ColumnReading
	// Header names the cells of each of the Rows.
	Header []string
	Rows   [][]string
	// Problem is why the file cannot be read with these options, if it cannot.
	Problem string
}

// Fields lists what a column can be read as.
func (*Preview) Fields() []string { return ingest.Fields() }

// PreviewOf reads an upload as far as its first rows, and keeps nothing.
func PreviewOf(ctx context.Context, name string, content io.Reader, options ingest.Options) (*Preview, error) {
	path, err := Spool(content)
	if err != nil {
		return nil, err
	}
	defer os.Remove(path)
	preview, errEnough := &Preview{}, errors.New("enough")
	options.Name = UploadName(name)
	summary, err := ingest.Read(ctx, path, options, func(row ingest.Row) error {
		if preview.Add(row); len(preview.Rows) == PreviewRows {
			return errEnough
		}
		return nil
	})
	if preview.Columns = summary.Columns; errors.Is(err, errEnough) {
		return preview, nil
	}
	if code := kg.CodeOf(err); code == kg.Invalid || code == kg.LimitExceeded {
		preview.Problem, err = err.Error(), nil
	}
	return preview, err
}

// Add takes in a row, unless it is of no use or there are enough.
func (p *Preview) Add(row ingest.Row) {
	if row.Rejection != "" || row.Skip != "" || len(p.Rows) == PreviewRows {
		return
	}
	shown := []string{
		"title", "vintage", "winery", "designation", "varieties", "country", "province", "areas", "style", "origins",
		"text", "points", "price", "date", "taster",
	}
	var ofOffer []string
	if row.Offer != nil {
		shown, ofOffer = []string{"title", "vintage", "winery", "points", "publication"}, []string{"sku", "price", "currency", "bottleMl", "pack", "stock", "inStock", "withdrawn"}
	}
	// The graph would put the wine where the gazetteer does, and as narrowly as its title tells.
	derived := facts.BuiltIn().Complete(&row.Record)
	row.Record.Origin, row.Record.Origins = derived.Location.Path(), derived.Origins
	var cells []string
	for _, column := range ingest.Columns() {
		if slices.Contains(shown, column.Name) {
			cells = append(cells, previewCell(column.Value(&row.Record)))
		}
	}
	for _, name := range ofOffer {
		var value any
		if slices.Contains(row.Offer.Fields, name) {
			value = kg.OfferSchema.Field(name).Value(&row.Offer.OfferFacts)
		}
		cells = append(cells, previewCell(value))
	}
	p.Header, p.Rows = slices.Concat(shown, ofOffer), append(p.Rows, cells)
}

func previewCell(value any) string {
	switch value := value.(type) {
	case nil:
		return ""
	case []string:
		return fmt.Sprintf("%.100s", strings.Join(value, ", "))
	}
	return fmt.Sprintf("%.40s", fmt.Sprint(value))
}
