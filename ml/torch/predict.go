//go:build torch

package torch

import (
	"errors"

	"golang.org/x/sync/errgroup"

	"github.com/winegraph/winegraph/ml/neural/protocol"
	"github.com/winegraph/winegraph/ml/torch/tensor"
)

// Predict implements protocol.Engine. It spreads a large query over the lanes.
func (e *Engine) Predict(query protocol.Query) (answer protocol.Answer, err error) {
	err = e.with(query.ID, false, func(m *model) error {
		if query.Attention && m.architecture.Kind != protocol.HAN {
			return errors.New("only a hierarchical attention network has attention")
		}
		chunks := cut(query.Documents, e.tokensPerChunk(m.architecture.Kind))
		if len(chunks) == 1 {
			return e.run(func(s *tensor.Scope) { answer = predict(s, m.network, query.Documents, query.Attention) })
		}
		answers := make([]protocol.Answer, len(chunks))
		var group errgroup.Group
		// With no more chunks waiting than lanes, a small query gets in between those of a large one.
		group.SetLimit(e.lanes)
		for i, chunk := range chunks {
			group.Go(func() error {
				return e.run(func(s *tensor.Scope) { answers[i] = predict(s, m.network, chunk, query.Attention) })
			})
		}
		err := group.Wait()
		for _, part := range answers {
			answer.Outputs = append(answer.Outputs, part.Outputs...)
			answer.Attention = append(answer.Attention, part.Attention...)
		}
		return err
	})
	return answer, err
}

// tokensPerChunk fills a GPU, or stays within a processor's cache.
func (e *Engine) tokensPerChunk(kind protocol.Kind) int {
	tokens := 8192
	if kind == protocol.BERT {
		tokens = 2048
	}
	if e.device == tensor.CUDA {
		tokens *= 32
	}
	return tokens
}

func cut(documents []protocol.Document, tokensPerChunk int) (chunks [][]protocol.Document) {
	start, tokens := 0, 0
	for i, document := range documents {
		if tokens += len(document.Tokens) + 1; tokens >= tokensPerChunk || i == len(documents)-1 {
			chunks = append(chunks, documents[start:i+1])
			start, tokens = i+1, 0
		}
	}
	return chunks
}

func predict(s *tensor.Scope, net network, documents []protocol.Document, withAttention bool) protocol.Answer {
	result := net.forward(s, documents)
	answer := protocol.Answer{Outputs: tensor.Values(result.vectors)}
	if !withAttention {
		return answer
	}
	words, sentences := tensor.Values(result.wordAttention), tensor.Values(result.sentenceAttention)
	for _, document := range documents {
		own := protocol.Attention{Words: words[:len(document.Tokens)], Sentences: sentences[:len(document.Sentences)]}
		words, sentences = words[len(own.Words):], sentences[len(own.Sentences):]
		answer.Attention = append(answer.Attention, own)
	}
	return answer
}
