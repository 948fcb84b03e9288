package app

import (
	"context"

	"github.com/winegraph/winegraph/internal/access"
	"github.com/winegraph/winegraph/internal/reviews"
	"github.com/winegraph/winegraph/resolvers"
)

func (s *Server) wireImports(context.Context) error {
	uploads := &reviews.Uploads{Reviews: s.Reviews, Blobs: s.Blobs, Jobs: s.Jobs, Log: s.Log}
	s.Jobs.Handle(reviews.ImportJob, uploads.RunImport)
	s.Jobs.Handle(reviews.UndoJob, uploads.RunUndo)
	s.Resolver.JobScopes[reviews.ImportJob], s.Resolver.JobScopes[reviews.UndoJob] = access.Write, access.Write
	s.Resolver.ImportServices = resolvers.ImportServices{Uploads: uploads, ServesSample: s.IsSample}
	return nil
}
