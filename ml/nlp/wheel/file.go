package wheel

import (
	"cmp"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/ml/nlp/text"
)

// MaxFileBytes is the largest wheel file; the published wheel is under 100 KB.
const MaxFileBytes = 16 << 20

// The columns of a wheel file, in the order that Write gives them. The first four are required.
const (
	categoryColumn = iota
	subcategoryColumn
	termColumn
	descriptorColumn
	senseColumn
	glossColumn
	kindOfColumn
	columnCount
)

// ignoreMark stands for the descriptor in the row of a phrase to be ignored.
const ignoreMark = "(ignore)"

func header() []string {
	return []string{"CATEGORY_NAME", "SUBCATEGORY_NAME", "SPECIFIC_NAME", "NORMALIZED_NAME", "SENSE", "GLOSS", "KIND_OF"}
}

// Write saves the wheel as tab-separated text, which Read reads back as the same wheel.
func (w *Wheel) Write(out io.Writer) error {
	rows := [][]string{header()}
	for _, descriptor := range w.Descriptors {
		var parents []string
		for _, parent := range descriptor.KindOf {
			parents = append(parents, kg.Fold(w.Descriptors[parent].Name))
		}
		details := []string{descriptor.Sense, descriptor.Gloss, strings.Join(parents, ", ")}
		addRow := func(subcategory int, term string) {
			place := w.Subcategories[subcategory]
			rows = append(rows, append([]string{w.Categories[place.Category].Name, place.Name, term, descriptor.Name}, details...))
			details = []string{"", "", ""}
		}
		for _, term := range descriptor.Terms {
			addRow(descriptor.Subcategories[0], term)
		}
		for _, subcategory := range descriptor.Subcategories[1:] {
			addRow(subcategory, descriptor.Terms[0])
		}
	}
	for _, phrase := range w.Ignored {
		rows = append(rows, []string{"", "", phrase, ignoreMark, "", "", ""})
	}
	table := csv.NewWriter(out)
	table.Comma = '\t'
	return table.WriteAll(rows)
}

// Read reads a wheel in the published format: a row for each term, with its category, subcategory,
// specific name and normalised name, and optionally its sense, gloss and what it is a kind of.
// Without that last column, kinds are derived from the names. Faults are kg.Invalid errors.
func Read(in io.Reader) (*Wheel, error) {
	data, err := io.ReadAll(io.LimitReader(transform.NewReader(in, unicode.BOMOverride(unicode.UTF8.NewDecoder())), MaxFileBytes+1))
	if err != nil {
		return nil, fmt.Errorf("read the wheel: %w", err)
	}
	if len(data) > MaxFileBytes {
		return nil, kg.Errorf(kg.LimitExceeded, "the wheel is over %d MB", MaxFileBytes>>20)
	}
	content := strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(data))
	layout, err := findLayout(content)
	if err != nil {
		return nil, err
	}
	d := newDraft()
	table := newTable(content, layout.separator)
	for {
		cells, err := table.Read()
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return nil, kg.Errorf(kg.Invalid, "the wheel cannot be read: %v", err)
		}
		line, _ := table.FieldPos(0)
		if _, isHeader := columnsOf(cells); isHeader || line < layout.firstLine {
			continue
		}
		if err := d.addRow(layout.pick(cells)); err != nil {
			return nil, kg.Errorf(kg.Invalid, "line %d of the wheel: %v", line, err)
		}
	}
	if len(d.entries) == 0 {
		return nil, kg.Errorf(kg.Invalid, "the wheel has no terms")
	}
	if layout.columns[kindOfColumn] < 0 {
		d.deriveKinds()
	}
	return d.build()
}

func (d *draft) addRow(row [columnCount]string) error {
	whole := strings.Join(row[:], "")
	switch {
	case whole == "":
		return nil
	case strings.ContainsRune(whole, utf8.RuneError):
		return errors.New("it is not UTF-8; save the file as UTF-8")
	case strings.EqualFold(row[descriptorColumn], ignoreMark):
		d.ignored = append(d.ignored, tidy(row[termColumn]))
		return checkName(row, termColumn)
	}
	for column := range senseColumn {
		if err := checkName(row, column); err != nil {
			return err
		}
	}
	sense := strings.ToLower(row[senseColumn])
	if !slices.Contains([]string{"", Vision, Smell, Taste, Touch, Overall}, sense) {
		return fmt.Errorf("the sense %.40q is not vision, smell, taste, touch or overall", sense)
	}
	e := d.entry(row[descriptorColumn])
	e.terms = append(e.terms, tidy(row[termColumn]))
	if place := (shelf{row[categoryColumn], row[subcategoryColumn]}); !slices.Contains(e.shelves, place) {
		e.shelves = append(e.shelves, place)
	}
	e.sense, e.gloss = cmp.Or(e.sense, sense), cmp.Or(e.gloss, row[glossColumn])
	e.kindOf = append(e.kindOf, splitList(strings.ReplaceAll(row[kindOfColumn], ";", ","))...)
	if len(e.shelves) > maxShelves {
		return fmt.Errorf("%.60q is in over %d subcategories", e.name, maxShelves)
	}
	return nil
}

const maxShelves = 32

func checkName(row [columnCount]string, column int) error {
	switch words := len(text.Words(row[column])); {
	case words == 0:
		return fmt.Errorf("it has no %s", header()[column])
	case words > maxPhraseWords || len(row[column]) > kg.MaxNameBytes:
		return fmt.Errorf("its %s is over %d words or %d bytes; is a quotation mark left open?",
			header()[column], maxPhraseWords, kg.MaxNameBytes)
	}
	return nil
}

// splitList splits at commas, and drops empty items.
func splitList(list string) []string {
	var items []string
	for item := range strings.SplitSeq(list, ",") {
		if item = strings.TrimSpace(item); item != "" {
			items = append(items, item)
		}
	}
	return items
}
