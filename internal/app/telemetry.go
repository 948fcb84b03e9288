package app

import (
	"context"
	"fmt"
	"log/slog"
	"net/http"
	"sync/atomic"
	"time"

	"github.com/winegraph/winegraph/internal/telemetry"
	"github.com/winegraph/winegraph/internal/telemetry/buildinfo"
	"github.com/winegraph/winegraph/internal/transport/web"
	"github.com/winegraph/winegraph/kg"
)

func (s *Server) observer(ctx context.Context) (*web.Observer, error) {
	observer := &web.Observer{Metrics: telemetry.NewMetrics(buildinfo.Version()), Log: s.Log, Level: slog.LevelDebug}
	if s.Serving.LogRequests {
		observer.Level = slog.LevelInfo
	}
	collector, err := telemetry.ParseCollector(s.Serving.OTLPEndpoint)
	if collector == nil {
		return observer, err
	}
	tracer, stop, err := telemetry.StartTracing(ctx, collector, buildinfo.Version(), s.Log)
	if err == nil {
		observer.Tracer = tracer
		s.OnClose(func() error { stop(); return nil })
	}
	return observer, err
}

const scrapeTimeout = 2 * time.Second

// withGraphGauges asks Neo4j for its figures before each scrape.
func (s *Server) withGraphGauges(metrics *telemetry.Metrics) http.Handler {
	var up, lag, queued, running atomic.Int64
	for name, read := range map[string]func() int64{
		"winegraph_reviews":           func() int64 { return int64(s.Mirror.View().AllReviews().Count()) },
		"winegraph_wines":             func() int64 { return int64(s.Mirror.View().AllWines().Count()) },
		"winegraph_index_version":     func() int64 { return s.Mirror.View().Version() },
		"winegraph_index_lag_changes": lag.Load,
		"winegraph_neo4j_up":          up.Load,
		jobsGauge(kg.Queued):          queued.Load,
		jobsGauge(kg.Running):         running.Load,
	} {
		metrics.Gauge(name, func() float64 { return float64(read()) })
	}
	refresh := func(ctx context.Context) (reached int64) {
		ctx, cancel := context.WithTimeout(ctx, scrapeTimeout)
		defer cancel()
		head, err := s.Store.ReadHead(ctx)
		if err != nil {
			return 0
		}
		open, err := s.Store.OpenJobs(ctx)
		if err != nil {
			return 0
		}
		inState := map[kg.JobState]int64{}
		for _, job := range open {
			inState[job.State]++
		}
		queued.Store(inState[kg.Queued])
		running.Store(inState[kg.Running])
		lag.Store(max(head.Version-s.Mirror.View().Version(), 0))
		return 1
	}
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		up.Store(refresh(r.Context()))
		metrics.ServeHTTP(w, r)
	})
}

func jobsGauge(state kg.JobState) string { return fmt.Sprintf("winegraph_jobs{state=%q}", state) }
