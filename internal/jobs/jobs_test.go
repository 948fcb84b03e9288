package jobs_test

import (
	"context"
	"log/slog"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/neo4j/neo4j-go-driver/v5/neo4j"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/winegraph/winegraph/internal/jobs"
	"github.com/winegraph/winegraph/internal/testkit/neo4jtest"
	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/store"
)

func TestMain(m *testing.M) { neo4jtest.Main(m) }

func TestJobs(t *testing.T) {
	server := neo4jtest.Empty(t)
	graph, err := store.Open(t.Context(), store.Config{URI: server.URI, User: server.User, Password: server.Password})
	require.NoError(t, err)
	defer graph.Close()
	var logged strings.Builder
	runnerOf := func(handler jobs.Handler) *jobs.Runner {
		runner := jobs.New(graph, slog.New(slog.NewTextHandler(&logged, nil)))
		runner.Handle("test", handler)
		return runner
	}
	submit := func(t *testing.T) kg.ID {
		job, err := runnerOf(nil).Submit(t.Context(), "test", nil)
		require.NoError(t, err)
		return job.ID
	}

	t.Run("of several processes one runs it", func(t *testing.T) {
		var (
			runs      atomic.Int32
			processes sync.WaitGroup
		)
		id := submit(t)
		for range 4 {
			processes.Go(func() {
				_, err := runnerOf(func(context.Context, *jobs.Run) (any, error) { return runs.Add(1), nil }).Finish(t.Context(), id, nil)
				assert.NoError(t, err)
			})
		}
		processes.Wait()
		assert.EqualValues(t, 1, runs.Load())
	})

	t.Run("one that loses Neo4j resumes, and cleans up only at its end", func(t *testing.T) {
		var steps []string
		job, err := runnerOf(func(ctx context.Context, run *jobs.Run) (any, error) {
			run.Finally(func(context.Context) { steps = append(steps, "cleaned up") })
			reached := "nothing"
			require.NoError(t, run.Resume(&reached))
			if steps = append(steps, reached); reached != "nothing" {
				return reached, nil
			}
			_, err := graph.Write(ctx, func(tx *store.Tx) error { return run.CheckpointIn(ctx, tx, "half") })
			require.NoError(t, err)
			return nil, &neo4j.ConnectivityError{Inner: context.DeadlineExceeded}
		}).Finish(t.Context(), submit(t), nil)
		require.NoError(t, err)
		assert.Equal(t, `"half"`, job.Result)
		assert.Equal(t, []string{"nothing", "half", "cleaned up"}, steps)
	})

	t.Run("that of a dead process is taken over, but not for ever", func(t *testing.T) {
		for crashes, want := range map[int]kg.JobState{0: kg.Succeeded, 5: kg.Failed} {
			id := submit(t)
			server.Run(t, `MATCH (j:Job {id: $id}) SET j += {state: 'RUNNING', lease: 'dead', leaseEnds: datetime() - duration('PT1S'), crashes: $crashes}`,
				map[string]any{"id": string(id), "crashes": crashes})
			job, _ := runnerOf(func(context.Context, *jobs.Run) (any, error) { return nil, nil }).Finish(t.Context(), id, nil)
			assert.Equal(t, want, job.State)
		}
	})

	t.Run("one that keeps losing Neo4j goes on while it gets further", func(t *testing.T) {
		for step, want := range map[float64]kg.JobState{0.1: kg.Succeeded, 0: kg.Failed} {
			attempts := 0.0
			job, _ := runnerOf(func(_ context.Context, run *jobs.Run) (any, error) {
				if attempts++; attempts == 9 {
					return nil, nil
				}
				run.Report(step*attempts, "working")
				return nil, &neo4j.ConnectivityError{Inner: context.DeadlineExceeded}
			}).Finish(t.Context(), submit(t), nil)
			assert.Equal(t, want, job.State)
		}
	})

	t.Run("a panic fails it, and is not shown", func(t *testing.T) {
		_, err := runnerOf(func(context.Context, *jobs.Run) (any, error) { panic("secret") }).Finish(t.Context(), submit(t), nil)
		require.Error(t, err)
		assert.NotContains(t, err.Error(), "secret")
		assert.Regexp(t, `level=ERROR .*panic=secret stack=.*jobs_test\.go`, logged.String())
	})

	t.Run("one that has taken effect cannot be cancelled", func(t *testing.T) {
		_, err := runnerOf(func(ctx context.Context, run *jobs.Run) (any, error) {
			_, err := graph.Write(ctx, func(tx *store.Tx) error { return run.CommitIn(ctx, tx) })
			_, refusal := runnerOf(nil).Cancel(ctx, run.Job().ID)
			assert.Equal(t, kg.Conflict, kg.CodeOf(refusal))
			return nil, err
		}).Finish(t.Context(), submit(t), nil)
		require.NoError(t, err)
	})

	t.Run("old ones are pruned, but for the newest of each type and state", func(t *testing.T) {
		for _, some := range []struct {
			kind, state string
			days        int
		}{{"old", "SUCCEEDED", 8}, {"old", "CANCELLED", 9}, {"recent", "SUCCEEDED", 6}, {"open", "QUEUED", 30}} {
			server.Run(t, `
				UNWIND range(1, 120) AS i WITH i, datetime() - duration({days: $days, seconds: i}) AS then
				CREATE (:Job {id: 'job_' + $type + $state + i, type: $type, state: $state, createdAt: then,
					finishedAt: CASE WHEN $state <> 'QUEUED' THEN then END})`,
				map[string]any{"type": some.kind, "state": some.state, "days": some.days})
		}
		require.NoError(t, runnerOf(nil).Prune(t.Context()))
		for id, kept := range map[kg.ID]bool{
			"job_oldSUCCEEDED100": true, "job_oldSUCCEEDED101": false, "job_oldCANCELLED100": true, "job_oldCANCELLED120": false,
			"job_recentSUCCEEDED120": true, "job_openQUEUED120": true,
		} {
			_, err := runnerOf(nil).Get(t.Context(), id)
			assert.Equal(t, kept, err == nil, id)
		}
	})
}
