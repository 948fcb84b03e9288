// Package pretrained fetches and reads what others have trained: GloVe's word vectors, and BERT
// encoders with their WordPiece vocabularies.
package pretrained

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/winegraph/winegraph/kg"
)

// BERT-large has 1.3 GB, and GloVe's archive 0.9 GB.
const maxFileBytes = 2 << 30

var repositoryName = regexp.MustCompile(`^(\w[\w.-]{0,95}/)?\w[\w.-]{0,95}$`)

// Hub downloads each file from Hugging Face once. The zero value is ready to use.
type Hub struct {
	// Folder keeps files as OWNER/NAME/FILE, where they may also be put by hand. It defaults to
	// winegraph/hub in the user's cache folder.
	Folder string
	// Endpoint defaults to $HF_ENDPOINT, and then to Hugging Face itself.
	Endpoint string
	Logger   *slog.Logger
}

// CheckName returns a kg.Invalid error unless the name has the form of a repository's.
func CheckName(repository string) error {
	if !repositoryName.MatchString(repository) {
		return kg.Errorf(kg.Invalid, "%q is no Hugging Face name, such as %s", repository, MiniLM)
	}
	return nil
}

// Path returns where a repository's file lies, after downloading it if need be.
func (h Hub) Path(ctx context.Context, repository, file string) (string, error) {
	if err := CheckName(repository); err != nil {
		return "", err
	}
	if h.Folder == "" {
		cache, err := os.UserCacheDir()
		if err != nil {
			return "", err
		}
		h.Folder = filepath.Join(cache, "winegraph", "hub")
	}
	path := filepath.Join(h.Folder, repository, file)
	if _, err := os.Stat(path); err == nil {
		return path, nil
	}
	endpoint := strings.TrimSuffix(cmp.Or(h.Endpoint, os.Getenv("HF_ENDPOINT"), "https://huggingface.co"), "/")
	if h.Logger != nil {
		h.Logger.Info("downloading", "repository", repository, "file", file, "to", path)
	}
	if err := download(ctx, endpoint+"/"+repository+"/resolve/main/"+file, path); err != nil {
		return "", cmp.Or(ctx.Err(), kg.Errorf(kg.Unavailable, "cannot download %s of %s from Hugging Face: %v", file, repository, err))
	}
	return path, nil
}

func (h Hub) read(ctx context.Context, repository, file string) ([]byte, error) {
	path, err := h.Path(ctx, repository, file)
	if err != nil {
		return nil, err
	}
	return os.ReadFile(path)
}

// download leaves a whole file at path, or none.
func download(ctx context.Context, url, path string) error {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, url, nil)
	if err != nil {
		return err
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return errors.New(response.Status)
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	partial, err := os.CreateTemp(filepath.Dir(path), ".partial-")
	if err != nil {
		return err
	}
	defer os.Remove(partial.Name())
	size, err := io.Copy(partial, io.LimitReader(response.Body, maxFileBytes+1))
	if err = errors.Join(err, partial.Close()); err != nil {
		return err
	}
	if size > maxFileBytes {
		return fmt.Errorf("it is larger than %d GiB", maxFileBytes>>30)
	}
	return os.Rename(partial.Name(), path)
}
