// Package pretrained fetches and reads what others have trained: GloVe's word vectors, and BERT
// encoders with their WordPiece vocabularies.
package pretrained

import (
	"cmp"
	"context"
	"log/slog"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/winegraph/winegraph/kg"
)

var repositoryName = regexp.MustCompile(`^(\w[\w.-]{0,95}/)?\w[\w.-]{0,95}$`)

// Hub downloads each file from Hugging Face once. The zero value is ready to use.
type Hub struct {
	// Folder keeps files as OWNER/NAME/FILE, where they may also be put by hand. It defaults to
	// winegraph/hub in the user's cache folder.
	Folder string
	// Endpoint defaults to $HF_ENDPOINT, and then to Hugging Face itself. It alone is sent $HF_TOKEN.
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
	if exists(path) {
		return path, nil
	}
	endpoint := strings.TrimSuffix(cmp.Or(h.Endpoint, os.Getenv("HF_ENDPOINT"), "https://huggingface.co"), "/")
	logger := cmp.Or(h.Logger, slog.New(slog.DiscardHandler))
	logger.Info("downloading", "repository", repository, "file", file, "to", path)
	fetch := download{
		url:          endpoint + "/" + repository + "/resolve/main/" + file,
		token:        strings.TrimSpace(os.Getenv("HF_TOKEN")),
		firstWait:    firstWait,
		stallTimeout: stallTimeout,
		logger:       logger,
	}
	if err := fetch.to(ctx, path); err != nil {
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
