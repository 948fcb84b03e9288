package web

import (
	"net/http"
	"strings"

	"github.com/klauspost/compress/gzhttp"
	"github.com/klauspost/compress/gzip"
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
