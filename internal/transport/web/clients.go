package web

import (
	"net/http"
	"net/url"
	"strings"

	"github.com/klauspost/compress/gzhttp"
	"github.com/klauspost/compress/gzip"
	"github.com/rs/cors"

	"github.com/winegraph/winegraph/kg"
)

// minCompressedBytes is about one packet, below which compression saves no time.
const minCompressedBytes = 1400

// Compressed compresses responses for the clients that accept it.
func Compressed(next http.Handler) http.Handler {
	compress, err := gzhttp.NewWrapper(gzhttp.CompressionLevel(gzip.BestSpeed), gzhttp.MinSize(minCompressedBytes), gzhttp.EnableZstd(false),
		gzhttp.ContentTypeFilter(func(contentType string) bool {
			return !strings.HasPrefix(contentType, eventStreamType) && !strings.HasSuffix(contentType, "parquet") &&
				gzhttp.DefaultContentTypeFilter(contentType)
		}))
	if err != nil {
		panic(err) // The options are constant.
	}
	return compress(next)
}

// CheckOrigins refuses an origin that no browser would ever send, and so would never match.
func CheckOrigins(origins []string) error {
	for _, origin := range origins {
		parsed, err := url.Parse(strings.Replace(origin, "*", "0", 1))
		if origin != "*" && (err != nil || parsed.Host == "" || parsed.Path != "") {
			return kg.Errorf(kg.Invalid, "%q is not an origin; write it as https://app.example.com or http://localhost:3000, with no path", origin)
		}
	}
	return nil
}

// CORS lets pages on the Origins call the server. Keys travel in a header, so no cookies are allowed.
func (c Clients) CORS(next http.Handler) http.Handler {
	if len(c.Origins) == 0 {
		return next
	}
	const preflightSeconds = 7200
	return cors.New(cors.Options{
		AllowedOrigins: c.Origins, AllowedHeaders: []string{"*"}, MaxAge: preflightSeconds,
		ExposedHeaders: []string{VersionHeader, "ETag", "Retry-After", "Content-Disposition"},
	}).Handler(next)
}
