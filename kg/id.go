// Package kg is the vocabulary of the knowledge graph: its nodes, IDs, filters and errors.
package kg

import (
	"crypto/sha256"
	"encoding/hex"
	"strings"
)

// ID names one node for good, such as "wine_5f1c0a9be2d47c13".
type ID string

// MintID derives an ID from content, so the same data gets the same IDs on every machine.
func MintID(kind Kind, content ...string) ID {
	return ID(kind.IDPrefix() + Digest(content...))
}

// IDPrefix starts the IDs of the kind's nodes.
func (k Kind) IDPrefix() string { return strings.ToLower(string(k[:1])) + string(k[1:]) + "_" }

// Kind is the kind that the ID was minted for, or empty if MintID did not make it.
func (id ID) Kind() Kind {
	prefix, _, found := strings.Cut(string(id), "_")
	if !found || prefix == "" {
		return ""
	}
	return Kind(strings.ToUpper(prefix[:1]) + prefix[1:])
}

// Is reports whether the ID was minted for that kind.
func (id ID) Is(kind Kind) bool {
	return len(id) > len(kind) && id[len(kind)] == '_' && strings.EqualFold(string(id[:len(kind)]), string(kind))
}

// OfKind picks the IDs that were minted for that kind.
func OfKind(ids []ID, kind Kind) []ID {
	var picked []ID
	for _, id := range ids {
		if id.Is(kind) {
			picked = append(picked, id)
		}
	}
	return picked
}

// Digest hashes parts to 16 hex digits. IDs depend on it, so it never changes.
func Digest(parts ...string) string {
	sum := sha256.Sum256([]byte(strings.Join(parts, "\x00")))
	return hex.EncodeToString(sum[:8])
}
