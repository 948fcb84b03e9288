// Package app wires the services together, for the commands and the server.
package app

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"github.com/winegraph/winegraph/internal/analysis"
	"github.com/winegraph/winegraph/internal/analysis/tagging"
	"github.com/winegraph/winegraph/internal/catalog"
	"github.com/winegraph/winegraph/internal/catalog/curation"
	"github.com/winegraph/winegraph/internal/catalog/exports"
	"github.com/winegraph/winegraph/internal/images"
	"github.com/winegraph/winegraph/internal/jobs"
	"github.com/winegraph/winegraph/internal/mirror"
	"github.com/winegraph/winegraph/internal/registry"
	"github.com/winegraph/winegraph/internal/search"
	"github.com/winegraph/winegraph/internal/search/customers"
	"github.com/winegraph/winegraph/internal/search/meaning"
	"github.com/winegraph/winegraph/internal/transport/mcptools"
	"github.com/winegraph/winegraph/kg/blob"
	"github.com/winegraph/winegraph/kg/cypher"
	"github.com/winegraph/winegraph/kg/store"
	"github.com/winegraph/winegraph/ml/neural"
)

// App is an open graph with the services on it.
type App struct {
	// Config.Neo4j is the server in use, also if that is the managed one.
	Config Config
	// Dir is the data folder, or the sample's within it.
	Dir      string
	IsSample bool
	// IsManaged is false with an outside Neo4j.
	IsManaged bool
	Log       *slog.Logger

	Store   *store.Store
	Blobs   *blob.Store
	Tagging *tagging.Service
	Facts   *catalog.Facts
	Neural  *neural.Runtime

	Catalog   *catalog.Service
	Curation  *curation.Service
	Search    *search.Service
	Customers *customers.Service
	Analysis  *analysis.Service
	Registry  *registry.Service
	Jobs      *jobs.Runner
	// Images is nil until OpenImages, and Cypher until OpenCypher.
	Images *images.Service
	Cypher *cypher.Gateway

	managed    managed
	mirror     *mirror.Mirror
	lifetime   context.Context
	end        context.CancelFunc
	background sync.WaitGroup
	closers    []func() error
}

// Open starts or joins Neo4j, and readies the graph. The caller closes the App.
func Open(ctx context.Context, cfg Config, intent Intent, log *slog.Logger) (*App, error) {
	sample, err := cfg.usesSample(intent)
	if err != nil {
		return nil, err
	}
	a := unopened(ctx, cfg, sample, log)
	open := a.openOwn
	if sample {
		open = a.open
	}
	if err := open(ctx); err != nil {
		return nil, errors.Join(err, a.Close())
	}
	return a, nil
}

func unopened(ctx context.Context, cfg Config, sample bool, log *slog.Logger) *App {
	a := &App{Config: cfg, Dir: cfg.graphDir(sample), IsSample: sample, IsManaged: cfg.Neo4j.URI == "", Log: log}
	a.lifetime, a.end = context.WithCancel(context.WithoutCancel(ctx))
	a.managed.config = cfg.Managed
	a.managed.config.Dir, a.managed.config.Log, a.managed.config.Light = cfg.neo4jDir(sample), log, cfg.Managed.Light || sample
	a.OnClose(a.managed.close)
	return a
}

func (a *App) open(ctx context.Context) error {
	chosen, err := a.Config.ChosenWheel()
	if err != nil {
		return err
	}
	if err := a.openBlobs(ctx); err != nil {
		return err
	}
	if err := a.connect(ctx); err != nil {
		return err
	}
	a.Jobs = jobs.New(a.Store, a.Log)
	a.Tagging = tagging.New(a.Store, a.Facts.Apply)
	a.openNeural()
	a.Customers = customers.New(a.Store)
	a.Analysis = analysis.New(a.Tagging, a.Jobs)
	a.openRegistry()
	a.Catalog = catalog.New(catalog.Parts{
		Store: a.Store, Blobs: a.Blobs, Jobs: a.Jobs, Tagging: a.Tagging, Registry: a.Registry, Facts: a.Facts, Log: a.Log,
	})
	a.Search = search.New(meaning.New(a.Store, a.Jobs, a.Neural, a.Log), a.Facts, a.Catalog.Currency)
	a.Curation = &curation.Service{Store: a.Store, Tagging: a.Tagging, Facts: a.Facts}
	a.Jobs.Handle(catalog.ConvertJob, a.Catalog.Currency.RunConvert)
	a.Jobs.Handle(catalog.DeriveJob, a.Facts.RunDerive)
	a.Jobs.Handle(catalog.HabitsJob, a.Facts.RunHabits)
	a.Jobs.Handle(tagging.RetagJob, a.Tagging.RunRetag)
	if a.Config.SetsWheel {
		return a.Tagging.Install(ctx, chosen)
	}
	return a.Tagging.Keep(ctx, chosen)
}

func (a *App) openBlobs(ctx context.Context) (err error) {
	if err := os.MkdirAll(a.Dir, 0o700); err != nil {
		return err
	}
	blobs := a.Config.Blobs
	if a.IsSample {
		blobs = ""
	}
	a.Blobs, err = blob.Open(ctx, cmp.Or(blobs, filepath.Join(a.Dir, "blobs")))
	return err
}

func (a *App) connect(ctx context.Context) (err error) {
	if a.IsManaged {
		if err := a.managed.start(ctx); err != nil {
			return err
		}
		a.Config.Neo4j = a.managed.address()
	}
	if a.Store, err = store.Open(ctx, a.Config.Neo4j); err != nil {
		return err
	}
	a.OnClose(a.Store.Close)
	a.Facts = catalog.NewFacts(a.Store)
	a.mirror = mirror.New(a.Store, filepath.Join(a.Dir, "index.cache"), a.Config.CacheMB<<20, a.Log)
	return a.migrate(ctx)
}

// Mirror builds the index on first use, and keeps it up to date until Close. It is called while
// wiring or by a command, not concurrently.
func (a *App) Mirror(ctx context.Context) (*mirror.Mirror, error) {
	if m := a.mirror; m.View() == nil {
		if err := m.Open(ctx); err != nil {
			return nil, err
		}
		a.Go(m.Run)
		a.OnClose(func() error {
			ctx, cancel := context.WithTimeout(context.Background(), shutdownGrace)
			defer cancel()
			if err := m.Save(ctx); err != nil {
				a.Log.Debug("the index was not saved; the next start will scan the graph", "error", err)
			}
			return nil
		})
	}
	return a.mirror, nil
}

// Go runs work in the background. Close ends its context and waits for it.
func (a *App) Go(work func(context.Context)) { a.background.Go(func() { work(a.lifetime) }) }

// OnClose has Close call release, after the background work has ended, in reverse order.
func (a *App) OnClose(release func() error) { a.closers = append(a.closers, release) }

func (a *App) endBackground() {
	a.end()
	a.background.Wait()
}

// Close lets go of everything. The managed Neo4j stops if no other command uses it.
func (a *App) Close() (err error) {
	a.endBackground()
	for _, release := range slices.Backward(a.closers) {
		err = errors.Join(err, release())
	}
	return err
}

// Exports streams reviews out of the graph.
func (a *App) Exports() *exports.Service { return &exports.Service{Store: a.Store, Mirror: a.Mirror} }

// Tools are what MCP clients call. OpenCypher comes first.
func (a *App) Tools(ctx context.Context) (*mcptools.Tools, error) {
	m, err := a.Mirror(ctx)
	return &mcptools.Tools{Mirror: m, Search: a.Search, Analysis: a.Analysis, Registry: a.Registry, Cypher: a.Cypher, Log: a.Log}, err
}
