// Package local runs a private Neo4j for a data folder.
//
// Every user of the folder holds a shared lock on one file. A supervisor process owns the JVM
// and stops it as soon as it can take that lock exclusively. The kernel releases the locks of a
// killed process, so nothing is left behind; and a command that arrives during a shutdown waits
// for its shared lock, then starts a new supervisor.
package local

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"sync"
	"time"

	"github.com/winegraph/winegraph/kg"
)

// DefaultVersion is the long-term release of Neo4j Community that is run unless another is named.
const DefaultVersion = "5.26.30"

const (
	user         = "neo4j"
	pollInterval = 20 * time.Millisecond
	// startTimeout leaves room for recovery after a crash in the middle of a large import.
	startTimeout = 10 * time.Minute
	stopTimeout  = 2 * time.Minute
	// longestPause is between attempts to bring back a Neo4j that does not start, as on a full disk.
	longestPause = 8 * time.Second
)

// Config says which Neo4j to run and where. Only Dir is required. The first command on a folder
// decides the rest; commands that join it get the server as it is.
type Config struct {
	// Dir is a folder for Neo4j alone: its store, settings, password and logs.
	Dir string
	// Version is a release of the Maven artifact org.neo4j:neo4j.
	Version string
	// CacheDir keeps the downloaded releases. The default is winegraph in the user's cache folder.
	CacheDir string
	// Heap and PageCache are sizes such as "512m" or "4g". The defaults follow the machine's memory.
	Heap, PageCache string
	// Light trades peak speed for less CPU while warming up, which suits tests and small graphs.
	Light bool
	// Linger keeps Neo4j running for this long after its last user leaves.
	Linger time.Duration
	Log    *slog.Logger
}

// Server is a claim on a running Neo4j, which stays up at the same address until Close.
type Server struct {
	URI, User, Password string

	config  Config
	home    home
	claim   *os.File
	linger  time.Duration
	unwatch context.CancelFunc
	watcher sync.WaitGroup
	closing sync.Once
	// crashesRead is how much of the crash log is old or reported.
	crashesRead int64
}

// IsNew reports whether dir holds no database yet, or only one that is being loaded.
func IsNew(dir string) bool { return isMissing(home(dir).store()) || !isMissing(home(dir).loadDir()) }

func isMissing(path string) bool {
	_, err := os.Stat(path)
	return errors.Is(err, os.ErrNotExist)
}

// Start joins the folder's Neo4j, starting it if need be, and returns once it answers queries.
// The program must call SuperviseIfAsked first thing. The context bounds only the start.
func Start(ctx context.Context, config Config) (*Server, error) {
	config, lock, err := enter(ctx, config)
	if err != nil {
		return nil, err
	}
	defer lock.Close()
	return join(ctx, config)
}

func join(ctx context.Context, config Config) (_ *Server, err error) {
	s := &Server{User: user, config: config, home: home(config.Dir)}
	if s.claim, err = awaitLock(ctx, s.home.usersLock(), shared); err != nil {
		return nil, err
	}
	s.crashesRead = fileSize(s.home.crashLog())
	running, err := s.awaitRunning(ctx)
	if err != nil {
		return nil, errors.Join(err, s.claim.Close())
	}
	s.URI, s.Password, s.linger = running.uri(), running.Password, running.Linger
	watchCtx, unwatch := context.WithCancel(context.WithoutCancel(ctx))
	s.unwatch = unwatch
	s.watcher.Go(func() { s.replaceLostSupervisors(watchCtx) })
	return s, nil
}

// Close gives up the claim. If it was the last, Close returns once Neo4j has stopped.
func (s *Server) Close() (err error) {
	s.closing.Do(func() {
		s.unwatch()
		s.watcher.Wait()
		// A lingering supervisor counts from this time; without it, it only stops sooner.
		_ = os.Chtimes(s.home.usersLock(), time.Time{}, time.Now())
		if err = s.claim.Close(); err == nil && s.linger == 0 {
			err = s.awaitStopIfUnused()
		}
		s.reportCrashes()
	})
	return err
}

