package web

import (
	"cmp"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"strings"
	"time"

	"github.com/winegraph/winegraph/internal/catalog/exports"
	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/cypher"
	"github.com/winegraph/winegraph/kg/export"
)

// Limits on what is streamed.
const (
	MaxStreamedRows  = 50_000_000
	MaxStreamedBytes = 16 << 30
	MaxStreamTime    = 10 * time.Minute
	MaxExports       = 4
)

type cypherRequest struct {
	Statement      string
	Parameters     map[string]any
	Format         string
	MaxRows        int
	TimeoutSeconds float64
}

func (c *cypherRequest) query() (cypher.Query, error) {
	if c.MaxRows < 0 || c.MaxRows > MaxStreamedRows {
		return cypher.Query{}, kg.InvalidField("maxRows", "maxRows is from 1 to %d", MaxStreamedRows)
	}
	if c.TimeoutSeconds < 0 || c.TimeoutSeconds > MaxStreamTime.Seconds() {
		return cypher.Query{}, kg.InvalidField("timeoutSeconds", "timeoutSeconds is at most %.0f", MaxStreamTime.Seconds())
	}
	return cypher.Query{Statement: c.Statement, Parameters: c.Parameters, Limits: cypher.Limits{
		Timeout: time.Duration(c.TimeoutSeconds * float64(time.Second)),
		Rows:    cmp.Or(c.MaxRows, MaxStreamedRows), Bytes: MaxStreamedBytes,
	}}, nil
}

// Cypher answers POST /cypher with the rows as they come.
func Cypher(gateway *cypher.Gateway, log *slog.Logger) http.Handler {
	return download(log, func(w http.ResponseWriter, r *http.Request, out *streamWriter) error {
		var request cypherRequest
		if err := decodeJSON("the body", r.Body, &request); err != nil {
			return err
		}
		format := export.Format(strings.ToLower(cmp.Or(request.Format, r.URL.Query().Get("format"), string(exports.JSON))))
		file, formatErr := exports.NewRowFile(out, format)
		query, err := request.query()
		if err := cmp.Or(err, formatErr); err != nil {
			return err
		}
		w.Header().Set("Content-Type", format.ContentType())
		summary, err := gateway.Stream(r.Context(), query, file)
		switch isJSON := format == exports.JSON; {
		case err != nil && isJSON && out.started:
			return file.End(map[string]any{"truncated": true, "errors": errorResponse(err).Errors})
		case err != nil:
			return err
		case summary.Truncated && !isJSON:
			return kg.Errorf(kg.LimitExceeded, "the result has more than %d rows, and %s cannot say that it is cut; add a LIMIT", summary.RowCount, format)
		case summary.Plan != nil && !isJSON && !out.started:
			return kg.InvalidField("format", "only the format json has room for a plan")
		}
		return file.End(summary)
	})
}

// Export answers /export. A filter comes in the query string, or as the body of a POST.
func Export(service *exports.Service, log *slog.Logger) http.Handler {
	running := make(chan struct{}, MaxExports)
	return download(log, func(w http.ResponseWriter, r *http.Request, out *streamWriter) error {
		request, name, err := readExportRequest(r)
		if err != nil {
			return err
		}
		select {
		case running <- struct{}{}:
			defer func() { <-running }()
		default:
			return kg.Errorf(kg.Unavailable, "%d exports are running already; try again shortly", MaxExports)
		}
		w.Header().Set("Content-Type", request.Format.ContentType())
		w.Header().Set("Content-Disposition", fmt.Sprintf("attachment; filename=%s.%s", name, request.Format))
		_, err = service.Export(r.Context(), request, out)
		return err
	})
}

func readExportRequest(r *http.Request) (request exports.Request, layout string, err error) {
	values := r.URL.Query()
	for name := range values {
		if name != "format" && name != "layout" && name != "filter" {
			return request, "", kg.Errorf(kg.Invalid, "/export takes format, layout and filter, not %.40q", name)
		}
	}
	if layout = cmp.Or(values.Get("layout"), "reviews"); layout != "reviews" && layout != "features" {
		return request, "", kg.InvalidField("layout", "the layout is reviews or features")
	}
	request.Features = layout == "features"
	if request.Format, err = export.ParseFormat(cmp.Or(values.Get("format"), string(export.CSV))); err != nil {
		return request, "", err
	}
	filter, err := io.ReadAll(io.MultiReader(strings.NewReader(values.Get("filter")), r.Body))
	if err != nil {
		return request, "", kg.Errorf(kg.LimitExceeded, "the filter could not be read: %v", err)
	}
	request.Filter, err = exports.ParseFilter(filter)
	return request, layout, err
}

// streamWriter knows whether it is too late for an error's status.
type streamWriter struct {
	out     io.Writer
	started bool
}

func (w *streamWriter) Write(p []byte) (int, error) {
	w.started = true
	return w.out.Write(p)
}

// download runs a handler that streams. If it fails midway the connection is broken off, so that
// no client takes part of a file for the whole.
func download(log *slog.Logger, serve func(http.ResponseWriter, *http.Request, *streamWriter) error) http.Handler {
	return http.MaxBytesHandler(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		out := &streamWriter{out: w}
		w.Header().Set("Cache-Control", "no-store")
		err := serve(w, r, out)
		if err == nil {
			return
		}
		if r.Context().Err() == nil && (out.started || kg.CodeOf(err) == kg.Internal) {
			log.Warn("a download failed", "path", r.URL.Path, "error", err)
		}
		if out.started {
			panic(http.ErrAbortHandler)
		}
		w.Header().Del("Content-Disposition")
		WriteError(w, err)
	}), MaxBodyBytes)
}
