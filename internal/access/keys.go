package access

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"crypto/subtle"
	"errors"
	"io/fs"
	"os"
	"strings"

	"github.com/winegraph/winegraph/kg"
)

// Keys tells callers by the keys that they send.
type Keys struct {
	admin [sha256.Size]byte
	// Open are the scopes of a caller without a key.
	Open []Scope
}

// NewKeys accepts the admin key.
func NewKeys(adminKey string, open []Scope) *Keys {
	return &Keys{admin: sha256.Sum256([]byte(adminKey)), Open: open}
}

// Identify returns a kg.Unauthenticated error for a key that it does not know. An empty key is no key.
func (k *Keys) Identify(_ context.Context, key string) (Caller, error) {
	if key == "" {
		return Caller{Scopes: k.Open}, nil
	}
	if sent := sha256.Sum256([]byte(key)); subtle.ConstantTimeCompare(sent[:], k.admin[:]) == 1 {
		return Caller{Name: "admin", Scopes: []Scope{Admin}}, nil
	}
	return Caller{}, kg.Errorf(kg.Unauthenticated, "this key is not valid")
}

// AdminKey reads the key in a file, which it first makes, for its owner alone, if there is none.
func AdminKey(path string) (string, error) {
	stored, err := os.ReadFile(path)
	if key := strings.TrimSpace(string(stored)); key != "" || err != nil && !errors.Is(err, fs.ErrNotExist) {
		return key, err
	}
	key := "wg_" + rand.Text()
	return key, os.WriteFile(path, []byte(key+"\n"), 0o600)
}
