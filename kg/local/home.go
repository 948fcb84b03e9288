package local

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/google/renameio/v2"
	"github.com/neo4j/neo4j-go-driver/v5/neo4j"

	"github.com/winegraph/winegraph/kg"
)

// home is the folder of one Neo4j.
type home string

func (h home) path(name string) string { return filepath.Join(string(h), name) }
func (h home) usersLock() string       { return h.path("users.lock") }
func (h home) supervisorLock() string  { return h.path("supervisor.lock") }
func (h home) loadLock() string        { return h.path("load.lock") }
func (h home) loadDir() string         { return h.path("load") }
func (h home) store() string           { return h.path("data/databases/neo4j") }
func (h home) log() string             { return h.path("logs/neo4j.log") }
func (h home) console() string         { return h.path("logs/console.log") }
func (h home) crashLog() string        { return h.path("logs/crashes.log") }
func (h home) endpointFile() string    { return h.path("running.json") }

// PasswordFile is where the Neo4j in dir keeps its password, readable by its owner alone.
func PasswordFile(dir string) string { return home(dir).path("password") }

// write replaces a file in one step, so that no reader sees half of it.
func (h home) write(name, content string) error {
	path := h.path(name)
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	return renameio.WriteFile(path, []byte(content), 0o600)
}

func (h home) savedPassword() (string, error) {
	saved, err := os.ReadFile(PasswordFile(string(h)))
	return strings.TrimSpace(string(saved)), err
}

func (h home) lostPassword() error {
	return kg.Errorf(kg.Unavailable, "%s is missing or out of date; put the password of Neo4j's user %q in that file", PasswordFile(string(h)), user)
}

// password reads the folder's password, or makes one for a database that does not exist yet.
func (h home) password() (string, error) {
	if saved, err := h.savedPassword(); !errors.Is(err, os.ErrNotExist) {
		return saved, err
	}
	if !IsNew(string(h)) {
		return "", h.lostPassword()
	}
	password := rand.Text()
	if err := h.write("data/dbms/auth.ini", initialCredentials(password)); err != nil {
		return "", err
	}
	return password, h.write("password", password+"\n")
}

// initialCredentials is the line that `neo4j-admin dbms set-initial-password` writes. That
// command would cost a second JVM and show the password in the list of processes.
func initialCredentials(password string) string {
	const iterations = 1024
	salt := rand.Text()
	hash := sha256.Sum256([]byte(salt + password))
	for range iterations - 1 {
		hash = sha256.Sum256(hash[:])
	}
	return fmt.Sprintf("%s:SHA-256,%X,%X,%d:\n", user, hash, salt, iterations)
}

// port keeps the folder's last port while that is free, so open drivers and saved connections
// outlive a restart.
func (h home) port() (int, error) {
	if saved, err := os.ReadFile(h.path("port")); err == nil {
		if port, err := freePort(strings.TrimSpace(string(saved))); err == nil {
			return port, nil
		}
	}
	port, err := freePort("0")
	if err != nil {
		return 0, err
	}
	return port, h.write("port", strconv.Itoa(port)+"\n")
}

func freePort(wanted string) (int, error) {
	listener, err := net.Listen("tcp4", net.JoinHostPort("127.0.0.1", wanted))
	if err != nil {
		return 0, err
	}
	return listener.Addr().(*net.TCPAddr).Port, listener.Close()
}

// endpoint is what a supervisor publishes while its Neo4j answers.
type endpoint struct {
	Port int
	// Password is not published: it has its own file, which the owner may change meanwhile.
	Password      string `json:"-"`
	Linger        time.Duration
	SupervisorPID int
	JavaPID       int
}

func (e endpoint) address() string { return "127.0.0.1:" + strconv.Itoa(e.Port) }
func (e endpoint) uri() string     { return "bolt://" + e.address() }

func (e endpoint) ping(ctx context.Context) error {
	return e.run(ctx, "CALL db.ping()")
}

// refusedWith reports whether err is Neo4j's answer with this status code.
func refusedWith(err error, code string) bool {
	refusal, refused := errors.AsType[*neo4j.Neo4jError](err)
	return refused && refusal.Code == code
}

// run runs each statement once, without the driver's retries.
func (e endpoint) run(ctx context.Context, statements ...string) error {
	driver, err := neo4j.NewDriverWithContext(e.uri(), neo4j.BasicAuth(user, e.Password, ""))
	if err != nil {
		return err
	}
	defer driver.Close(ctx)
	session := driver.NewSession(ctx, neo4j.SessionConfig{DatabaseName: "neo4j"})
	defer session.Close(ctx)
	for _, statement := range statements {
		result, err := session.Run(ctx, statement, nil)
		if err != nil {
			return err
		}
		if _, err := result.Collect(ctx); err != nil {
			return err
		}
	}
	return nil
}

func (h home) publishEndpoint(e endpoint) error {
	encoded, err := json.Marshal(e)
	if err != nil {
		return err
	}
	return h.write(filepath.Base(h.endpointFile()), string(encoded))
}

func (h home) withdrawEndpoint() { os.Remove(h.endpointFile()) }

func (h home) readEndpoint() (e endpoint, err error) {
	encoded, err := os.ReadFile(h.endpointFile())
	if err != nil {
		return e, err
	}
	if err := json.Unmarshal(encoded, &e); err != nil {
		return e, err
	}
	e.Password, _ = h.savedPassword() // Without it, Neo4j refuses us.
	return e, nil
}
