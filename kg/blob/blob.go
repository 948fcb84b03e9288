// Package blob keeps files under the SHA-256 of their content, in a folder or an S3-compatible bucket.
package blob

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"hash"
	"io"
	"os"
	"strings"

	"github.com/winegraph/winegraph/kg"
)

// Store holds blobs. It is safe for concurrent use, by several processes too, and needs no closing.
type Store struct {
	shelf shelf
}

// shelf is where a Store's bytes lie.
type shelf interface {
	// spool makes the file that takes a blob while its hash is still unknown.
	spool() (*os.File, error)
	commit(ctx context.Context, hash string, spooled *os.File, size int64) error
	open(ctx context.Context, hash string) (io.ReadCloser, error)
	remove(ctx context.Context, hash string) error
}

// Open opens the store at location: a folder, which it makes if need be, or an existing bucket
// as s3://bucket/prefix?endpoint=https://host&region=name, where all but the bucket is optional.
func Open(ctx context.Context, location string) (*Store, error) {
	var (
		opened shelf
		err    error
	)
	if strings.Contains(location, "://") {
		opened, err = openBucket(ctx, location)
	} else {
		opened, err = openFolder(location)
	}
	if err != nil {
		return nil, err
	}
	return &Store{shelf: opened}, nil
}

// Put stores content and returns its SHA-256 in hex. The blob appears whole or not at all,
// and is durable once Put returns. Callers bound the size.
func (s *Store) Put(ctx context.Context, content io.Reader) (string, error) {
	spooled, err := s.shelf.spool()
	if err != nil {
		return "", fmt.Errorf("store blob: %w", err)
	}
	defer os.Remove(spooled.Name())
	defer spooled.Close()

	digest := sha256.New()
	size, err := io.Copy(io.MultiWriter(spooled, digest), cancellable{ctx, content})
	if err != nil {
		return "", fmt.Errorf("store blob: %w", err)
	}
	hash := hex.EncodeToString(digest.Sum(nil))
	if err := s.shelf.commit(ctx, hash, spooled, size); err != nil {
		return "", fmt.Errorf("store blob: %w", err)
	}
	return hash, nil
}

// Open reads a blob, or fails with kg.NotFound. If the stored bytes were damaged, the reader
// ends with an error in place of io.EOF.
func (s *Store) Open(ctx context.Context, hash string) (io.ReadCloser, error) {
	if !IsHash(hash) {
		return nil, notFound(hash)
	}
	content, err := s.shelf.open(ctx, hash)
	if err != nil {
		return nil, err
	}
	return &verified{ReadCloser: content, want: hash, digest: sha256.New()}, nil
}

// Read is the whole of a blob, or fails with kg.NotFound.
func (s *Store) Read(ctx context.Context, hash string) ([]byte, error) {
	content, err := s.Open(ctx, hash)
	if err != nil {
		return nil, err
	}
	defer content.Close()
	return io.ReadAll(content)
}

// Delete removes a blob, if it is there. Equal content is one blob, whoever put it.
func (s *Store) Delete(ctx context.Context, hash string) error {
	if !IsHash(hash) {
		return nil
	}
	if err := s.shelf.remove(ctx, hash); err != nil {
		return fmt.Errorf("delete blob %s: %w", hash, err)
	}
	return nil
}

// IsHash reports whether text is written as Put writes a hash.
func IsHash(text string) bool {
	return len(text) == 2*sha256.Size && strings.Trim(text, "0123456789abcdef") == ""
}

func notFound(hash string) error {
	return kg.Errorf(kg.NotFound, "no stored file has the hash %.64q", hash)
}

type cancellable struct {
	ctx context.Context
	io.Reader
}

func (c cancellable) Read(buffer []byte) (int, error) {
	if err := c.ctx.Err(); err != nil {
		return 0, err
	}
	return c.Reader.Read(buffer)
}

type verified struct {
	io.ReadCloser
	want   string
	digest hash.Hash
}

func (v *verified) Read(buffer []byte) (int, error) {
	n, err := v.ReadCloser.Read(buffer)
	v.digest.Write(buffer[:n])
	if err == io.EOF && hex.EncodeToString(v.digest.Sum(nil)) != v.want {
		return n, kg.Errorf(kg.Internal, "the stored file %s is damaged: its content has another hash", v.want)
	}
	return n, err
}

// CopyFrom stores a blob of another store. It returns a kg.NotFound error if there is none.
func (s *Store) CopyFrom(ctx context.Context, other *Store, hash string) error {
	content, err := other.Open(ctx, hash)
	if err != nil {
		return err
	}
	defer content.Close()
	_, err = s.Put(ctx, content)
	return err
}
