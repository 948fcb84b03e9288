package telemetry

import (
	"context"
	"log/slog"
	"net/url"
	"time"

	"go.opentelemetry.io/otel/attribute"
	"go.opentelemetry.io/otel/exporters/otlp/otlptrace/otlptracehttp"
	"go.opentelemetry.io/otel/sdk/resource"
	sdk "go.opentelemetry.io/otel/sdk/trace"
	"go.opentelemetry.io/otel/trace"

	"github.com/winegraph/winegraph/kg"
)

const flushTimeout = 3 * time.Second

// ParseCollector returns the URL that takes spans, or nil if no endpoint is given.
func ParseCollector(endpoint string) (*url.URL, error) {
	if endpoint == "" {
		return nil, nil
	}
	collector, err := url.Parse(endpoint)
	if err != nil || collector.Host == "" || collector.Scheme != "http" && collector.Scheme != "https" {
		return nil, kg.Errorf(kg.Invalid, "--otlp-endpoint is a collector's URL, such as http://localhost:4318")
	}
	if collector.Path == "" || collector.Path == "/" {
		collector.Path = "/v1/traces"
	}
	return collector, nil
}

// StartTracing sends spans to a collector by OTLP over HTTP. The standard OTEL_ variables set the
// sampler, headers and service name. Stop sends what is left.
func StartTracing(ctx context.Context, collector *url.URL, version string, log *slog.Logger) (tracer trace.Tracer, stop func(), err error) {
	exporter, err := otlptracehttp.New(ctx, otlptracehttp.WithEndpointURL(collector.String()))
	if err != nil {
		return nil, nil, err
	}
	service, err := resource.New(ctx,
		resource.WithAttributes(attribute.String("service.name", "winegraph"), attribute.String("service.version", version)),
		resource.WithFromEnv())
	if err != nil {
		return nil, nil, err
	}
	provider := sdk.NewTracerProvider(sdk.WithBatcher(loggedExporter{exporter, log}), sdk.WithResource(service))
	return provider.Tracer("winegraph"), func() {
		ctx, cancel := context.WithTimeout(context.Background(), flushTimeout)
		defer cancel()
		if err := provider.Shutdown(ctx); err != nil {
			log.Warn("the last traces were not sent", "error", err)
		}
	}, nil
}

// loggedExporter puts failures in our log, where the SDK would print them in a form of its own.
type loggedExporter struct {
	sdk.SpanExporter
	log *slog.Logger
}

func (e loggedExporter) ExportSpans(ctx context.Context, spans []sdk.ReadOnlySpan) error {
	if err := e.SpanExporter.ExportSpans(ctx, spans); err != nil {
		e.log.Warn("traces were not sent", "spans", len(spans), "error", err)
	}
	return nil
}
