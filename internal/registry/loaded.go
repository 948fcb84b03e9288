package registry

import (
	"errors"
	"slices"
	"sync"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/ml"
)

// loadedModels holds weights by their blob's hash. A slow load holds up no other model.
type loadedModels struct {
	byBlob sync.Map
}

type loadedModel struct {
	mu      sync.Mutex
	trained *ml.Trained
}

func (l *loadedModels) get(model *kg.Model, load func() (*ml.Trained, error)) (trained *ml.Trained, err error) {
	entry, _ := l.byBlob.LoadOrStore(model.Blob, &loadedModel{})
	slot := entry.(*loadedModel)
	slot.mu.Lock()
	defer slot.mu.Unlock()
	if slot.trained == nil {
		slot.trained, err = load()
	}
	return slot.trained, err
}

// adopt takes over weights that are in memory already.
func (l *loadedModels) adopt(model *kg.Model, trained *ml.Trained) error {
	kept, err := l.get(model, func() (*ml.Trained, error) { return trained, nil })
	if kept != trained {
		return trained.Close()
	}
	return err
}

// keepOnly closes the weights of every other model.
func (l *loadedModels) keepOnly(registry []*kg.Model) (err error) {
	for blob, entry := range l.byBlob.Range {
		if slices.ContainsFunc(registry, func(model *kg.Model) bool { return model.Blob == blob }) {
			continue
		}
		l.byBlob.Delete(blob)
		slot := entry.(*loadedModel)
		slot.mu.Lock()
		if slot.trained != nil {
			err = errors.Join(err, slot.trained.Close())
		}
		slot.mu.Unlock()
	}
	return err
}
