// Package host finds image back ends, runs each in a process of its own, and sees orders through
// crashes without paying twice.
package host

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/winegraph/winegraph/kg"
)

// Plugin says how to start a back end.
type Plugin struct {
	Name string
	Path string
	Args []string
	// Env is the back end's own settings, as NAME=value. Of the host's environment it sees
	// nothing else but the search path, the temporary folder, proxies and certificates.
	Env []string
	// Unset says that a setting is missing without which the back end makes no image.
	Unset bool
	// Fault, if set, is why the plugin will not be started.
	Fault string
}

// BuiltinFlag, followed by a name, asks the main program to be that back end.
const BuiltinFlag = "--serve-image-backend="

// The built-in back ends.
const (
	Poster          = "poster"
	OpenAI          = "openai"
	Midjourney      = "midjourney"
	StableDiffusion = "stable-diffusion"
)

// Builtins lists the back ends that the main program serves, with their settings from environ.
func Builtins(program string, environ []string) []Plugin {
	builtin := func(name string, settings ...string) Plugin {
		// The first setting is the one that a back end cannot do without.
		unset := len(settings) > 0 && pick(environ, settings[0]) == nil
		return Plugin{Name: name, Path: program, Args: []string{BuiltinFlag + name}, Env: pick(environ, settings...), Unset: unset}
	}
	return []Plugin{
		builtin(Poster),
		builtin(OpenAI, "OPENAI_API_KEY", "OPENAI_BASE_URL", "OPENAI_ORG_ID", "OPENAI_PROJECT_ID", "OPENAI_IMAGE_MODEL", "OPENAI_IMAGE_QUALITY"),
		builtin(Midjourney, "MIDJOURNEY_PROXY_URL", "MIDJOURNEY_PROXY_SECRET", "MIDJOURNEY_VERSION"),
		builtin(StableDiffusion, "STABLE_DIFFUSION_URL", "STABLE_DIFFUSION_AUTH", "STABLE_DIFFUSION_SIZE", "STABLE_DIFFUSION_STEPS"),
	}
}

var pluginFile = regexp.MustCompile(`^winegraph-image-([a-z0-9]+(?:-[a-z0-9]+)*)$`)

// Discover lists the executables named winegraph-image-NAME in a folder, which need not exist.
// Each gets the variables WINEGRAPH_PLUGIN_NAME__X of environ, as X.
func Discover(folder string, environ []string) ([]Plugin, error) {
	folder, err := filepath.Abs(folder)
	if err != nil {
		return nil, err
	}
	entries, err := os.ReadDir(folder)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	if err != nil {
		return nil, kg.Errorf(kg.Invalid, "cannot read the plugins folder: %v", err)
	}
	var plugins []Plugin
	for _, entry := range entries {
		match := pluginFile.FindStringSubmatch(entry.Name())
		if match == nil {
			continue
		}
		found := Plugin{Name: match[1], Path: filepath.Join(folder, entry.Name())}
		found.Fault = faultOf(found.Path)
		prefix := "WINEGRAPH_PLUGIN_" + strings.ToUpper(strings.ReplaceAll(found.Name, "-", "_")) + "__"
		for _, variable := range environ {
			if setting, ours := strings.CutPrefix(variable, prefix); ours {
				found.Env = append(found.Env, setting)
			}
		}
		plugins = append(plugins, found)
	}
	return plugins, nil
}

// faultOf refuses a program that any user of the machine could have put in place.
func faultOf(program string) string {
	for _, path := range []string{program, filepath.Dir(program)} {
		info, err := os.Stat(path)
		switch {
		case err != nil:
			return fmt.Sprintf("%s cannot be read", filepath.Base(path))
		case info.Mode()&0o002 != 0:
			return fmt.Sprintf("everyone may write to %s: run chmod o-w on it", filepath.Base(path))
		case info.Mode()&0o111 == 0:
			return fmt.Sprintf("%s is not executable: run chmod +x on it", filepath.Base(path))
		}
	}
	return ""
}

func pick(environ []string, names ...string) []string {
	var picked []string
	for _, variable := range environ {
		if name, value, _ := strings.Cut(variable, "="); value != "" && slices.Contains(names, name) {
			picked = append(picked, variable)
		}
	}
	return picked
}

func (p Plugin) environment() []string {
	return append(pick(os.Environ(), "PATH", "TMPDIR", "SSL_CERT_FILE", "SSL_CERT_DIR",
		"HTTP_PROXY", "HTTPS_PROXY", "NO_PROXY", "http_proxy", "https_proxy", "no_proxy"), p.Env...)
}

var secretName = regexp.MustCompile(`KEY|SECRET|TOKEN|PASSWORD|AUTH`)

// redact hides the plugin's secrets, which services like to quote in their errors.
func (p Plugin) redact(text string) string {
	for _, variable := range p.Env {
		if name, value, _ := strings.Cut(variable, "="); len(value) >= 4 && secretName.MatchString(name) {
			text = strings.ReplaceAll(text, value, "["+name+"]")
		}
	}
	return text
}
