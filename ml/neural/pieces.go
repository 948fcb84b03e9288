package neural

import (
	"context"
	"strings"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/ml/neural/pretrained"
	"github.com/winegraph/winegraph/ml/neural/protocol"
	"github.com/winegraph/winegraph/ml/nlp/text"
)

// Four times a usual note, and the length that MiniLM's embeddings are meant for.
const maxPieces = 256

// pieceReader reads as a pretrained encoder does. Facts come before the note, as a list.
type pieceReader struct {
	notes
	hub     pretrained.Hub
	encoder string

	Pieces    []string
	Lowercase bool
	Limit     int
	wordPiece *pretrained.WordPiece
}

func (p *pieceReader) learn(ctx context.Context, _ []*kg.Record, _ uint64) (protocol.Network, error) {
	encoder, err := p.hub.Encoder(ctx, p.encoder)
	if err != nil {
		return protocol.Network{}, err
	}
	p.Pieces, p.Lowercase, p.Limit = encoder.Pieces, encoder.Lowercase, min(maxPieces, encoder.Architecture.Positions)
	return protocol.Network{Architecture: encoder.Architecture, Weights: encoder.Weights, Reduced: true}, p.index()
}

func (p *pieceReader) index() (err error) {
	p.wordPiece, err = pretrained.NewWordPiece(p.Pieces, p.Lowercase)
	return err
}

func (p *pieceReader) read(_ *text.Tokenizer, record *kg.Record) protocol.Document {
	if !p.readable(record) {
		return protocol.Document{}
	}
	return p.spell(nil, p.of(record))
}

func (p *pieceReader) omissions(record *kg.Record) []omission { return p.of(record).omissions(p.spell) }

func (p *pieceReader) spell(_ *text.Tokenizer, whole note) protocol.Document {
	var prose strings.Builder
	for _, f := range whole.facts {
		prose.WriteString(f.value + " ")
	}
	if prose.Len() > 0 {
		prose.WriteString("| ")
	}
	prose.WriteString(whole.text)
	return protocol.Document{Tokens: p.wordPiece.Encode(prose.String(), p.Limit)}
}
