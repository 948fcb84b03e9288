package loaders

import (
	"slices"
	"sync/atomic"

	"github.com/winegraph/winegraph/kg"
)

// sharedKinds have few nodes, whose IDs would fill a fifth of the cache if each mention were spelled out.
var sharedKinds = append(kg.TermKinds(), kg.KindModel, kg.KindImport)

// sharedIDs numbers the IDs of the sharedKinds. It has one writer, and its readers need no lock.
type sharedIDs struct {
	numbers map[kg.ID]uint64
	list    atomic.Pointer[[]kg.ID]
}

func (s *sharedIDs) number(id kg.ID) (_ uint64, isShared bool) {
	if number, known := s.numbers[id]; known || !slices.ContainsFunc(sharedKinds, id.Is) {
		return number, known
	}
	if s.numbers == nil {
		s.numbers = map[kg.ID]uint64{}
	}
	s.numbers[id] = uint64(len(s.numbers))
	s.list.Store(new(append(s.all(), id)))
	return s.numbers[id], true
}

// all is indexed by number.
func (s *sharedIDs) all() []kg.ID {
	if list := s.list.Load(); list != nil {
		return *list
	}
	return nil
}
