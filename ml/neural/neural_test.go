package neural_test

import (
	"bytes"
	"context"
	"encoding/xml"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/winegraph/winegraph/internal/testkit/torchworker"
	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/ml"
	"github.com/winegraph/winegraph/ml/model/families"
	"github.com/winegraph/winegraph/ml/model/mltest"
	"github.com/winegraph/winegraph/ml/neural"
	"github.com/winegraph/winegraph/ml/neural/worker"
	"github.com/winegraph/winegraph/ml/nlp/wheel"
)

func newRuntime(t *testing.T, path string) *neural.Runtime {
	runtime := neural.New(neural.Config{Worker: worker.Config{Path: path, Device: "cpu", Threads: 1}, Vectors: writeVectors(t)})
	t.Cleanup(func() { assert.NoError(t, runtime.Close()) })
	return runtime
}

func catalogOf(runtime *neural.Runtime) ml.Catalog {
	w := wheel.Default()
	return runtime.Families(w, families.Classical(w))
}

func newCatalog(t *testing.T) ml.Catalog { return catalogOf(newRuntime(t, torchworker.Path(t))) }

func writeVectors(t *testing.T) string {
	random := rand.New(rand.NewPCG(1, 1))
	var file strings.Builder
	for word := range strings.FieldsSeq("the simple thin dull complex elegant concentrated cherry") {
		file.WriteString(word)
		for range 20 {
			fmt.Fprintf(&file, " %.3f", random.NormFloat64()/2)
		}
		file.WriteString("\n")
	}
	path := filepath.Join(t.TempDir(), "vectors.txt")
	require.NoError(t, os.WriteFile(path, []byte(file.String()), 0o600))
	return path
}

// small keeps a network's training to a fraction of a second.
func small(more ...string) map[string]string {
	options := map[string]string{"hidden": "16", "epochs": "2", "rate": "0.01"}
	for pair := range slices.Chunk(more, 2) {
		options[pair[0]] = pair[1]
	}
	return options
}

func train(t *testing.T, catalog ml.Catalog, spec ml.Spec, reviews int) *ml.Trained {
	t.Helper()
	trained, err := catalog.Train(t.Context(), spec, mltest.Reviews(reviews, 1), nil)
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, trained.Close()) })
	return trained
}

func notes(texts ...string) []kg.Record {
	records := make([]kg.Record, len(texts))
	for i, text := range texts {
		records[i].Text = text
	}
	return records
}

func TestHANKeepsThePromisesOfAModel(t *testing.T) {
	family, err := newCatalog(t).Family("han")
	require.NoError(t, err)
	family.Tasks = family.DefaultTasks
	mltest.Conform(t, family, small())
}

func TestEachNetworkLearns(t *testing.T) {
	catalog := newCatalog(t)
	for _, spec := range []ml.Spec{
		{Family: "spectral-han", Tasks: []kg.Task{kg.TaskAtLeast90}, Options: small("target", "label")},
		{Family: "han-glove", Tasks: []kg.Task{kg.TaskAtLeast90}, Options: small("facts", "true")},
		{Family: "lstm-glove", Tasks: []kg.Task{kg.TaskHold}, Options: small()},
		{Family: "cnn", Tasks: []kg.Task{kg.TaskVariety}, Options: small()},
		{Family: "wheel-mlp", Tasks: []kg.Task{kg.TaskAtLeast90}, Options: small("features", "CSN", "price", "median")},
		{Family: "bert", Tasks: []kg.Task{kg.TaskAtLeast90}, Options: map[string]string{"epochs": "1"}},
		{Family: "best", Tasks: []kg.Task{kg.TaskAtLeast90}, Options: map[string]string{"members": "linear+cnn"}},
	} {
		t.Run(spec.Family, func(t *testing.T) {
			trained := train(t, catalog, spec, 200)
			unseen, task := mltest.Reviews(60, 2), spec.Tasks[0]
			estimates, err := trained.Predict(t.Context(), unseen)
			require.NoError(t, err)
			assert.Greater(t, ml.MetricValue(ml.Score(task, ml.Outcomes(task, unseen, estimates)), task, "accuracy"), 0.9)

			drivers, err := trained.Explain(t.Context(), unseen[0], task)
			require.NoError(t, err)
			assert.NotEmpty(t, drivers)

			var file bytes.Buffer
			require.NoError(t, trained.Save(&file))
			loaded, err := catalog.Load(&file)
			require.NoError(t, err)
			defer loaded.Close()
			again, err := loaded.Predict(t.Context(), unseen)
			require.NoError(t, err)
			assert.Equal(t, estimates, again)
		})
	}
}

func TestAttentionAndDriversPointAtTheTellingWord(t *testing.T) {
	trained := train(t, newCatalog(t), ml.Spec{Family: "han", Options: small("facts", "true")}, 600)
	records := notes("🍷 Crème and cherry, not élégant. It is. Best from 2020.", "", "完全未知")
	records[0].Taster = "Sample A"
	attention, err := trained.Attention(t.Context(), records)
	require.NoError(t, err)
	assert.Empty(t, attention[1])
	assert.Empty(t, attention[2], "no word is known")

	var sentences, words []string
	var total float64
	characters := []rune(records[0].Text)
	for _, sentence := range attention[0] {
		sentences, total = append(sentences, string(characters[sentence.Start:sentence.End])), total+sentence.Weight
		var sum float64
		for _, word := range sentence.Words {
			words, sum = append(words, string(characters[word.Start:word.End])), sum+word.Weight
		}
		assert.InDelta(t, 1, sum, 1e-5)
	}
	assert.InDelta(t, 1, total, 1e-5)
	assert.Equal(t, []string{"🍷 Crème and cherry, not élégant.", "Best from 2020."}, sentences)
	assert.Equal(t, []string{"Crème", "cherry", "not", "élégant", "Best", "2020"}, words, `stop words go, and "not" stays`)

	// With the facts, the price gives the points away and no word needs to tell.
	trained = train(t, newCatalog(t), ml.Spec{Family: "han", Options: small()}, 600)
	drivers, err := trained.Explain(t.Context(), notes("Lot x is elegant and soft, with cherry and mint.")[0], kg.TaskPoints)
	require.NoError(t, err)
	assert.Equal(t, "elegant", drivers[0].Term)
	assert.Positive(t, drivers[0].Weight)
}

func TestTrainingReportsAndCanBeCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	var fractions []float64
	_, err := newCatalog(t).Train(ctx, ml.Spec{Family: "han", Options: small("epochs", "1000", "patience", "1000")}, mltest.Reviews(200, 1),
		func(progress ml.Progress) {
			if fractions = append(fractions, progress.Fraction); progress.Epoch != nil {
				cancel()
			}
		})
	require.ErrorIs(t, err, context.Canceled)
	assert.True(t, slices.IsSorted(fractions))
	assert.Less(t, slices.Max(fractions), 0.1)
}

func TestWithoutTheWorkerAModelLoadsAndSaysWhatIsMissing(t *testing.T) {
	var file bytes.Buffer
	require.NoError(t, train(t, newCatalog(t), ml.Spec{Family: "cnn", Options: small()}, 200).Save(&file))
	catalog := catalogOf(newRuntime(t, filepath.Join(t.TempDir(), "winegraph-torch")))
	loaded, err := catalog.Load(&file)
	require.NoError(t, err)
	_, predicting := loaded.Predict(t.Context(), notes("Elegant."))
	_, training := catalog.Train(t.Context(), ml.Spec{Family: "han"}, mltest.Reviews(100, 1), nil)
	for _, err := range []error{predicting, training} {
		assert.Equal(t, kg.Unavailable, kg.CodeOf(err))
		assert.ErrorContains(t, err, "make torch")
	}
}

func TestSpecsThatCannotWorkAreRefused(t *testing.T) {
	catalog := catalogOf(newRuntime(t, ""))
	for message, spec := range map[string]ml.Spec{
		"cannot learn both":  {Family: "han", Tasks: []kg.Task{kg.TaskPoints, kg.TaskVariety}},
		"needs one task":     {Family: "han", Options: map[string]string{"target": "label"}},
		`no option "facts"`:  {Family: "cnn", Tasks: []kg.Task{kg.TaskVariety}, Options: map[string]string{"facts": "true"}},
		"a Hugging Face nam": {Family: "bert", Options: map[string]string{"encoder": "../elsewhere"}},
		`no model "best"`:    {Family: "best", Options: map[string]string{"members": "han+best"}},
	} {
		err := catalog.Check(spec)
		assert.Equal(t, kg.Invalid, kg.CodeOf(err), message)
		assert.ErrorContains(t, err, message)
	}
}

func TestEmbeddingsFollowMeaning(t *testing.T) {
	vectors, err := newRuntime(t, torchworker.Path(t)).Embedder().Embed(t.Context(),
		[]string{"Smells of the seaside", "Salty ocean breeze and oyster shell", "Smells of the oak barrel's vanilla and toast", " "})
	require.NoError(t, err)
	likeness := func(a, b int) (sum float32) {
		for i := range neural.EmbeddingDimensions {
			sum += vectors[a][i] * vectors[b][i]
		}
		return sum
	}
	assert.InDelta(t, 1, likeness(0, 0), 1e-5)
	assert.Greater(t, likeness(0, 1), likeness(1, 2))
	assert.Nil(t, vectors[3])
}

func TestCurvesAreWellFormed(t *testing.T) {
	for _, epochs := range [][]ml.Epoch{nil, {{Number: 1}}, {{Number: 1, Loss: 0.5, Accuracy: 0.8}, {Number: 2, Loss: 0.3, Accuracy: 0.85}}} {
		svg := neural.CurvesSVG(neural.Curve{Name: "<b>&", Epochs: epochs})
		var parsed struct {
			Texts   []string   `xml:"text"`
			Circles []struct{} `xml:"circle"`
		}
		require.NoError(t, xml.Unmarshal([]byte(svg), &parsed))
		assert.Contains(t, parsed.Texts, "● <b>&")
		assert.Len(t, parsed.Circles, 2*len(epochs))
		assert.NotContains(t, svg, "NaN")
	}
}

func TestStoredModelsPredictAsTheyDid(t *testing.T) {
	tiny := small("hidden", "8")
	mltest.Stored(t, newRuntime(t, torchworker.Path(t)).Families(mltest.Wheel(t), families.Classical(mltest.Wheel(t))),
		ml.Spec{Family: "han", Options: small("hidden", "8", "facts", "true")},
		ml.Spec{Family: "spectral-han", Tasks: []kg.Task{kg.TaskHold}, Options: tiny},
		ml.Spec{Family: "lstm-glove", Options: tiny},
		ml.Spec{Family: "cnn", Tasks: []kg.Task{kg.TaskVariety}, Options: tiny},
		ml.Spec{Family: "wheel-mlp", Options: small("hidden", "8", "features", "CSN", "price", "median")},
		ml.Spec{Family: "best", Options: map[string]string{"members": "linear"}},
	)
}
