package catalog

import (
	"cmp"
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/winegraph/winegraph/internal/jobs"
	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/ingest"
	"github.com/winegraph/winegraph/kg/store"
)

// The types of job, which any replica can do.
const (
	ImportJob = "IMPORT"
	UndoJob   = "UNDO_IMPORT"
)

type upload struct {
	Blob string `json:"blob"`
	// Salt starts the blob, so that it is this job's alone to delete, whatever the file holds.
	Salt    string         `json:"salt"`
	Name    string         `json:"name"`
	Options ingest.Options `json:"options"`
	Mode
}

// SubmitImport keeps a file until a job has imported it.
func (s *Service) SubmitImport(ctx context.Context, name string, content io.Reader, options ingest.Options, mode Mode) (*kg.Job, error) {
	if s.KeepsSample {
		return nil, kg.Errorf(kg.Conflict, "this server was started with --sample, and the sample never mixes with your reviews")
	}
	if err := cmp.Or(options.Validate(), mode.Validate(options)); err != nil {
		return nil, err
	}
	if err := s.sweep(ctx); err != nil {
		return nil, err
	}
	input := upload{Salt: rand.Text(), Name: UploadName(name), Options: options, Mode: mode}
	var err error
	if input.Blob, err = s.Blobs.Put(ctx, io.MultiReader(strings.NewReader(input.Salt), content)); err != nil {
		return nil, err
	}
	about := jobs.About{Subject: input.Name, Input: input}
	if mode.DryRun {
		about.Subject += " (dry run)"
	}
	job, err := s.Jobs.Submit(ctx, ImportJob, about)
	if err != nil {
		return nil, errors.Join(err, s.Blobs.Delete(context.WithoutCancel(ctx), input.Blob))
	}
	if mode.DryRun {
		return job, nil
	}
	return job, s.OnClientReviews()
}

// UploadName makes a client's name for a file fit to be stored.
func UploadName(name string) string {
	return cmp.Or(fmt.Sprintf("%.200s", strings.ToValidUTF8(name, "?")), "upload")
}

// RunImport does an ImportJob. Its result is the import's account.
func (s *Service) RunImport(ctx context.Context, run *jobs.Run) (any, error) {
	var input upload
	if err := run.Input(&input); err != nil {
		return nil, err
	}
	// A job that is cancelled while it waits never runs, and leaves its file to sweep.
	run.Finally(func(ctx context.Context) { s.discard(ctx, input.Blob) })
	return s.importUpload(ctx, run, input)
}

// ImportOf is the account that an ImportJob ended with. It is nil for any other job, and after an undo.
func (s *Service) ImportOf(ctx context.Context, job *kg.Job) (*kg.Import, error) {
	if job.Type != ImportJob || job.Result == "" {
		return nil, nil
	}
	var result kg.Import
	if err := json.Unmarshal([]byte(job.Result), &result); err != nil {
		return nil, fmt.Errorf("read the result of %s: %w", job.ID, err)
	}
	if result.DryRun {
		return &result, nil
	}
	return Document[*kg.Import](ctx, s, result.ID)
}

func (s *Service) discard(ctx context.Context, hash string) {
	if err := s.Blobs.Delete(ctx, hash); err != nil {
		s.Log.Warn("could not delete an uploaded file", "blob", hash, "error", err)
	}
}

func (s *Service) importUpload(ctx context.Context, run *jobs.Run, input upload) (*kg.Import, error) {
	content, err := s.Blobs.Open(ctx, input.Blob)
	if err != nil {
		return nil, err
	}
	defer content.Close()
	if _, err := io.CopyN(io.Discard, content, int64(len(input.Salt))); err != nil {
		return nil, err
	}
	path, err := Spool(content)
	if err != nil {
		return nil, err
	}
	defer os.Remove(path)

	file := File{Path: path, Options: input.Options, Mode: input.Mode, Progress: func(fraction float64, rows int) {
		run.Report(fraction, fmt.Sprintf("Imported %d rows", rows))
	}}
	file.Options.Name = UploadName(input.Name)
	run.Report(0, "Checking the file")
	if err := file.Check(ctx); err != nil {
		return nil, err
	}
	return s.Import(ctx, file)
}

// sweepDepth is how many of the latest cancelled jobs a sweep looks at.
const sweepDepth = 100

// sweep deletes the files of cancelled jobs.
func (s *Service) sweep(ctx context.Context) error {
	page, err := s.Store.PageByAge(ctx, kg.KindJob, store.Params{"type": ImportJob, "state": kg.Cancelled}, kg.Window{First: new(sweepDepth)})
	if err != nil {
		return err
	}
	cancelled, err := store.GetAll[kg.Job](ctx, s.Store.Reader, kg.KindJob, page.IDs)
	for _, hash := range UploadedBlobs(cancelled) {
		s.discard(ctx, hash)
	}
	return err
}

// UploadedBlobs lists the files of those of the jobs that import one.
func UploadedBlobs(all []*kg.Job) (hashes []string) {
	for _, job := range all {
		var input upload
		if job.Type == ImportJob && json.Unmarshal([]byte(job.Input), &input) == nil {
			hashes = append(hashes, input.Blob)
		}
	}
	return hashes
}

// SubmitUndo queues the undoing of an import, if there is one with that ID.
func (s *Service) SubmitUndo(ctx context.Context, id kg.ID) (*kg.Job, error) {
	account, err := undoable(ctx, s.Store.Reader, id)
	if err != nil {
		return nil, err
	}
	return s.Jobs.Submit(ctx, UndoJob, jobs.About{Subject: account.Name, Input: id})
}

// RunUndo does an UndoJob.
func (s *Service) RunUndo(ctx context.Context, run *jobs.Run) (any, error) {
	var id kg.ID
	if err := run.Input(&id); err != nil {
		return nil, err
	}
	undone, err := s.Undo(ctx, id, func(fraction float64) { run.Report(fraction, "Undoing the import") })
	if kg.CodeOf(err) == kg.NotFound {
		// An earlier attempt got that far.
		return undone, nil
	}
	return undone, err
}

// MaxSpoolBytes bounds a file that comes through a pipe.
const MaxSpoolBytes = 8 << 30

// Spool copies a stream to a temporary file, since a file is read more than once. The caller removes it.
func Spool(content io.Reader) (path string, err error) {
	file, err := os.CreateTemp("", "winegraph-import-*")
	if err != nil {
		return "", err
	}
	size, err := io.Copy(file, io.LimitReader(content, MaxSpoolBytes+1))
	if size > MaxSpoolBytes {
		err = kg.Errorf(kg.LimitExceeded, "a pipe may bring at most %d GiB; name the file instead", MaxSpoolBytes>>30)
	}
	if err = errors.Join(err, file.Close()); err != nil {
		return "", errors.Join(err, os.Remove(file.Name()))
	}
	return file.Name(), nil
}