func (c Config) complete() (Config, error) {
	if c.Dir == "" {
		return c, errors.New("local: Config.Dir is required")
	}
	c.Version = cmp.Or(c.Version, DefaultVersion)
	c.Log = cmp.Or(c.Log, slog.New(slog.DiscardHandler))
	if c.CacheDir == "" {
		cache, err := os.UserCacheDir()
		if err != nil {
			return c, kg.Errorf(kg.Unavailable, "there is no cache folder to keep Neo4j in: %v", err)
		}
		c.CacheDir = filepath.Join(cache, "winegraph")
	}
	var dirErr, cacheErr error
	c.Dir, dirErr = filepath.Abs(c.Dir)
	c.CacheDir, cacheErr = filepath.Abs(c.CacheDir)
	return c, errors.Join(dirErr, cacheErr, checkVersion(c.Version),
		checkSize("heap", c.Heap), checkSize("page cache", c.PageCache))
}

// awaitRunning starts a supervisor unless the folder has one, and waits for Neo4j to answer.
func (s *Server) awaitRunning(ctx context.Context) (endpoint, error) {
	var failed <-chan error
	for {
		if failed == nil {
			var err error
			if failed, err = s.superviseIfVacant(ctx); err != nil {
				return endpoint{}, err
			}
		}
		if running, err := s.home.readEndpoint(); err == nil {
			if err := running.ping(ctx); err == nil {
				return running, nil
			} else if refusedWith(err, "Neo.ClientError.Security.Unauthorized") {
				return endpoint{}, s.home.lostPassword()
			}
		}
		select {
		case err := <-failed:
			return endpoint{}, err
		case <-ctx.Done():
			return endpoint{}, fmt.Errorf("waiting for Neo4j: %w", ctx.Err())
		case <-time.After(pollInterval):
		}
	}
}

// superviseIfVacant returns a nil channel if the folder already has a supervisor.
// Otherwise it starts one, and the channel tells why that one ended.
func (s *Server) superviseIfVacant(ctx context.Context) (<-chan error, error) {
	lock, err := tryLock(s.home.supervisorLock(), exclusive)
	if lock == nil {
		return nil, err
	}
	defer lock.Close()
	s.home.withdrawEndpoint()
	installed, err := install(ctx, s.config)
	if err != nil {
		return nil, err
	}
	s.config.Log.Debug("starting Neo4j", "version", s.config.Version, "dir", s.config.Dir)
	return spawnSupervisor(installed.plan(s.config), lock)
}

// replaceLostSupervisors brings Neo4j back if its supervisor is killed while we need it,
// and logs the crashes that a supervisor has recorded.
func (s *Server) replaceLostSupervisors(ctx context.Context) {
	var ended <-chan error
	for wait := time.Second; ; {
		select {
		case <-ctx.Done():
			return
		case err := <-ended:
			s.config.Log.Error("Neo4j stopped", "error", err)
			ended, wait = nil, min(2*wait, longestPause)
		case <-time.After(wait):
			s.reportCrashes()
			started, err := s.superviseIfVacant(ctx)
			if err != nil && ctx.Err() == nil {
				s.config.Log.Error("cannot start Neo4j again", "error", err)
				wait = min(2*wait, longestPause)
			} else if started != nil {
				s.config.Log.Warn("Neo4j's supervisor is gone; starting another")
				ended = started
			}
		}
	}
}

func (s *Server) awaitStopIfUnused() error {
	for deadline := time.Now().Add(stopTimeout + time.Second); time.Now().Before(deadline); time.Sleep(pollInterval) {
		hasUsers := isLocked(s.home.usersLock(), exclusive) && !isLocked(s.home.usersLock(), shared)
		if hasUsers || !isLocked(s.home.supervisorLock(), exclusive) {
			return nil
		}
	}
	return fmt.Errorf("stopping Neo4j took over %v; see %s", stopTimeout, s.home.log())
}
