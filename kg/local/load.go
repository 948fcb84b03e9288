package local

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"

	"github.com/winegraph/winegraph/kg"
)

// Load is the sole use of a new folder, in which Neo4j's offline importer may be run. Other commands
// wait for it. Until Keep the folder counts as new, and however the load ends, what it made is deleted.
type Load struct {
	config Config
	home   home
	lock   *os.File
}

// BeginLoad returns nil if the folder has a database, or another user.
func BeginLoad(ctx context.Context, config Config) (*Load, error) {
	config, lock, err := enter(ctx, config)
	if err != nil {
		return nil, err
	}
	l := &Load{config, home(config.Dir), lock}
	if !IsNew(config.Dir) || isLocked(l.home.usersLock(), exclusive) {
		return nil, lock.Close()
	}
	if err := os.Mkdir(l.Dir(), 0o700); err != nil {
		return nil, errors.Join(err, lock.Close())
	}
	return l, nil
}

// enter waits for any load of the folder, and clears up after one that was cut short. No other
// begins until the lock is closed.
func enter(ctx context.Context, config Config) (_ Config, lock *os.File, err error) {
	if config, err = config.complete(); err != nil {
		return config, nil, err
	}
	if err := os.MkdirAll(config.Dir, 0o700); err != nil {
		return config, nil, kg.Errorf(kg.Invalid, "cannot use the data folder: %v", err)
	}
	h := home(config.Dir)
	if lock, err = awaitLock(ctx, h.loadLock(), exclusive); err != nil {
		return config, nil, err
	}
	if err := h.discardLoad(ctx); err != nil {
		return config, nil, errors.Join(err, lock.Close())
	}
	return config, lock, nil
}

func (h home) discardLoad(ctx context.Context) error {
	if isMissing(h.loadDir()) {
		return nil
	}
	// The load's Neo4j, or its importer, holds this lock until it has stopped.
	stopped, err := awaitLock(ctx, h.supervisorLock(), exclusive)
	if err != nil {
		return err
	}
	defer stopped.Close()
	for _, path := range []string{h.path("data"), PasswordFile(string(h)), h.loadDir()} {
		if err := os.RemoveAll(path); err != nil {
			return err
		}
	}
	return nil
}

// Dir is the folder for the importer's files.
func (l *Load) Dir() string { return l.home.loadDir() }

// Start starts Neo4j to stay.
func (l *Load) Start(ctx context.Context) (*Server, error) { return join(ctx, l.config) }

// StartBriefly starts a Neo4j that will be closed before Import.
func (l *Load) StartBriefly(ctx context.Context) (*Server, error) {
	config := l.config
	config.Light, config.Linger = true, 0
	return join(ctx, config)
}

// Import replaces the database with one that `neo4j-admin database import full` makes of the files in Dir.
func (l *Load) Import(ctx context.Context, arguments []string) error {
	installed, err := install(ctx, l.config)
	if err != nil {
		return err
	}
	lock, err := awaitLock(ctx, l.home.supervisorLock(), exclusive)
	if err != nil {
		return err
	}
	defer lock.Close()
	p := installed.plan(l.config)
	// A password is made only for a folder that has no database yet.
	if _, err := l.home.password(); err != nil {
		return err
	}
	if err := l.home.write("conf/neo4j.conf", p.Settings); err != nil {
		return err
	}
	config := l.config
	config.Light = true // On few cores, the better compiler costs more time than it saves.
	command := slices.Concat([]string{"env", "NEO4J_HOME=" + l.config.Dir, "NEO4J_CONF=" + l.home.path("conf")},
		installed.javaCommand(config, installed.archiveFlag()),
		[]string{"org.neo4j.cli.AdminTool", "database", "import", "full", "neo4j", "--overwrite-destination=true", "--verbose"}, arguments)
	var importer jvm
	if err := importer.run(l.home, l.Dir(), command, lock); err != nil {
		return err
	}
	defer importer.stop()
	select {
	case <-ctx.Done():
		return ctx.Err()
	case <-importer.exited:
	}
	if !importer.outcome.Success() {
		return fmt.Errorf("the importer of Neo4j failed (%s); see %s", importer.outcome, l.home.console())
	}
	return nil
}

// Keep makes the database the folder's, and lets other commands in.
func (l *Load) Keep() error {
	if err := os.RemoveAll(l.Dir()); err != nil {
		return err
	}
	// A power cut must not bring back the mark of a load, and so cost all that was written since.
	folder, err := os.Open(l.config.Dir)
	if err != nil {
		return err
	}
	if err := errors.Join(folder.Sync(), folder.Close()); err != nil {
		return err
	}
	return l.Close()
}

// Close deletes what a load has made, unless that was kept. Its servers are closed first.
func (l *Load) Close() error {
	if l.lock == nil {
		return nil
	}
	ctx, cancel := context.WithTimeout(context.Background(), stopTimeout)
	defer cancel()
	err := errors.Join(l.home.discardLoad(ctx), l.lock.Close())
	l.lock = nil
	return err
}
