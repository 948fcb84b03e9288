// Package protocol is the contract between winegraph and its worker, winegraph-torch. The worker
// sees only numbers: vocabularies, schedules and calibration stay on winegraph's side.
package protocol

// DeviceLost begins the message of an error after which the worker's device does no more work. Only
// a new process can use it again.
const DeviceLost = "the device no longer works"

// Engine runs networks. It is safe for concurrent use.
type Engine interface {
	// Device is "cpu" or "cuda".
	Device() (string, error)
	// DeviceReason says why it is that device.
	DeviceReason() (string, error)
	// Load makes a network, or replaces the one with that ID.
	Load(Network) error
	Unload(ID) error
	Predict(Query) (Answer, error)
	// Train takes one optimiser step for each batch, and returns the outputs seen before each step.
	Train(Lesson) (Answer, error)
	// Export returns the weights that Predict uses, as safetensors.
	Export(ID) ([]byte, error)
}

// ID names a network within one worker.
type ID uint64

// Kind is a network's design.
type Kind string

// The kinds.
const (
	HAN  Kind = "han"
	LSTM Kind = "lstm"
	CNN  Kind = "cnn"
	MLP  Kind = "mlp"
	BERT Kind = "bert"
)

// Architecture fixes a network's shape.
type Architecture struct {
	Kind       Kind `json:"kind"`
	Vocabulary int  `json:"vocabulary"`
	Embedding  int  `json:"embedding,omitempty"`
	// Hidden counts units in one direction, filters of one width, or a feed-forward layer's units.
	Hidden  int     `json:"hidden"`
	Dropout float64 `json:"dropout,omitempty"`
	// WordDropout applies to the word vectors of HAN, LSTM and CNN.
	WordDropout float64 `json:"wordDropout,omitempty"`
	Spectral    bool    `json:"spectral,omitempty"`
	// Outputs is 1 for a number, and more for a logit of each class. With 0, a document's vector comes out.
	Outputs int `json:"outputs"`

	// The rest is BERT's.
	Layers         int     `json:"layers,omitempty"`
	AttentionHeads int     `json:"attentionHeads,omitempty"`
	Positions      int     `json:"positions,omitempty"`
	Segments       int     `json:"segments,omitempty"`
	Epsilon        float64 `json:"epsilon,omitempty"`
}

// Network is an architecture with its weights.
type Network struct {
	ID           ID
	Architecture Architecture
	// Weights are safetensors. A network in training draws those that are missing at random.
	Weights []byte
	// Reduced lets BERT compute in bfloat16, where the hardware does that natively.
	Reduced  bool
	Training *Training
}

// Training sets a network up to learn with AdamW.
type Training struct {
	Seed        uint64
	WeightDecay float64
	// Averaging, if not zero, is the share that each step has in a moving average of the weights,
	// which Predict and Export then use.
	Averaging float64
}

// Document is one text, or one set of features.
type Document struct {
	Tokens []int32
	// Sentences counts the tokens of each sentence, for HAN.
	Sentences []int32
	// Values weigh the tokens, for MLP.
	Values []float32
}

// Query asks for a network's outputs.
type Query struct {
	ID        ID
	Documents []Document
	Attention bool
}

// Answer holds one row for each document, in order.
type Answer struct {
	Outputs   []float32
	Attention []Attention
}

// Attention is where a HAN looked. Words sum to one in each sentence, and Sentences sum to one.
type Attention struct {
	Words, Sentences []float32
}

// Lesson is a run of training steps.
type Lesson struct {
	ID      ID
	Batches []Batch
}

// Batch is the input to one training step.
type Batch struct {
	Documents []Document
	// Targets has a number or a class for each document.
	Targets []float32
	Rate    float64
}
