package store_test

import (
	"bytes"
	"encoding/binary"
	"io"
	"net"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/winegraph/winegraph/internal/testkit/neo4jtest"
	"github.com/winegraph/winegraph/kg/store"
)

func TestMain(m *testing.M) { neo4jtest.Main(m) }

// A Neo4j that is shutting down may commit, and still answer with an error that drivers retry on.
func TestAWriteThatCommittedUnheardIsNotRepeated(t *testing.T) {
	server := neo4jtest.Empty(t)
	var denyNextCommit atomic.Bool
	graph, err := store.Open(t.Context(), store.Config{
		URI: relay(t, strings.TrimPrefix(server.URI, "bolt://"), &denyNextCommit), User: server.User, Password: server.Password,
	})
	require.NoError(t, err)
	defer graph.Close()
	var heard []int64
	graph.OnCommit(func(c store.Commit) { heard = append(heard, c.Version) })

	runs := 0
	denyNextCommit.Store(true)
	version, err := graph.Write(t.Context(), func(tx *store.Tx) error {
		runs++
		return tx.SetSettings(t.Context(), map[string]string{"colour": "red"})
	})
	require.NoError(t, err)
	assert.False(t, denyNextCommit.Load(), "the commit was denied")
	assert.Equal(t, 1, runs)
	assert.Equal(t, []int64{version}, heard)
	head, err := graph.ReadHead(t.Context())
	require.NoError(t, err)
	assert.Equal(t, version, head.Version)
}

// relay passes Bolt through, but on demand turns the answer to a COMMIT into a transient failure.
func relay(t *testing.T, address string, deny *atomic.Bool) (uri string) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	t.Cleanup(func() { listener.Close() })
	pipe := func(to, from net.Conn, rewrite func([]byte) []byte) {
		defer to.Close()
		_, _ = io.Copy(writerFunc(func(sent []byte) (int, error) {
			_, err := to.Write(rewrite(sent))
			return len(sent), err
		}), from)
	}
	go func() {
		for client, err := listener.Accept(); err == nil; client, err = listener.Accept() {
			neo4j, err := net.Dial("tcp", address)
			if !assert.NoError(t, err) {
				return
			}
			var committing atomic.Bool
			go pipe(neo4j, client, func(sent []byte) []byte {
				committing.Store(bytes.Equal(sent, message(0xb0, 0x12)) && deny.Swap(false))
				return sent
			})
			go pipe(client, neo4j, func(sent []byte) []byte {
				if committing.Swap(false) {
					return transientFailure()
				}
				return sent
			})
		}
	}()
	return "bolt://" + listener.Addr().String()
}

type writerFunc func([]byte) (int, error)

func (f writerFunc) Write(p []byte) (int, error) { return f(p) }

func message(body ...byte) []byte {
	return append(append(binary.BigEndian.AppendUint16(nil, uint16(len(body))), body...), 0, 0)
}

func transientFailure() []byte {
	body := []byte{0xb1, 0x7f, 0xa2}
	for _, text := range []string{"neo4j_code", "Neo.TransientError.General.DatabaseUnavailable", "message", "shutting down"} {
		body = append(append(body, 0xd0, byte(len(text))), text...)
	}
	return message(body...)
}
