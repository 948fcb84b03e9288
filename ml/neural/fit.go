package neural

import (
	"cmp"
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/ml"
	"github.com/winegraph/winegraph/ml/eval/metrics"
	"github.com/winegraph/winegraph/ml/neural/protocol"
	"github.com/winegraph/winegraph/ml/neural/worker"
	"github.com/winegraph/winegraph/ml/nlp/text"
)

// Fit trains in a worker of its own, so that it neither slows predictions nor shares their fate.
func (m *model) Fit(ctx context.Context, data ml.Training) error {
	if err := m.runtime.Available(); err != nil {
		return err
	}
	data = withValidation(data, m.target.Source, m.reader.readable)
	training, err := ml.ExamplesOf(m.target.Source, data.Records, m.reader.readable)
	if err != nil {
		return err
	}
	outputs, err := m.target.learn(training)
	if err != nil {
		return err
	}
	training.Records = forTraining(training.Records, m.reader)
	network, err := m.reader.learn(ctx, training.Records, m.seed)
	if err != nil {
		return err
	}
	network.Architecture.Outputs = outputs
	run := trainingRun{
		model:      m,
		data:       data,
		training:   m.encode(training),
		validation: m.encode(answering(m.target.Source, data.Validation, m.reader.readable)),
	}
	if len(run.training.documents) < ml.MinExamples/2 || len(run.validation.documents) == 0 {
		return kg.Errorf(kg.Invalid, "these reviews have too little in common for a network to learn from them")
	}
	best, err := run.train(ctx, network)
	if err != nil {
		return cmp.Or(ctx.Err(), err)
	}
	m.target.calibrate(training.Answers, run.validation.answers, best.outputs)
	m.open(network.Architecture, best.weights)
	return nil
}

// withValidation takes a fold of the records for validation, if there are too few examples for that.
func withValidation(data ml.Training, task kg.Task, readable func(*kg.Record) bool) ml.Training {
	const fewest = 10
	if len(answering(task, data.Validation, readable).Records) >= fewest {
		return data
	}
	folds := make([]int, len(data.Records))
	for i, key := range ml.TextKeys(data.Records) {
		folds[i] = ml.FoldOf(key)
	}
	kept, taken := metrics.Split(data.Records, folds, 0)
	data.Records, data.Validation = kept, append(taken, data.Validation...)
	return data
}

// answering is ml.ExamplesOf for records of which few are enough.
func answering(task kg.Task, records []kg.Record, readable func(*kg.Record) bool) ml.Examples {
	examples := ml.Examples{Task: task}
	for i := range records {
		if answer, ok := ml.AnswerOf(task, &records[i]); ok && readable(&records[i]) {
			examples.Records, examples.Answers = append(examples.Records, &records[i]), append(examples.Answers, answer)
		}
	}
	return examples
}

// dataset is examples as the worker takes them.
type dataset struct {
	documents []protocol.Document
	targets   []float32
	answers   []ml.Answer
}

func (m *model) encode(examples ml.Examples) (set dataset) {
	var tokenizer text.Tokenizer
	for i, record := range examples.Records {
		document := m.reader.read(&tokenizer, record)
		if value, ok := m.target.encode(examples.Answers[i]); ok && len(document.Tokens) > 0 {
			set.documents, set.targets = append(set.documents, document), append(set.targets, value)
			set.answers = append(set.answers, examples.Answers[i])
		}
	}
	return set
}

func (d dataset) shuffle(random *rand.Rand) {
	random.Shuffle(len(d.documents), func(i, j int) {
		d.documents[i], d.documents[j] = d.documents[j], d.documents[i]
		d.targets[i], d.targets[j] = d.targets[j], d.targets[i]
		d.answers[i], d.answers[j] = d.answers[j], d.answers[i]
	})
}

type trainingRun struct {
	*model
	data                 ml.Training
	training, validation dataset
	process              *worker.Process
}

// checkpoint is the network after an epoch, with its outputs for the validation examples.
type checkpoint struct {
	epoch   int
	loss    float64
	weights []byte
	outputs []float32
}

