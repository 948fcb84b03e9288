//go:build torch

package torch

import "github.com/winegraph/winegraph/ml/torch/tensor"

// directions is the first axis of every recurrent weight and state: one step advances the forward
// and the backward reading together.
const directions = 2

// schedule says which items a bidirectional layer reads at each step. Sequences are taken longest
// first, so those still running are always the first few.
type schedule struct {
	// slots counts, for each step, the running sequences times the directions.
	slots []int
	// inputs gives each slot its row in a table that has a row for each input and direction.
	inputs tensor.Tensor
	// outputs gives each item and direction its slot.
	outputs tensor.Tensor
}

// newSchedule reads sequences whose items are the inputs of those numbers.
func newSchedule(s *tensor.Scope, q sequences, numbers []int32) schedule {
	var slots []int
	inputs, outputs := make([]int32, 0, directions*q.items), make([]int32, directions*q.items)
	running := q.longestFirst()
	for step := range q.lengths[running[0]] {
		for q.lengths[running[len(running)-1]] <= step {
			running = running[:len(running)-1]
		}
		slots = append(slots, directions*len(running))
		for direction := range int32(directions) {
			for _, sequence := range running {
				item := q.starts[sequence] + step
				if direction == 1 {
					item = q.starts[sequence] + q.lengths[sequence] - 1 - step
				}
				outputs[directions*item+direction] = int32(len(inputs))
				inputs = append(inputs, directions*numbers[item]+direction)
			}
		}
	}
	return schedule{slots: slots, inputs: s.Indices(inputs), outputs: s.Indices(outputs)}
}

// feed returns a function that gives each step its rows of the table, as [directions, running, width].
func (c schedule) feed(s *tensor.Scope, table tensor.Tensor, learning bool) func(step int) tensor.Tensor {
	shaped := func(rows tensor.Tensor, step int) tensor.Tensor {
		return s.Reshape(rows, directions, c.slots[step]/directions, -1)
	}
	// One gather serves all steps in training, where each would have a gradient as large as the table,
	// and for a few sequences, where an operator's overhead is all that counts.
	const fewSlots = 64
	if learning || c.slots[0] <= fewSlots {
		rows := s.Split(s.Rows(table, c.inputs), 0, c.slots...)
		return func(step int) tensor.Tensor { return shaped(rows[step], step) }
	}
	// Gathered late, the rows are still in the processor's cache when the step reads them.
	indices := s.Split(c.inputs, 0, c.slots...)
	return func(step int) tensor.Tensor { return shaped(s.Rows(table, indices[step]), step) }
}

// running drops from the last step's state the sequences that have ended.
func (c schedule) running(s *tensor.Scope, state tensor.Tensor, step int) tensor.Tensor {
	if c.slots[step] == c.slots[step-1] {
		return state
	}
	return s.Head(state, 1, c.slots[step]/directions)
}

// collect turns the states of all steps into a row for each item, with both directions side by side.
func (c schedule) collect(s *tensor.Scope, states []tensor.Tensor, hidden int) tensor.Tensor {
	for step, state := range states {
		states[step] = s.Reshape(state, -1, hidden)
	}
	return s.Reshape(s.Rows(s.Join(0, states...), c.outputs), -1, directions*hidden)
}

// recurrentWeights are PyTorch's weight_ih, weight_hh, bias_ih and bias_hh, stacked by direction.
type recurrentWeights struct{ input, hidden, inputBias, hiddenBias tensor.Tensor }

func (b *builder) recurrentWeights(name string, gates, inputs int) recurrentWeights {
	bound, rows := fanIn(b.Hidden), gates*b.Hidden
	return recurrentWeights{
		input:      b.parameter(name+".weight_ih", bound, directions, rows, inputs),
		hidden:     b.parameter(name+".weight_hh", bound, directions, rows, b.Hidden),
		inputBias:  b.parameter(name+".bias_ih", bound, directions, rows),
		hiddenBias: b.parameter(name+".bias_hh", bound, directions, rows),
	}
}

// projection multiplies inputs by a layer's input weights, ahead of the steps.
type projection []linear

func (b *builder) inputLayer(weight, bias tensor.Tensor, inputs int) linear {
	return linear{b.Reshape(weight, -1, inputs), b.Reshape(bias, -1)}
}

// stateWeight lays a hidden weight out for state · weight.
func (b *builder) stateWeight(weight tensor.Tensor) tensor.Tensor {
	return b.Contiguous(b.Permute(weight, 0, 2, 1))
}

// tables has, for each of the projection's parts, a row for each input and direction.
func (p projection) tables(s *tensor.Scope, inputs tensor.Tensor) []tensor.Tensor {
	rows := directions * tensor.Shape(inputs)[0]
	tables := make([]tensor.Tensor, len(p))
	for i, part := range p {
		tables[i] = s.Reshape(part.apply(s, inputs), rows, -1)
	}
	return tables
}

// wordTables projects word vectors. Inference projects the whole vocabulary once, which leaves only
// look-ups; training, whose weights keep changing, projects each distinct word of a batch.
type wordTables struct {
	embedding  tensor.Tensor
	projection projection
	whole      []tensor.Tensor
	dropout    float64
}

func (b *builder) wordTables(p projection) wordTables {
	w := wordTables{embedding: b.embedding(), projection: p, dropout: b.WordDropout}
	if !b.learning {
		w.whole = p.tables(b.Scope, w.embedding)
	}
	return w
}

// lookUp returns the tables, and each token's number in them.
func (w wordTables) lookUp(s *tensor.Scope, tokens []int32) (tables []tensor.Tensor, numbers []int32) {
	if w.whole != nil {
		return w.whole, tokens
	}
	var distinct []int32
	numberOf, numbers := make(map[int32]int32, len(tokens)/2), make([]int32, len(tokens))
	for i, token := range tokens {
		number, seen := numberOf[token]
		if !seen {
			number = int32(len(distinct))
			numberOf[token], distinct = number, append(distinct, token)
		}
		numbers[i] = number
	}
	return w.projection.tables(s, s.Dropout(s.Rows(w.embedding, s.Indices(distinct)), w.dropout)), numbers
}
