// Package telemetry tells operators' tools what the server does: Prometheus by being asked, and
// an OpenTelemetry collector if one is named.
package telemetry

import (
	"fmt"
	"net/http"
	"sync"
	"time"

	"github.com/VictoriaMetrics/metrics"
)

// Metrics are those of one server. Their labels take few values, none of them a client's choice.
type Metrics struct {
	set      *metrics.Set
	inFlight *metrics.Gauge
	// These spare each request the formatting of its labels.
	requests   sync.Map
	operations map[string]operationSeries
}

type requestLabels struct {
	route  string
	status int
}

type operationSeries struct{ count, cost *metrics.Counter }

// NewMetrics has no gauges of the graph yet.
func NewMetrics(version string) *Metrics {
	metrics.ExposeMetadata(true)
	m := &Metrics{set: metrics.NewSet(), operations: map[string]operationSeries{}}
	m.inFlight = m.set.NewGauge("winegraph_http_requests_in_flight", nil)
	for _, kind := range []string{"query", "mutation", "subscription"} {
		m.operations[kind] = operationSeries{
			m.set.NewCounter(fmt.Sprintf("winegraph_graphql_operations_total{type=%q}", kind)),
			m.set.NewCounter(fmt.Sprintf("winegraph_graphql_cost_total{type=%q}", kind)),
		}
	}
	m.Gauge(fmt.Sprintf("winegraph_build_info{version=%q}", version), func() float64 { return 1 })
	return m
}

// Gauge has read called at each scrape.
func (m *Metrics) Gauge(name string, read func() float64) { m.set.NewGauge(name, read) }

// RequestBegan is followed by RequestEnded.
func (m *Metrics) RequestBegan() { m.inFlight.Inc() }

// RequestEnded takes the pattern of a route, never a path.
func (m *Metrics) RequestEnded(route string, status int, took time.Duration) {
	m.inFlight.Dec()
	series, known := m.requests.Load(requestLabels{route, status})
	if !known {
		series = m.set.GetOrCreatePrometheusHistogramExt(
			fmt.Sprintf(`winegraph_http_request_duration_seconds{route=%q,status="%d"}`, route, status),
			[]float64{.00025, .0005, .001, .0025, .005, .01, .025, .05, .1, .25, .5, 1, 2.5, 10})
		m.requests.Store(requestLabels{route, status}, series)
	}
	series.(*metrics.PrometheusHistogram).Update(took.Seconds())
}

// Operation counts a query, mutation or subscription.
func (m *Metrics) Operation(kind string, cost int) {
	series := m.operations[kind]
	series.count.Inc()
	series.cost.Add(cost)
}

// OperationFailed counts a GraphQL response with errors, by the code of the first.
func (m *Metrics) OperationFailed(code string) {
	m.set.GetOrCreateCounter(fmt.Sprintf("winegraph_graphql_errors_total{code=%q}", code)).Inc()
}

// ServeHTTP answers a scrape.
func (m *Metrics) ServeHTTP(w http.ResponseWriter, _ *http.Request) {
	w.Header().Set("Content-Type", "text/plain; version=0.0.4; charset=utf-8")
	m.set.WritePrometheus(w)
	metrics.WriteProcessMetrics(w)
	metrics.WriteFDMetrics(w)
}