func (r *trainingRun) train(ctx context.Context, network protocol.Network) (best checkpoint, err error) {
	kind := network.Architecture.Kind
	if r.process, err = r.runtime.config.Worker.StartTrainer(kind != protocol.HAN && kind != protocol.LSTM); err != nil {
		return best, err
	}
	defer r.process.Stop()
	defer context.AfterFunc(ctx, r.process.Stop)()

	network.Training = &protocol.Training{
		Seed:        r.seed,
		WeightDecay: r.schedule.weightDecay,
		Averaging:   r.schedule.averaging(len(r.training.documents)),
	}
	if r.device, err = r.process.Device(); err == nil {
		err = r.process.Load(network)
	}
	if err == nil {
		best, err = r.bestEpoch()
	}
	if err == nil && best.weights == nil {
		return best, kg.InvalidField("options", "the training diverged; try a lower rate than %g", r.schedule.rate)
	}
	return best, r.process.Explain(err)
}

func (r *trainingRun) bestEpoch() (checkpoint, error) {
	best := checkpoint{loss: math.Inf(1)}
	random := rand.New(rand.NewPCG(r.seed, 2))
	for number := 1; number <= min(r.schedule.epochs, best.epoch+r.schedule.patience); number++ {
		r.training.shuffle(random)
		seen, err := r.pass(number)
		if err != nil {
			return best, err
		}
		answer, err := r.process.Predict(protocol.Query{Documents: r.validation.documents})
		if err != nil {
			return best, err
		}
		epoch := r.measure(number, seen, answer.Outputs)
		if sum := epoch.Loss + epoch.ValidationLoss; math.IsNaN(sum) || math.IsInf(sum, 0) {
			break
		}
		if epoch.ValidationLoss < best.loss {
			best = checkpoint{epoch: number, loss: epoch.ValidationLoss, outputs: answer.Outputs}
			if best.weights, err = r.process.Export(0); err != nil {
				return best, err
			}
		}
		if r.data.Report != nil {
			r.data.Report(ml.Progress{Fraction: float64(number) / float64(r.schedule.epochs), Epoch: &epoch})
		}
	}
	r.data.Advance(1)
	return best, nil
}

// pass trains for one epoch, and returns the outputs seen on the way.
func (r *trainingRun) pass(number int) (seen []float32, err error) {
	const stepsPerCall = 16
	count := len(r.training.documents)
	size := r.schedule.batchSize(count)
	var batches []protocol.Batch
	for start := 0; start < count; start += size {
		end := min(start+size, count)
		done := float64(number-1) + float64(start+end)/2/float64(count)
		batches = append(batches, protocol.Batch{
			Documents: r.training.documents[start:end],
			Targets:   r.training.targets[start:end],
			Rate:      r.schedule.rate * r.schedule.decay(done, r.schedule.epochs),
		})
	}
	steps := 0
	for lesson := range slices.Chunk(batches, stepsPerCall) {
		answer, err := r.process.Train(protocol.Lesson{Batches: lesson})
		if err != nil {
			return nil, err
		}
		seen, steps = append(seen, answer.Outputs...), steps+len(lesson)
		r.data.Advance((float64(number-1) + float64(steps)/float64(len(batches))) / float64(r.schedule.epochs))
	}
	return seen, nil
}

func (r *trainingRun) measure(number int, seen, validated []float32) ml.Epoch {
	epoch := ml.Epoch{Number: number, Accuracy: r.target.tally(seen, r.training.answers).Accuracy()}
	epoch.Loss, _ = protocol.Loss(seen, r.training.targets)
	epoch.ValidationLoss, _ = protocol.Loss(validated, r.validation.targets)
	confusion := r.target.tally(validated, r.validation.answers)
	epoch.ValidationAccuracy = confusion.Accuracy()
	// Without a true yes they are zero or undefined, and labels have no yes.
	if confusion.TruePositive > 0 && r.target.kind() != ml.Labelled {
		epoch.ValidationPrecision, epoch.ValidationRecall = confusion.Precision(), confusion.Recall()
	}
	return epoch
}
