package explorer

import (
	"bytes"
	"compress/gzip"
	"embed"
	"fmt"
	"hash/crc32"
	"io"
	"mime"
	"net/http"
	"path"
	"strings"
)

//go:embed assets/*.gz
var assets embed.FS

// serveAsset sends a file as it is stored, compressed, to any client that can take it so.
func serveAsset(w http.ResponseWriter, r *http.Request) {
	name := r.PathValue("name")
	stored, err := assets.ReadFile("assets/" + name + ".gz")
	if err != nil {
		http.NotFound(w, r)
		return
	}
	header, tag := w.Header(), fmt.Sprintf(`W/"%x"`, crc32.ChecksumIEEE(stored))
	header.Set("ETag", tag)
	header.Set("Cache-Control", "no-cache")
	header.Add("Vary", "Accept-Encoding")
	if r.Header.Get("If-None-Match") == tag {
		w.WriteHeader(http.StatusNotModified)
		return
	}
	var body io.Reader = bytes.NewReader(stored)
	if strings.Contains(r.Header.Get("Accept-Encoding"), "gzip") {
		header.Set("Content-Encoding", "gzip")
	} else if body, err = gzip.NewReader(body); err != nil {
		http.Error(w, err.Error(), http.StatusInternalServerError)
		return
	}
	header.Set("Content-Type", mime.TypeByExtension(path.Ext(name)))
	header.Set("X-Content-Type-Options", "nosniff")
	_, _ = io.Copy(w, body) // it fails only if the client has gone
}
