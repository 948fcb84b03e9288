package access

import (
	"context"
	"crypto/subtle"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/store"
)

const adminName = "admin"

// ShortestRemoteKey is about the least that cannot be guessed over a network.
const ShortestRemoteKey = 16

// Policy says who gets in besides the holders of issued keys.
type Policy struct {
	AdminKey string
	// Public are the scopes of any caller without a key.
	Public []Scope
	// Loopback holds if only this machine can connect. Its callers read without a key.
	Loopback bool
	// Tokens is nil unless JWTs are accepted.
	Tokens *Tokens
}

// Keys tells callers by the keys and tokens that they send. It holds the issued keys in memory,
// so they go on working while Neo4j is away.
type Keys struct {
	policy    Policy
	adminHash []byte
	graph     store.Reader
	byHash    atomic.Pointer[map[string]*Key]

	reading sync.Mutex
	readAt  time.Time
}

// OpenKeys reads the issued keys. Follow keeps them up to date.
func OpenKeys(ctx context.Context, graph store.Reader, policy Policy) (*Keys, error) {
	k := &Keys{policy: policy, adminHash: []byte(hashOf(policy.AdminKey)), graph: graph}
	return k, k.read(ctx)
}

const (
	followInterval = 200 * time.Millisecond
	readTimeout    = 2 * time.Second
	// readSpacing keeps a flood of wrong keys from becoming a flood of queries.
	readSpacing = 20 * time.Millisecond
)

// Follow reads the keys again whenever the graph's version has moved, until ctx ends.
func (k *Keys) Follow(ctx context.Context, version func() int64) {
	ticker := time.NewTicker(followInterval)
	defer ticker.Stop()
	for seen := int64(-1); ; {
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
		}
		if now := version(); now != seen && k.read(ctx) == nil {
			seen = now
		}
	}
}

// read returns once the keys are as new as the call. Callers that wait together share one query.
func (k *Keys) read(ctx context.Context) error {
	asked := time.Now()
	ctx, cancel := context.WithTimeout(ctx, readTimeout)
	defer cancel()
	k.reading.Lock()
	defer k.reading.Unlock()
	if k.readAt.After(asked) {
		return nil
	}
	time.Sleep(readSpacing - time.Since(k.readAt))
	began := time.Now()
	all, err := List(ctx, k.graph)
	if err != nil {
		return err
	}
	byHash := make(map[string]*Key, len(all))
	for _, key := range all {
		byHash[key.Hash] = key
	}
	k.byHash.Store(&byHash)
	k.readAt = began
	return nil
}

type relayedKey struct{}

// Relayed marks a request that a proxy on this machine took from another machine.
func Relayed(ctx context.Context) context.Context { return context.WithValue(ctx, relayedKey{}, true) }

// Identify returns a kg.Unauthenticated error for a key or token that does not work. An empty key is no key.
func (k *Keys) Identify(ctx context.Context, secret string) (Caller, error) {
	if secret == "" {
		if len(k.policy.Public) == 0 && k.policy.Loopback && ctx.Value(relayedKey{}) == nil {
			return Caller{Scopes: []Scope{Read}}, nil
		}
		return Caller{Scopes: k.policy.Public}, nil
	}
	hash := hashOf(secret)
	switch {
	case len(secret) < ShortestRemoteKey && ctx.Value(relayedKey{}) != nil:
		return Caller{}, kg.Errorf(kg.Unauthenticated, "a key from another machine must have %d characters or more", ShortestRemoteKey)
	case subtle.ConstantTimeCompare([]byte(hash), k.adminHash) == 1:
		return Caller{Name: adminName, Scopes: []Scope{Admin}}, nil
	case strings.HasPrefix(secret, secretPrefix):
		return k.holderOf(ctx, hash)
	case k.policy.Tokens != nil:
		return k.policy.Tokens.identify(ctx, secret, hash)
	}
	return Caller{}, errUnknownKey
}

var errUnknownKey = kg.Errorf(kg.Unauthenticated, "this key is not valid")

func (k *Keys) holderOf(ctx context.Context, hash string) (Caller, error) {
	key := (*k.byHash.Load())[hash]
	if key == nil {
		// It may have been made a moment ago.
		if err := k.read(ctx); err != nil {
			return Caller{}, err
		}
		if key = (*k.byHash.Load())[hash]; key == nil {
			return Caller{}, errUnknownKey
		}
	}
	if state := key.State(); state != Active {
		return Caller{}, kg.Errorf(kg.Unauthenticated, "this key is %s", state)
	}
	return Caller{Name: key.Name, Scopes: key.Scopes}, nil
}
