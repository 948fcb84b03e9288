package neural

import (
	"context"
	"math/rand/v2"
	"slices"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/ml"
	"github.com/winegraph/winegraph/ml/eval/metrics"
	"github.com/winegraph/winegraph/ml/neural/pretrained"
	"github.com/winegraph/winegraph/ml/neural/protocol"
	"github.com/winegraph/winegraph/ml/nlp/text"
)

// The limits of paper 000, section 3.2.
const (
	minWordCount     = 5
	maxSentences     = 15
	maxSentenceWords = 50
)

const (
	maxVocabulary = 50_000
	unknownWord   = 0
)

// wordReader reads whole words, sentence by sentence. Facts make a sentence before the others.
type wordReader struct {
	notes
	keepStopWords bool
	architecture  protocol.Architecture
	// vectors, if set, finds the vectors that words start from.
	vectors func(ctx context.Context, wanted func(string) bool) (pretrained.Vectors, error)

	// Words are in the order of their IDs.
	Words []string
	ids   map[string]int32
}

func (c Config) gloVe(ctx context.Context, wanted func(string) bool) (pretrained.Vectors, error) {
	return c.Hub.GloVe(ctx, c.Vectors, wanted)
}

func (w *wordReader) learn(ctx context.Context, records []*kg.Record, seed uint64) (protocol.Network, error) {
	var tokenizer text.Tokenizer
	counts := map[string]int{}
	for _, record := range records {
		whole := w.of(record)
		for _, word := range factWords(whole.facts) {
			counts[word]++
		}
		w.walk(&tokenizer, whole.text, func(token *text.Token, _ bool) { counts[string(token.Word)]++ })
	}
	common := slices.DeleteFunc(metrics.Commonest(counts), func(word string) bool { return counts[word] < minWordCount })
	w.Words = append([]string{unknownWord: ""}, common[:min(len(common), maxVocabulary)]...)
	network := protocol.Network{Architecture: w.architecture}
	network.Architecture.Vocabulary = len(w.Words)
	if err := w.index(); err != nil || w.vectors == nil {
		return network, err
	}
	vectors, err := w.vectors(ctx, func(word string) bool { return w.ids[word] != unknownWord })
	if err != nil {
		return network, err
	}
	network.Architecture.Embedding = vectors.Dimensions
	network.Weights, err = w.embedding(vectors, seed)
	return network, err
}

func (w *wordReader) embedding(vectors pretrained.Vectors, seed uint64) ([]byte, error) {
	random := rand.New(rand.NewPCG(seed, 1))
	values := make([]float32, 0, len(w.Words)*vectors.Dimensions)
	for _, word := range w.Words {
		values = append(values, vectors.ByWord[word]...)
		for range vectors.Dimensions - len(vectors.ByWord[word]) {
			values = append(values, protocol.EmbeddingBound*(2*random.Float32()-1))
		}
	}
	weights := protocol.Weights{}
	if err := weights.Put(protocol.EmbeddingWeight, values, len(w.Words), vectors.Dimensions); err != nil {
		return nil, err
	}
	return weights.File()
}

func (w *wordReader) index() error {
	if len(w.Words) == 0 {
		return ml.ErrIncomplete
	}
	w.ids = make(map[string]int32, len(w.Words))
	for id, word := range w.Words {
		w.ids[word] = int32(id)
	}
	return nil
}

// walk visits the words that the network reads, and says which of them open a sentence.
func (w *wordReader) walk(tokenizer *text.Tokenizer, prose string, visit func(token *text.Token, opens bool)) {
	sentences, words := 0, 0
	tokens := tokenizer.Split(prose)
	for i := range tokens {
		token := &tokens[i]
		if token.Break == text.Sentence {
			words = 0
		}
		if words == maxSentenceWords || !w.keepStopWords && text.IsStopWord(token.Word) {
			continue
		}
		if words++; words == 1 {
			if sentences++; sentences > maxSentences {
				return
			}
		}
		visit(token, words == 1)
	}
}

// factWords leaves out the title, which as one word would never be seen twice.
func factWords(facts []fact) (words []string) {
	for _, f := range facts {
		if f.name != titleFact {
			words = append(words, f.name+":"+kg.Fold(f.value))
		}
	}
	return words
}

func (w *wordReader) read(tokenizer *text.Tokenizer, record *kg.Record) protocol.Document {
	return w.spell(tokenizer, w.of(record))
}

func (w *wordReader) omissions(record *kg.Record) []omission { return w.of(record).omissions(w.spell) }

func (w *wordReader) spell(tokenizer *text.Tokenizer, whole note) protocol.Document {
	document := protocol.Document{Tokens: make([]int32, 0, 64), Sentences: make([]int32, 0, 6)}
	for _, word := range factWords(whole.facts) {
		document.Tokens = append(document.Tokens, w.ids[word])
	}
	if len(document.Tokens) > 0 {
		document.Sentences = append(document.Sentences, int32(len(document.Tokens)))
	}
	known := false
	w.walk(tokenizer, whole.text, func(token *text.Token, opens bool) {
		if opens {
			document.Sentences = append(document.Sentences, 0)
		}
		id := w.ids[string(token.Word)]
		document.Tokens = append(document.Tokens, id)
		document.Sentences[len(document.Sentences)-1]++
		known = known || id != unknownWord
	})
	if !known {
		return protocol.Document{}
	}
	return document
}
