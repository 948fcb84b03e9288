package local

import (
	"os"
	"strconv"
	"strings"

	"github.com/pbnjay/memory"
)

// usableMemory is the machine's memory in bytes, or the container's limit if that is lower.
func usableMemory() uint64 {
	usable := memory.TotalMemory()
	for _, path := range []string{"/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes"} {
		text, _ := os.ReadFile(path)
		if limit, err := strconv.ParseUint(strings.TrimSpace(string(text)), 10, 64); err == nil {
			usable = min(usable, limit)
		}
	}
	return usable
}
