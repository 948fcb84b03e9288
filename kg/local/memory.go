package local

import "github.com/KimMachineGun/automemlimit/memlimit"

// usableMemory is the machine's memory in bytes, or the container's limit if that is lower.
func usableMemory() uint64 {
	machine, _ := memlimit.FromSystem() // zero if unknown
	if container, err := memlimit.FromCgroup(); err == nil {
		return min(machine, container)
	}
	return machine
}
