package e2e_test

import (
	"bufio"
	"context"
	"io"
	"os"
	"os/exec"
	"regexp"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/winegraph/winegraph/internal/cli"
	"github.com/winegraph/winegraph/internal/testkit/apptest"
)

// With this variable the test binary is winegraph itself, in a process that a test can kill.
const playWinegraph = "E2E_PLAY_WINEGRAPH"

func init() {
	if os.Getenv(playWinegraph) != "" {
		os.Exit(cli.Run(context.Background(), os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
	}
}

type winegraphProcess struct {
	*exec.Cmd
	url string
}

// startWinegraph returns once the command has printed a line that gives its URL.
func startWinegraph(t *testing.T, args []string, announcement string) winegraphProcess {
	process := exec.CommandContext(t.Context(), os.Args[0], args...)
	process.Env = append(os.Environ(), playWinegraph+"=1", "WINEGRAPH_ADMIN_KEY="+apptest.AdminKey)
	stderr, err := process.StderrPipe()
	require.NoError(t, err)
	require.NoError(t, process.Start())
	t.Cleanup(func() { _ = process.Wait() })
	said, pattern := "", regexp.MustCompile(announcement)
	for lines := bufio.NewScanner(stderr); lines.Scan(); said += lines.Text() + "\n" {
		if match := pattern.FindStringSubmatch(lines.Text()); match != nil {
			go func() { _, _ = io.Copy(io.Discard, stderr) }()
			return winegraphProcess{process, match[1]}
		}
	}
	require.FailNow(t, "winegraph ended", said)
	return winegraphProcess{}
}
