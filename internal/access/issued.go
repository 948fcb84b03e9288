package access

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/store"
)

// Key is what the graph keeps of an issued key. Its secret is 128 random bits, so the hash gives
// nothing away to those who read the graph.
type Key struct {
	kg.Identity
	Name      string     `json:"name"`
	Scopes    []Scope    `json:"scopes"`
	Hash      string     `json:"hash,omitempty"`
	CreatedAt time.Time  `json:"createdAt"`
	ExpiresAt *time.Time `json:"expiresAt"`
	RevokedAt *time.Time `json:"revokedAt"`
}

// State says whether a key works.
type State string

// The states.
const (
	Active  State = "active"
	Expired State = "expired"
	Revoked State = "revoked"
)

// State is that of the key now.
func (k *Key) State() State {
	switch {
	case k.RevokedAt != nil:
		return Revoked
	case k.ExpiresAt != nil && !time.Now().Before(*k.ExpiresAt):
		return Expired
	}
	return Active
}

const secretPrefix = "wg_"

func newSecret() string { return secretPrefix + rand.Text() }

func hashOf(secret string) string {
	sum := sha256.Sum256([]byte(secret))
	return hex.EncodeToString(sum[:])
}

var keyName = regexp.MustCompile(`^[\pL\pN][\pL\pN ._@-]{0,63}$`)

// Issue makes a key, and returns its secret, which nothing can tell again. Expiry may be nil.
func Issue(ctx context.Context, graph *store.Store, name string, scopes []Scope, expiry *time.Time) (*Key, string, error) {
	if !keyName.MatchString(name) || strings.EqualFold(name, adminName) {
		return nil, "", kg.Errorf(kg.Invalid, "a key's name is up to 64 letters, digits, spaces and ._@- and is not %q", adminName)
	}
	secret := newSecret()
	key := &Key{Name: name, Scopes: scopes, Hash: hashOf(secret), CreatedAt: time.Now().UTC(), ExpiresAt: expiry}
	key.ID = kg.MintID(store.KindKey, rand.Text())
	if len(scopes) == 0 || key.State() != Active {
		return nil, "", kg.Errorf(kg.Invalid, "a new key needs a scope, and cannot expire in the past")
	}
	_, err := graph.Write(ctx, func(tx *store.Tx) error {
		all, err := List(ctx, tx.Reader)
		if err != nil {
			return err
		}
		switch namesake := find(all, name); {
		case namesake == nil || namesake.State() != Active:
			return tx.Create(ctx, key)
		case namesake.ID == key.ID: // The commit was run again.
			return nil
		}
		return kg.Errorf(kg.Conflict, "an active key is named %q already; revoke it, or choose another name", name)
	})
	return key, secret, err
}

// List reads all keys, oldest first.
func List(ctx context.Context, graph store.Reader) ([]*Key, error) {
	return store.Keys[Key](ctx, graph)
}

// Revoke ends the key with that name or ID for good.
func Revoke(ctx context.Context, graph *store.Store, nameOrID string) (*Key, error) {
	return change(ctx, graph, nameOrID, func(key *Key) error {
		if key.RevokedAt == nil {
			key.RevokedAt = new(time.Now().UTC())
		}
		return nil
	})
}

// Expire moves the end of the key with that name or ID. With nil it has none.
func Expire(ctx context.Context, graph *store.Store, nameOrID string, expiry *time.Time) (*Key, error) {
	return change(ctx, graph, nameOrID, func(key *Key) error {
		if key.RevokedAt != nil {
			return kg.Errorf(kg.Conflict, "the key %q was revoked", key.Name)
		}
		key.ExpiresAt = expiry
		return nil
	})
}

func change(ctx context.Context, graph *store.Store, nameOrID string, edit func(*Key) error) (key *Key, err error) {
	_, err = graph.Write(ctx, func(tx *store.Tx) error {
		all, err := List(ctx, tx.Reader)
		if err != nil {
			return err
		}
		if key = find(all, nameOrID); key == nil {
			// What was typed may be a secret, so it is not repeated.
			return kg.Errorf(kg.NotFound, "no key has that name or ID; see `winegraph keys list`")
		}
		if err := edit(key); err != nil {
			return err
		}
		return tx.Update(ctx, key)
	})
	return key, err
}

// find takes a secret too, which may be all that is known of a leaked key. Of keys with one name
// it prefers the active, then the newest.
func find(all []*Key, nameOrID string) (found *Key) {
	hash := hashOf(nameOrID)
	for _, key := range slices.Backward(all) {
		named := string(key.ID) == nameOrID || key.Hash == hash || strings.EqualFold(key.Name, nameOrID)
		if named && (found == nil || found.State() != Active && key.State() == Active) {
			found = key
		}
	}
	return found
}
