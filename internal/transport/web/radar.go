package web

import (
	"context"
	"io"
	"net/http"
	"net/url"

	"github.com/winegraph/winegraph/internal/analysis"
	"github.com/winegraph/winegraph/internal/analysis/notes"
	"github.com/winegraph/winegraph/internal/mirror"
	"github.com/winegraph/winegraph/kg"
)

// Radar serves the chart of the nodes in ?id=…&id=…, for an <img> to show.
func Radar(graph *mirror.Mirror, service *analysis.Service) http.Handler {
	draw := func(ctx context.Context, query url.Values) (string, error) {
		scale, err := notes.ParseScale(query.Get("scale"))
		if err != nil {
			return "", err
		}
		var subjects []*notes.Subject
		for _, id := range query["id"] {
			subjects = append(subjects, &notes.Subject{ID: new(kg.ID(id))})
		}
		return service.Radar(ctx, graph.View(), subjects, scale)
	}
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		svg, err := draw(r.Context(), r.URL.Query())
		if err != nil {
			WriteError(w, err)
			return
		}
		w.Header().Set("Content-Type", "image/svg+xml")
		w.Header().Set("Content-Security-Policy", "default-src 'none'")
		_, _ = io.WriteString(w, svg) // the client has gone
	})
}
