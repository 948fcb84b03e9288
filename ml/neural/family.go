package neural

import (
	"slices"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/ml"
	"github.com/winegraph/winegraph/ml/model/attributes"
	"github.com/winegraph/winegraph/ml/neural/pretrained"
	"github.com/winegraph/winegraph/ml/neural/protocol"
	"github.com/winegraph/winegraph/ml/nlp/wheel"
)

// Families lists the neural models. wheel-mlp trains on w, and best also draws on the classical families.
func (r *Runtime) Families(w *wheel.Wheel, classical []ml.Family) []ml.Family {
	families := []ml.Family{
		r.family("han", "Hierarchical attention network over words and sentences", r.wordNetwork(protocol.HAN, plain)),
		r.family("spectral-han", "han, with spectrally normalised attention and output weights", r.wordNetwork(protocol.HAN, spectral)),
		r.family("han-glove", "han, starting from GloVe's word vectors", r.wordNetwork(protocol.HAN, withGloVe)),
		r.family("lstm-glove", "Bidirectional LSTM, starting from GloVe's word vectors", r.wordNetwork(protocol.LSTM, withGloVe)),
		r.family("cnn", "Convolutional network over runs of three to five words", r.wordNetwork(protocol.CNN, plain)),
		r.family("bert", "A fine-tuned BERT or DistilBERT encoder; MiniLM by default", r.bertNetwork),
		r.family("wheel-mlp", "Three ReLU layers on the wheel's attributes", wheelNetwork(w)),
	}
	return append(families, bestFamily(slices.Concat(classical, families), r.config.Worker.Log()))
}

// design reads a family's options, and returns how it reads reviews and how it trains by default.
type design func(options *ml.Options, source kg.Task) (reader, schedule)

func (r *Runtime) family(name, summary string, design design) ml.Family {
	return ml.Family{
		Name:         name,
		Summary:      summary,
		Format:       2,
		Tasks:        kg.Tasks(),
		DefaultTasks: []kg.Task{kg.TaskPoints, kg.TaskAtLeast90},
		AnyThreshold: true,
		ReadsFacts: func(spec ml.Spec) bool {
			return ml.ReadOptions(spec).Bool("facts", false) || attributes.ReadsPrice(spec)
		},
		New: func(spec ml.Spec) (ml.Model, error) {
			source, err := sharedSource(spec)
			if err != nil {
				return nil, err
			}
			options := ml.ReadOptions(spec)
			m := &model{runtime: r, seed: spec.Seed, target: target{Tasks: spec.Tasks, Source: source}}
			m.reader, m.schedule = design(options, source)
			m.schedule.read(options)
			if options.Choice("target", "value", "label") == "label" {
				m.target.Source = spec.Tasks[0]
				if len(spec.Tasks) > 1 || ml.KindOf(spec.Tasks[0]) == ml.Numeric {
					return nil, kg.InvalidField("tasks", "target=label needs one task with a label for an answer, such as %s", kg.TaskAtLeast90)
				}
			}
			return m, options.Err()
		},
	}
}

// sharedSource is the one thing that a network learns in order to answer all its tasks.
func sharedSource(spec ml.Spec) (kg.Task, error) {
	if len(spec.Tasks) == 0 {
		return "", kg.InvalidField("tasks", "model %s needs a task", spec.Family)
	}
	source := ml.SourceOf(spec.Tasks[0])
	for _, task := range spec.Tasks {
		if ml.SourceOf(task) != source {
			return "", kg.InvalidField("tasks", "one %s model cannot learn both %s and %s; train one for each", spec.Family, spec.Tasks[0], task)
		}
	}
	return source, nil
}

const minHidden, maxHidden = 8, 2048

type variant int

const (
	plain variant = iota
	spectral
	withGloVe
)

// wordNetwork has the preprocessing, dropout and schedule of paper 000.
func (r *Runtime) wordNetwork(kind protocol.Kind, variant variant) design {
	return func(options *ml.Options, source kg.Task) (reader, schedule) {
		hidden, wordDropout := 64, 0.3
		if kind == protocol.CNN {
			// Noise on the words raises each filter's maximum in training alone, which would bias the points.
			hidden, wordDropout = 100, 0
		}
		words := &wordReader{
			notes:         readNotes(options, source),
			keepStopWords: options.Choice("stopwords", "drop", "keep") == "keep",
			architecture: protocol.Architecture{
				Kind:        kind,
				Spectral:    variant == spectral,
				Embedding:   100,
				Hidden:      options.Int("hidden", hidden, minHidden, maxHidden),
				Dropout:     options.Float("dropout", 0.5, 0, 0.9),
				WordDropout: options.Float("word-dropout", wordDropout, 0, 0.9),
			},
		}
		if variant == withGloVe {
			words.vectors = r.config.gloVe
		}
		return words, schedule{epochs: 30, patience: 3, batch: 64, rate: 1e-3, decay: everyFiveEpochs, averaged: true}
	}
}

func (r *Runtime) bertNetwork(options *ml.Options, source kg.Task) (reader, schedule) {
	name := options.Text("encoder", pretrained.MiniLM, "a Hugging Face name, such as "+pretrained.MiniLM,
		func(name string) bool { return pretrained.CheckName(name) == nil })
	// Wider encoders diverge at the rate that suits MiniLM.
	rate := 4e-5
	if name == pretrained.MiniLM {
		rate = 1.5e-4
	}
	return &pieceReader{notes: readNotes(options, source), hub: r.config.Hub, encoder: name},
		schedule{epochs: 2, patience: 2, batch: 32, rate: rate, decay: warmThenLinear, weightDecay: 0.01}
}

// wheelNetwork is the network of paper 001.
func wheelNetwork(w *wheel.Wheel) design {
	return func(options *ml.Options, source kg.Task) (reader, schedule) {
		features := &attributeReader{
			wheel:   w,
			task:    source,
			options: attributes.ReadOptions(options),
			hidden:  options.Int("hidden", 0, minHidden, maxHidden),
			dropout: options.Float("dropout", 0.2, 0, 0.9),
		}
		return features, schedule{epochs: 30, patience: 2, batch: 128, rate: 1e-3, decay: constant, averaged: true}
	}
}
