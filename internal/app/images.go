package app

import (
	"cmp"
	"context"
	"os"
	"path/filepath"

	"github.com/winegraph/winegraph/internal/access"
	"github.com/winegraph/winegraph/internal/images"
	"github.com/winegraph/winegraph/internal/transport/gallery"
	"github.com/winegraph/winegraph/plugins/imagegen/host"
	"github.com/winegraph/winegraph/resolvers"
)

// DefaultImagesPerDay leaves room for one study of the published size on two paid back ends.
const DefaultImagesPerDay = 50

// ImageConfig says which back ends there are, and what they may spend.
type ImageConfig struct {
	// Plugins is the folder of further back ends; by default it is in the data folder.
	Plugins string
	// ImagesPerDay caps paid images. With 0 there are none.
	ImagesPerDay int
}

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
func (a *App) OpenImages() (*images.Service, error) {
	plugins, err := a.Config.ImagePlugins()
	if err != nil {
		return nil, err
	}
	service := &images.Service{
		Store: a.Store, Blobs: a.Blobs, Jobs: a.Jobs, Tagging: a.Tagging,
		Backends: host.New(plugins, a.Log), DailyCap: a.Config.ImagesPerDay,
	}
	a.OnClose(func() error {
		service.Backends.Close()
		return nil
	})
	for _, backend := range service.Backends.Backends() {
		// A job that needs a key is left to a process that has one.
		if backend.IsSetUp() {
			a.Jobs.Handle(images.JobType(backend.Name()), service.Run)
		}
	}
	return service, nil
}

func (s *Server) wireImages(context.Context) error {
	service, err := s.OpenImages()
	if err != nil {
		return err
	}
	s.Resolver.ImageServices = resolvers.NewImageServices(service)
	for _, backend := range service.Backends.Backends() {
		s.Resolver.JobScopes[images.JobType(backend.Name())] = access.Images
	}
	s.Routes.Handle("GET /images/{file}", gallery.Handler(service, s.Log))
	return nil
}
