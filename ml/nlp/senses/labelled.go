package senses

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/ingest/cell"
	"github.com/winegraph/winegraph/kg/ingest/table"
)

// Limits on a labelled file. The paper's has 992 sentences.
const (
	MaxSentences     = 100_000
	MaxSentenceBytes = 4 << 10
)

// The columns of a labelled file follow the senses, which come first.
const (
	textColumn = int(Count) + iota
	polarityColumn
	columnCount
)

var columnNames = [columnCount][]string{
	Vision:         {"vision", "sight", "visual"},
	Smell:          {"smell"},
	Taste:          {"taste"},
	Touch:          {"touch"},
	textColumn:     {"sentence", "sentences", "text"},
	polarityColumn: {"polarity", "sentiment"},
}

// ReadSentences reads a table with the columns sentence, vision, smell, taste and touch, and
// optionally polarity. A label is 1, yes, true or x, or else 0, no, false or empty. The encoding
// is UTF-8 if empty. Any bad row is an error, since a model should not learn from part of a file.
func ReadSentences(ctx context.Context, path, encoding string) ([]Sentence, error) {
	var sentences []Sentence
	name := filepath.Base(path)
	noColumns := table.Foreignf("%s needs the columns sentence, vision, smell, taste and touch", name)
	_, err := table.Each(ctx, path, name, table.Config{Encoding: encoding, Recognise: recognise}, func(t table.Table) error {
		return t.Rows(func(row table.Row) error {
			if len(sentences) == MaxSentences {
				return kg.Errorf(kg.LimitExceeded, "%s has more than %d sentences", name, MaxSentences)
			}
			if row.Fault == "" && !recognise(row.Header.Names).Complete {
				return noColumns
			}
			sentence, fault := sentenceOf(row)
			if fault != "" {
				return kg.Errorf(kg.Invalid, "line %d: %s", row.Line, fault)
			}
			sentences = append(sentences, sentence)
			return nil
		})
	})
	switch {
	case table.IsForeign(err):
		return nil, noColumns
	case err == nil && len(sentences) == 0:
		return nil, kg.Errorf(kg.Invalid, "%s has no sentences", name)
	}
	return sentences, err
}

// locate gives the place of each column among the names, or -1.
func locate(names []string) (places [columnCount]int) {
	for column, spellings := range columnNames {
		places[column] = slices.IndexFunc(names, func(name string) bool { return slices.Contains(spellings, kg.Fold(name)) })
	}
	return places
}

func recognise(names []string) table.Match {
	places := locate(names)
	match := table.Match{Complete: !slices.Contains(places[:polarityColumn], -1)}
	for _, place := range places {
		if place >= 0 {
			match.Known++
		}
	}
	return match
}

func sentenceOf(row table.Row) (sentence Sentence, fault string) {
	if row.Fault != "" {
		return sentence, row.Fault
	}
	var cells [columnCount]string
	for column, place := range locate(row.Header.Names) {
		if 0 <= place && place < len(row.Cells) {
			cells[column] = cell.Squeeze(row.Cells[place])
		}
	}
	switch sentence.Text = cells[textColumn]; {
	case kg.Fold(sentence.Text) == "":
		return sentence, "the sentence has no words"
	case len(sentence.Text) > MaxSentenceBytes:
		return sentence, fmt.Sprintf("the sentence is longer than %d bytes", MaxSentenceBytes)
	}
	for sense := range Count {
		var ok bool
		if sentence.SpeaksOf[sense], ok = labelOf(cells[sense]); !ok {
			return sentence, fmt.Sprintf("%s is %.20q, and should be 1 or 0", sense, cells[sense])
		}
	}
	switch sentence.Polarity = kg.Polarity(strings.ToUpper(kg.Fold(cells[polarityColumn]))); sentence.Polarity {
	case "", kg.Positive, kg.Neutral, kg.Negative:
		return sentence, ""
	}
	return sentence, fmt.Sprintf("polarity is %.20q, and should be positive, neutral or negative", cells[polarityColumn])
}

func labelOf(text string) (yes, ok bool) {
	if number, err := strconv.ParseFloat(strings.Replace(text, ",", ".", 1), 64); err == nil {
		return number == 1, number == 0 || number == 1
	}
	if word := kg.Fold(text); word != "x" && text != "" {
		return cell.Bool(word)
	}
	return text != "", true
}
