package worker

import (
	"context"
	"slices"
	"sync"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/ml/neural/protocol"
)

// Requests are merged up to this many documents. A larger one is a batch already, and goes by itself.
const maxMerged = 256

// Network is a network in the Host's worker. It is safe for concurrent use.
//
// A request is sent at once if a lane is free. Otherwise it waits, and all that have gathered by the
// time one is free go as one batch: nobody waits for a timer, and batches grow with the load.
type Network struct {
	host    *Host
	network protocol.Network

	loading  sync.Mutex
	loadedIn *Process
	closed   bool

	queue   sync.Mutex
	waiting []*request
	senders int
}

type request struct {
	ctx       context.Context
	documents []protocol.Document
	attention bool

	done   chan struct{}
	answer protocol.Answer
	err    error
}

// Predict returns the network's outputs for the documents, and its attention if asked.
func (n *Network) Predict(ctx context.Context, documents []protocol.Document, attention bool) (protocol.Answer, error) {
	if len(documents) == 0 {
		return protocol.Answer{}, nil
	}
	r := &request{ctx: ctx, documents: documents, attention: attention, done: make(chan struct{})}
	if len(documents) >= maxMerged {
		go n.send([]*request{r})
	} else {
		n.enqueue(r)
	}
	select {
	case <-r.done:
		return r.answer, r.err
	case <-ctx.Done():
		return protocol.Answer{}, ctx.Err()
	}
}

func (n *Network) enqueue(r *request) {
	n.queue.Lock()
	defer n.queue.Unlock()
	n.waiting = append(n.waiting, r)
	if n.senders < n.host.config.threads() {
		n.senders++
		go func() {
			for batch := n.dequeue(); batch != nil; batch = n.dequeue() {
				n.send(batch)
			}
		}()
	}
}

// dequeue takes the next batch. It returns nil, and the sender ends, if nobody waits.
func (n *Network) dequeue() (batch []*request) {
	n.queue.Lock()
	defer n.queue.Unlock()
	taken := 0
	for documents := 0; taken < len(n.waiting) && documents < maxMerged; taken++ {
		if r := n.waiting[taken]; r.ctx.Err() == nil {
			batch, documents = append(batch, r), documents+len(r.documents)
		}
	}
	n.waiting = slices.Delete(n.waiting, 0, taken)
	if batch == nil {
		n.senders--
	}
	return batch
}

func (n *Network) send(batch []*request) {
	query := protocol.Query{ID: n.network.ID}
	for _, r := range batch {
		query.Documents = append(query.Documents, r.documents...)
		query.Attention = query.Attention || r.attention
	}
	answer, err := n.ask(query)
	width, start := len(answer.Outputs)/len(query.Documents), 0
	for _, r := range batch {
		end := start + len(r.documents)
		if r.err = err; err == nil {
			r.answer.Outputs = answer.Outputs[start*width : end*width]
			if r.attention {
				r.answer.Attention = answer.Attention[start:end]
			}
		}
		start = end
		close(r.done)
	}
}

func (n *Network) ask(query protocol.Query) (protocol.Answer, error) {
	process, err := n.loaded()
	if err != nil {
		return protocol.Answer{}, err
	}
	answer, err := process.Predict(query)
	return answer, process.Explain(err)
}

// loaded returns a running worker that has the network.
func (n *Network) loaded() (*Process, error) {
	n.loading.Lock()
	defer n.loading.Unlock()
	if n.closed {
		return nil, kg.Errorf(kg.Unavailable, "the model has just been unloaded; try again")
	}
	process, err := n.host.running()
	if err != nil || process == n.loadedIn {
		return process, err
	}
	if err := process.Load(n.network); err != nil {
		return nil, process.Explain(err)
	}
	n.loadedIn = process
	return process, nil
}

// Close frees the network's memory in the worker.
func (n *Network) Close() {
	n.loading.Lock()
	defer n.loading.Unlock()
	if n.closed = true; n.loadedIn != nil {
		_ = n.loadedIn.Unload(n.network.ID) // A worker that does not answer has freed it too.
	}
}
