package app

import (
	"context"
	"errors"

	"github.com/winegraph/winegraph/kg/local"
	"github.com/winegraph/winegraph/kg/store"
)

// managed is an App's claim on the Neo4j of its data folder. During a load it is a store.Importer.
type managed struct {
	config local.Config
	server *local.Server
	// load is set while the folder is new, and this App's alone.
	load *local.Load
	// isBrief marks a server that is not tuned to stay.
	isBrief bool
}

func (m *managed) start(ctx context.Context) (err error) {
	switch {
	case m.server != nil:
	case m.load != nil:
		m.server, err = m.load.StartBriefly(ctx)
		m.isBrief = true
	default:
		m.server, err = local.Start(ctx, m.config)
	}
	return err
}

func (m *managed) address() store.Config {
	return store.Config{URI: m.server.URI, User: m.server.User, Password: m.server.Password}
}

func (m *managed) stop() (err error) {
	if m.server != nil {
		err, m.server = m.server.Close(), nil
	}
	return err
}

// Dir implements store.Importer.
func (m *managed) Dir() string { return m.load.Dir() }

// Import implements store.Importer.
func (m *managed) Import(ctx context.Context, arguments []string) (_ store.Config, err error) {
	if err := m.stop(); err != nil {
		return store.Config{}, err
	}
	if err := m.load.Import(ctx, arguments); err != nil {
		return store.Config{}, err
	}
	if m.server, err = m.load.Start(ctx); err != nil {
		return store.Config{}, err
	}
	m.isBrief = false
	return m.address(), nil
}

func (m *managed) close() error {
	err := m.stop()
	if m.load != nil {
		err = errors.Join(err, m.load.Close())
	}
	return err
}
