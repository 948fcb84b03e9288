package app

import (
	"cmp"
	"os"
	"path/filepath"

	"github.com/winegraph/winegraph/internal/access"
	"github.com/winegraph/winegraph/internal/images"
	"github.com/winegraph/winegraph/plugins/imagegen/host"
)

// DefaultImagesPerDay leaves room for one study of the published size on two paid back ends.
const DefaultImagesPerDay = 50

// ImagePlugins lists the built-in back ends, and then those of the plugins folder.
func (c Config) ImagePlugins() ([]host.Plugin, error) {
	program, err := os.Executable()
	if err != nil {
		return nil, err
	}
	found, err := host.Discover(cmp.Or(c.Plugins, filepath.Join(c.Data, "plugins")), os.Environ())
	return append(host.Builtins(program, os.Environ()), found...), err
}

// OpenImages makes the image service, and has this process take its jobs. It is called once.
func (a *App) OpenImages() error {
	plugins, err := a.Config.ImagePlugins()
	if err != nil {
		return err
	}
	backends := host.New(plugins, a.Log)
	a.OnClose(func() error {
		backends.Close()
		return nil
	})
	a.Images = images.New(images.Parts{
		Store: a.Store, Blobs: a.Blobs, Jobs: a.Jobs, Tagging: a.Tagging, Backends: backends, DailyCap: a.Config.ImagesPerDay,
	})
	for _, backend := range backends.Backends() {
		jobType := images.JobType(backend.Name())
		a.Jobs.AllowCancel(access.Images, jobType)
		// A job that needs a key is left to a process that has one.
		if backend.IsSetUp() {
			a.Jobs.Handle(jobType, a.Images.Run)
		}
	}
	return nil
}
