// Package gallery serves image files over HTTP.
package gallery

import (
	"bytes"
	"fmt"
	"log/slog"
	"net/http"
	"path"
	"strings"
	"time"

	"github.com/winegraph/winegraph/internal/images"
	"github.com/winegraph/winegraph/internal/transport/web"
	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/blob"
	"github.com/winegraph/winegraph/kg/store"
)

type gallery struct{ *images.Service }

// Handler answers GET /images/{file}. It asks for no key, since an img element can send none:
// the file's name is a hash that only a reader of the graph can know.
func Handler(service *images.Service, log *slog.Logger) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		if err := (gallery{service}).download(w, r); err != nil {
			if web.Public(err).Code == kg.Internal {
				log.Error("cannot serve an image", "path", r.URL.Path, "error", err)
			}
			web.WriteError(w, err)
		}
	}
}

func (g gallery) download(w http.ResponseWriter, r *http.Request) (err error) {
	extension := path.Ext(r.PathValue("file"))
	hash := strings.TrimSuffix(r.PathValue("file"), extension)
	// The graph has the last word, since the blob store also holds models and uploaded reviews.
	var found []*kg.Image
	if blob.IsHash(hash) {
		if found, err = g.Store.ImagesWithHash(r.Context(), hash); err != nil {
			return err
		}
	}
	if len(found) == 0 || extension != ".xmp" && extension != found[0].Extension() {
		return kg.Errorf(kg.NotFound, "there is no such image")
	}
	image := found[0]
	content, mediaType, err := g.content(r, image, extension)
	if err != nil {
		return err
	}
	header := w.Header()
	header.Set("Content-Type", mediaType)
	header.Set("Cache-Control", "public, max-age=31536000, immutable")
	header.Set("ETag", `"`+hash+extension+`"`)
	header.Set("X-Content-Type-Options", "nosniff")
	header.Set("Content-Security-Policy", "sandbox")
	header.Set("Cross-Origin-Resource-Policy", "cross-origin")
	header.Set("Link", fmt.Sprintf(`<%s.xmp>; rel="describedby"`, hash))
	http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(content))
	return nil
}

func (g gallery) content(r *http.Request, image *kg.Image, extension string) (content []byte, mediaType string, err error) {
	if extension != ".xmp" {
		content, err = g.Blobs.Read(r.Context(), image.Hash)
		return content, image.MediaType, err
	}
	prompt, err := store.Get[kg.Prompt](r.Context(), g.Store.Reader, kg.KindPrompt, image.PromptID)
	if err != nil {
		return nil, "", err
	}
	return images.DisclosureOf(image, prompt).XMP(), "application/rdf+xml", nil
}
