package mirror

import (
	"maps"
	"sync"

	"github.com/winegraph/winegraph/kg/store"
)

// ownCommits holds this process's writes until the index has them, which spares reading them back.
type ownCommits struct {
	mu        sync.Mutex
	byVersion map[int64]store.Commit
	latest    store.Head
	arrived   chan struct{}
}

// maxOwnCommits bounds the memory held while nobody follows. The log has the rest.
const maxOwnCommits = 64

func (o *ownCommits) add(commit store.Commit) {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.latest = commit.Head
	if len(o.byVersion) < maxOwnCommits {
		o.byVersion[commit.Version] = commit
	}
	select {
	case o.arrived <- struct{}{}:
	default:
	}
}

// head is that of the last write, which spares asking Neo4j for it.
func (o *ownCommits) head() store.Head {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.latest
}

// after lists the commits that follow a version without a gap.
func (o *ownCommits) after(version int64) (commits []store.Commit) {
	o.mu.Lock()
	defer o.mu.Unlock()
	for commit, held := o.byVersion[version+1]; held; commit, held = o.byVersion[commit.Version+1] {
		commits = append(commits, commit)
	}
	return commits
}

func (o *ownCommits) forget(upTo int64) {
	o.mu.Lock()
	defer o.mu.Unlock()
	maps.DeleteFunc(o.byVersion, func(version int64, _ store.Commit) bool { return version <= upTo })
}
