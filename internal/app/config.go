package app

import (
	"os"
	"path/filepath"

	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/local"
	"github.com/winegraph/winegraph/kg/store"
	"github.com/winegraph/winegraph/ml/neural"
	"github.com/winegraph/winegraph/ml/nlp/wheel"
)

// Config is what every command is told.
type Config struct {
	// Data is the folder for the managed Neo4j, blobs and the admin key.
	Data string
	// Neo4j is an outside server, if it has a URI.
	Neo4j store.Config
	// Managed tunes the private server; its Dir and Log are set here.
	Managed local.Config
	// OfflineBytes, if set, is the size from which a first file or a backup goes to Neo4j's offline importer.
	OfflineBytes int64
	// Blobs is a folder or a bucket's URL; by default it is in the data folder.
	Blobs string
	// Wheel is a wheel file, DefaultWheel, or empty for whichever the graph has.
	Wheel string
	// SetsWheel marks a command that may change the graph's wheel, and so re-tags the graph.
	SetsWheel bool
	// KeepsFormat marks a command that promises to write nothing, and so must not migrate the graph.
	KeepsFormat bool
	// CacheMB bounds the node cache; 0 turns it off.
	CacheMB int64
	// Sample chooses the sample's graph, or the user's. Unset, see Intent.
	Sample *bool

	// Neural says where the worker and pretrained weights are.
	Neural neural.Config
	// Plugins is the folder of further image back ends; by default it is in the data folder.
	Plugins string
	// ImagesPerDay caps paid images. With 0 there are none.
	ImagesPerDay int
}

// DefaultWheel is the value of Config.Wheel that goes back to our own.
const DefaultWheel = "default"

func (c Config) graphDir(sample bool) string {
	if sample {
		return filepath.Join(c.Data, "sample")
	}
	return c.Data
}

func (c Config) neo4jDir(sample bool) string { return filepath.Join(c.graphDir(sample), "neo4j") }

// AdminKeyFile is where the first start leaves the admin key.
func (c Config) AdminKeyFile() string { return filepath.Join(c.Data, "admin.key") }

// ChosenWheel reads the wheel that was asked for, and is nil if none was.
func (c Config) ChosenWheel() (*wheel.Wheel, error) {
	switch c.Wheel {
	case "":
		return nil, nil
	case DefaultWheel:
		return wheel.Default(), nil
	}
	file, err := os.Open(c.Wheel)
	if err != nil {
		return nil, kg.Errorf(kg.Invalid, "--wheel: %v", err)
	}
	defer file.Close()
	return wheel.Read(file)
}

// DefaultData is the data folder of a user who names none.
func DefaultData() string {
	if dir := os.Getenv("XDG_DATA_HOME"); dir != "" {
		return filepath.Join(dir, "winegraph")
	}
	home, _ := os.UserHomeDir() // without one, the folder is relative
	return filepath.Join(home, ".local", "share", "winegraph")
}
