package blob_test

import (
	"bytes"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/iotest"
	"time"

	"github.com/johannesboyne/gofakes3"
	"github.com/johannesboyne/gofakes3/backend/s3mem"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/blob"
)

// serveS3 starts an S3 server on loopback with the bucket "cellar", and returns its endpoint.
func serveS3(t *testing.T) string {
	t.Setenv("AWS_ACCESS_KEY_ID", "test")
	t.Setenv("AWS_SECRET_ACCESS_KEY", "test")
	buckets := s3mem.New()
	require.NoError(t, buckets.CreateBucket("cellar"))
	server := httptest.NewServer(gofakes3.New(buckets).Server())
	t.Cleanup(server.Close)
	return server.URL
}

func open(t *testing.T, location string) *blob.Store {
	store, err := blob.Open(t.Context(), location)
	require.NoError(t, err)
	return store
}

func hashOf(content []byte) string { return fmt.Sprintf("%x", sha256.Sum256(content)) }

func TestFolder(t *testing.T) { testStore(t, filepath.Join(t.TempDir(), "new", "blobs")) }

func TestBucket(t *testing.T) { testStore(t, "s3://cellar/some/prefix?endpoint="+serveS3(t)) }

func testStore(t *testing.T, location string) {
	store := open(t, location)

	t.Run("content comes back, from another opening too", func(t *testing.T) {
		// The largest takes a bucket's multipart path.
		for _, size := range []int{0, 1, 100_000, 17 << 20} {
			content := make([]byte, size)
			_, _ = rand.NewChaCha8([32]byte{}).Read(content)
			hash, err := store.Put(t.Context(), bytes.NewReader(content))
			require.NoError(t, err)
			assert.Equal(t, hashOf(content), hash)

			read, err := open(t, location).Read(t.Context(), hash)
			require.NoError(t, err)
			assert.True(t, bytes.Equal(content, read), "size %d", size)
		}
	})

	t.Run("equal content put at once is one blob", func(t *testing.T) {
		var puts errgroup.Group
		for range 8 {
			puts.Go(func() error {
				_, err := store.Put(t.Context(), strings.NewReader("barolo"))
				return err
			})
		}
		require.NoError(t, puts.Wait())
		hash := hashOf([]byte("barolo"))
		require.NoError(t, store.Delete(t.Context(), hash))
		_, err := store.Open(t.Context(), hash)
		assert.Equal(t, kg.NotFound, kg.CodeOf(err))
		assert.NoError(t, store.Delete(t.Context(), hash))
	})

	t.Run("a broken or cancelled put stores nothing", func(t *testing.T) {
		broken := errors.New("connection lost")
		_, err := store.Put(t.Context(), io.MultiReader(strings.NewReader("half"), iotest.ErrReader(broken)))
		require.ErrorIs(t, err, broken)

		cancelled, cancel := context.WithCancel(t.Context())
		cancel()
		_, err = store.Put(cancelled, strings.NewReader("half"))
		require.ErrorIs(t, err, context.Canceled)

		_, err = store.Open(t.Context(), hashOf([]byte("half")))
		assert.Equal(t, kg.NotFound, kg.CodeOf(err))
	})

	t.Run("only a hash names a blob", func(t *testing.T) {
		for _, name := range []string{"", "a", "../incoming", "aa" + strings.Repeat("/.", 30) + "aa"} {
			_, err := store.Open(t.Context(), name)
			assert.Equal(t, kg.NotFound, kg.CodeOf(err), name)
			assert.NoError(t, store.Delete(t.Context(), name))
		}
	})
}

func TestDamageIsNoticedAndMendedByPuttingAgain(t *testing.T) {
	root := t.TempDir()
	store := open(t, root)
	hash, err := store.Put(t.Context(), strings.NewReader("riesling"))
	require.NoError(t, err)
	require.NoError(t, os.WriteFile(filepath.Join(root, hash[:2], hash), []byte("riesl"), 0o600))

	_, err = store.Read(t.Context(), hash)
	require.ErrorContains(t, err, "damaged")

	_, err = store.Put(t.Context(), strings.NewReader("riesling"))
	require.NoError(t, err)
	_, err = store.Read(t.Context(), hash)
	assert.NoError(t, err)
}

func TestOpeningSweepsOnlyAbandonedSpools(t *testing.T) {
	root := t.TempDir()
	open(t, root)
	leave := func(name string, age time.Duration) string {
		path := filepath.Join(root, "incoming", name)
		require.NoError(t, os.WriteFile(path, nil, 0o600))
		require.NoError(t, os.Chtimes(path, time.Time{}, time.Now().Add(-age)))
		return path
	}
	abandoned, growing, foreign := leave("winegraph-blob-1", 48*time.Hour), leave("winegraph-blob-2", 0), leave("notes", 48*time.Hour)
	open(t, root)
	assert.NoFileExists(t, abandoned)
	assert.FileExists(t, growing)
	assert.FileExists(t, foreign)
}

func TestBadLocationsNameTheCause(t *testing.T) {
	endpoint := serveS3(t)
	t.Setenv("AWS_ENDPOINT_URL_S3", endpoint)
	for location, cause := range map[string]string{
		"":                               "needs a folder",
		"gs://cellar":                    "s3://bucket",
		"s3://key:hunter2@cellar":        "AWS_ACCESS_KEY_ID",
		"s3://cellar?endpiont=x":         "endpiont",
		"s3://cellar?endpoint=localhost": "https://host",
		"s3://attic":                     `no bucket "attic"`,
	} {
		_, err := blob.Open(t.Context(), location)
		require.ErrorContains(t, err, cause, location)
		assert.NotContains(t, err.Error(), "hunter2")
		assert.Equal(t, kg.Invalid, kg.CodeOf(err), location)
	}
}
