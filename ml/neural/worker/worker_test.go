package worker

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/winegraph/winegraph/internal/testkit/torchworker"
	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/ml/neural/protocol"
)

const vocabulary = 100

// openHAN serves a network with random weights.
func openHAN(t *testing.T) (*Host, *Network) {
	config := Config{Path: torchworker.Path(t), Device: "cpu", Threads: 1}
	network := protocol.Network{
		Architecture: protocol.Architecture{Kind: protocol.HAN, Vocabulary: vocabulary, Embedding: 8, Hidden: 8, Outputs: 1},
		Training:     &protocol.Training{},
	}
	host := NewHost(config)
	t.Cleanup(host.Close)
	return host, host.Open(network)
}

func sentence(token, length int) protocol.Document {
	return protocol.Document{Tokens: slices.Repeat([]int32{int32(token)}, length), Sentences: []int32{int32(length)}}
}

func predictOne(t *testing.T, network *Network) (protocol.Answer, error) {
	return network.Predict(t.Context(), []protocol.Document{sentence(1, 3)}, false)
}

// freeze stops the worker, so that the test decides what happens while a request is with it.
func freeze(t *testing.T, host *Host) int {
	pid := host.PID()
	require.Positive(t, pid)
	require.NoError(t, syscall.Kill(pid, syscall.SIGSTOP))
	// Until all its threads have stopped, it may still answer.
	_, err := syscall.Wait4(pid, nil, syscall.WUNTRACED, nil)
	require.NoError(t, err)
	return pid
}

func awaitQueue(t *testing.T, network *Network, senders, waiting int) {
	require.Eventually(t, func() bool {
		network.queue.Lock()
		defer network.queue.Unlock()
		return network.senders == senders && len(network.waiting) == waiting
	}, 10*time.Second, time.Millisecond)
}

func TestWaitingRequestsShareABatchAndGetTheirOwnAnswers(t *testing.T) {
	host, network := openHAN(t)
	assert.Zero(t, host.PID(), "the worker starts on demand")
	var documents []protocol.Document
	for token := range 40 {
		documents = append(documents, sentence(token, 1+token%7))
	}
	expected, err := network.Predict(t.Context(), documents, true)
	require.NoError(t, err)
	awaitQueue(t, network, 0, 0)

	pid := freeze(t, host)
	var requests sync.WaitGroup
	for i := range documents {
		requests.Go(func() {
			answer, err := network.Predict(t.Context(), documents[i:i+1], i%2 == 0)
			if assert.NoError(t, err) && assert.InDeltaSlice(t, expected.Outputs[i:i+1], answer.Outputs, 1e-6) && i%2 == 0 {
				assert.InDeltaSlice(t, expected.Attention[i].Words, answer.Attention[0].Words, 1e-6)
			}
		})
		awaitQueue(t, network, 1, i)
	}
	require.NoError(t, syscall.Kill(pid, syscall.SIGCONT))
	requests.Wait()
}

func TestAKillInMidRequestGivesOneErrorAndThenRecovery(t *testing.T) {
	host, network := openHAN(t)
	before, err := predictOne(t, network)
	require.NoError(t, err)
	awaitQueue(t, network, 0, 0)

	pid := freeze(t, host)
	failed := make(chan error)
	go func() {
		_, err := predictOne(t, network)
		failed <- err
	}()
	awaitQueue(t, network, 1, 0)
	require.NoError(t, syscall.Kill(pid, syscall.SIGKILL))
	err = <-failed
	assert.Equal(t, kg.Unavailable, kg.CodeOf(err))
	assert.ErrorContains(t, err, "try again")

	after, err := predictOne(t, network)
	require.NoError(t, err)
	assert.Equal(t, before, after)

	pid = host.PID()
	require.Positive(t, pid)
	require.NoError(t, syscall.Kill(pid, syscall.SIGKILL))
	require.Eventually(t, func() bool { return host.PID() == 0 }, 10*time.Second, time.Millisecond)
	_, err = predictOne(t, network)
	assert.NoError(t, err, "a worker that died while idle costs no request")
}

func TestACallerNeedNotWaitForAStuckWorker(t *testing.T) {
	host, network := openHAN(t)
	_, err := predictOne(t, network)
	require.NoError(t, err)
	freeze(t, host)
	ctx, cancel := context.WithTimeout(t.Context(), 10*time.Millisecond)
	defer cancel()
	_, err = network.Predict(ctx, []protocol.Document{sentence(1, 1)}, false)
	assert.ErrorIs(t, err, context.DeadlineExceeded)
}

func TestAnErrorOfLibtorchLeavesTheWorkerRunning(t *testing.T) {
	host, network := openHAN(t)
	_, err := network.Predict(t.Context(), []protocol.Document{sentence(vocabulary, 1)}, false)
	require.ErrorContains(t, err, "out of range")
	pid := host.PID()
	_, err = predictOne(t, network)
	require.NoError(t, err)
	assert.Equal(t, pid, host.PID())
}

func TestAWorkerThatCannotStartSaysWhy(t *testing.T) {
	path := filepath.Join(t.TempDir(), executable)
	require.NoError(t, os.WriteFile(path, []byte("#!/bin/sh\necho 'libtorch_cpu.so: no such file' >&2\nexit 127\n"), 0o700))
	_, err := Config{Path: path}.StartTrainer(false)
	assert.Equal(t, kg.Unavailable, kg.CodeOf(err))
	assert.ErrorContains(t, err, "libtorch_cpu.so")
}
