package pretrained

import (
	"cmp"
	"context"
	"encoding/json"
	"strings"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/ml/neural/protocol"
)

// MiniLM is the default encoder: small enough to fine-tune on two cores, and made for embeddings.
const MiniLM = "sentence-transformers/all-MiniLM-L6-v2"

// Encoder is a BERT or DistilBERT.
type Encoder struct {
	Architecture protocol.Architecture
	// Weights are safetensors, with the names that BertModel uses.
	Weights   []byte
	Pieces    []string
	Lowercase bool
}

// Encoder loads the encoder of that name.
func (h Hub) Encoder(ctx context.Context, name string) (Encoder, error) {
	var config encoderConfig
	if err := h.readJSON(ctx, name, "config.json", &config); err != nil {
		return Encoder{}, err
	}
	architecture, ok := config.architecture()
	if !ok {
		return Encoder{}, kg.Errorf(kg.Invalid, "%s is a %q model; winegraph runs BERT and DistilBERT, with GELU and absolute positions", name, config.Type)
	}
	tokenizer := struct {
		Lowercase bool `json:"do_lower_case"`
	}{true}
	if err := h.readJSON(ctx, name, "tokenizer_config.json", &tokenizer); err != nil {
		return Encoder{}, err
	}
	vocabulary, err := h.read(ctx, name, "vocab.txt")
	if err != nil {
		return Encoder{}, err
	}
	encoder := Encoder{Architecture: architecture, Lowercase: tokenizer.Lowercase}
	for line := range strings.Lines(string(vocabulary)) {
		encoder.Pieces = append(encoder.Pieces, strings.TrimRight(line, "\r\n"))
	}
	checkpoint, err := h.read(ctx, name, "model.safetensors")
	if err != nil {
		return Encoder{}, err
	}
	if encoder.Weights, err = renamed(checkpoint); err != nil {
		return Encoder{}, kg.Errorf(kg.Invalid, "model.safetensors of %s is damaged: %v", name, err)
	}
	return encoder, nil
}

func (h Hub) readJSON(ctx context.Context, repository, file string, into any) error {
	text, err := h.read(ctx, repository, file)
	if err != nil {
		return err
	}
	if err := json.Unmarshal(text, into); err != nil {
		return kg.Errorf(kg.Invalid, "%s of %s is damaged: %v", file, repository, err)
	}
	return nil
}

type encoderConfig struct {
	Type       string `json:"model_type"`
	Vocabulary int    `json:"vocab_size"`
	Positions  int    `json:"max_position_embeddings"`

	Width        int     `json:"hidden_size"`
	Units        int     `json:"intermediate_size"`
	Layers       int     `json:"num_hidden_layers"`
	Heads        int     `json:"num_attention_heads"`
	Activation   string  `json:"hidden_act"`
	Segments     int     `json:"type_vocab_size"`
	Epsilon      float64 `json:"layer_norm_eps"`
	PositionType string  `json:"position_embedding_type"`

	DistilWidth      int    `json:"dim"`
	DistilUnits      int    `json:"hidden_dim"`
	DistilLayers     int    `json:"n_layers"`
	DistilHeads      int    `json:"n_heads"`
	DistilActivation string `json:"activation"`
}

func (c encoderConfig) architecture() (protocol.Architecture, bool) {
	a := protocol.Architecture{
		Kind:           protocol.BERT,
		Vocabulary:     c.Vocabulary,
		Positions:      c.Positions,
		Segments:       c.Segments,
		Embedding:      cmp.Or(c.Width, c.DistilWidth),
		Hidden:         cmp.Or(c.Units, c.DistilUnits),
		Layers:         cmp.Or(c.Layers, c.DistilLayers),
		AttentionHeads: cmp.Or(c.Heads, c.DistilHeads),
		Epsilon:        cmp.Or(c.Epsilon, 1e-12),
	}
	return a, (c.Type == "bert" || c.Type == "distilbert") && a.AttentionHeads > 0 &&
		cmp.Or(c.Activation, c.DistilActivation) == "gelu" && cmp.Or(c.PositionType, "absolute") == "absolute"
}

// renamed keeps a checkpoint's encoder, without the layers of the task that it was trained on.
func renamed(checkpoint []byte) ([]byte, error) {
	weights, err := protocol.ParseWeights(checkpoint)
	if err != nil {
		return nil, err
	}
	asInBertModel := strings.NewReplacer(
		"distilbert.", "", "bert.", "", ".gamma", ".weight", ".beta", ".bias", "transformer.", "encoder.",
		"q_lin", "self.query", "k_lin", "self.key", "v_lin", "self.value", "out_lin", "output.dense",
		"sa_layer_norm", "attention.output.LayerNorm", "output_layer_norm", "output.LayerNorm",
		"ffn.lin1", "intermediate.dense", "ffn.lin2", "output.dense",
	)
	kept := protocol.Weights{}
	for name, weight := range weights {
		if name = asInBertModel.Replace(name); strings.HasPrefix(name, "embeddings.") || strings.HasPrefix(name, "encoder.") {
			kept[name] = weight
		}
	}
	return kept.File()
}
