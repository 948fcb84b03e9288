package neural

import (
	"context"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/ml"
	"github.com/winegraph/winegraph/ml/neural/protocol"
	"github.com/winegraph/winegraph/ml/nlp/text"
)

// reader turns records into a network's input. Its exported fields are saved with the model.
type reader interface {
	// learn fixes the vocabulary, and returns the network to start from.
	learn(ctx context.Context, records []*kg.Record, seed uint64) (protocol.Network, error)
	// index readies a reader that has learnt or been loaded.
	index() error
	// readable reports whether the record has what this kind of reader needs, whatever its vocabulary.
	readable(record *kg.Record) bool
	// read returns no tokens for a record in which it finds nothing that it knows.
	read(tokenizer *text.Tokenizer, record *kg.Record) protocol.Document
	// omissions reads the record once without each of its terms.
	omissions(record *kg.Record) []omission
}

type omission struct {
	term     string
	document protocol.Document
}

// note is what a text network reads of a record.
type note struct {
	text  string
	facts []fact
}

type fact struct{ name, value string }

func (f fact) String() string { return f.name + ": " + f.value }

// notes is the part of a reader that picks the note out of a record.
type notes struct {
	task      kg.Task
	withFacts bool
}

func readNotes(options *ml.Options, source kg.Task) notes {
	// For any other task, the facts would hold the answer.
	return notes{task: source, withFacts: source == kg.TaskPoints && options.Bool("facts", false)}
}

func (n notes) readable(record *kg.Record) bool {
	return strings.ContainsFunc(record.Text, kg.IsWordRune)
}

func (n notes) of(record *kg.Record) note {
	result := note{text: ml.TextFor(n.task, record)}
	if n.withFacts {
		result.facts = factsOf(record)
	}
	return result
}

// forTraining hides the facts of a tenth of the examples, so that the network also learns to judge a bare note.
func forTraining(records []*kg.Record, r reader) []*kg.Record {
	if text, ok := r.(interface{ readsFacts() bool }); !ok || !text.readsFacts() {
		return records
	}
	records = slices.Clone(records)
	for i := 0; i < len(records); i += 10 {
		records[i] = &kg.Record{ReviewFacts: kg.ReviewFacts{Text: records[i].Text}}
	}
	return records
}

func (n notes) readsFacts() bool { return n.withFacts }

const titleFact = "title"

func factsOf(record *kg.Record) []fact {
	return slices.DeleteFunc([]fact{
		{"price", roundedPrice(record.Price)},
		{"taster", record.Taster},
		{"variety", strings.Join(record.Varieties, " ")},
		{"province", record.PlaceAt(kg.Province)},
		{titleFact, record.Title},
	}, func(f fact) bool { return f.value == "" })
}

// roundedPrice puts prices on steps of about a sixth, so that each step is seen often enough to be learnt.
func roundedPrice(price *float64) string {
	const step, lowest, highest = 0.15, 7, 300
	if price == nil {
		return ""
	}
	rounded := math.Exp(step * math.Round(math.Log(min(max(*price, lowest), highest))/step))
	return "$" + strconv.Itoa(int(math.Round(rounded)))
}

// Explaining costs a prediction for each word, so only the first of a very long note are tried.
const maxOmittedWords = 150

// omissions spells the note once without each of its facts and distinct words.
func (whole note) omissions(spell func(*text.Tokenizer, note) protocol.Document) (omissions []omission) {
	var tokenizer text.Tokenizer
	for i, omitted := range whole.facts {
		rest := note{whole.text, slices.Delete(slices.Clone(whole.facts), i, i+1)}
		omissions = append(omissions, omission{omitted.String(), spell(&tokenizer, rest)})
	}
	var words []string
	places := map[string][]text.Token{}
	for _, token := range new(text.Tokenizer).Split(whole.text) {
		word := string(token.Word)
		if places[word] == nil && !text.IsStopWord(token.Word) {
			words = append(words, word)
		}
		places[word] = append(places[word], token)
	}
	for _, word := range words[:min(len(words), maxOmittedWords)] {
		var rest strings.Builder
		from := 0
		for _, token := range places[word] {
			rest.WriteString(whole.text[from:token.Start])
			from = token.End
		}
		rest.WriteString(whole.text[from:])
		omissions = append(omissions, omission{word, spell(&tokenizer, note{rest.String(), whole.facts})})
	}
	return omissions
}
