package telemetry

import (
	"fmt"
	"log/slog"
	"runtime/debug"
)

// LogPanic logs what recover returned, with its stack, and makes an error of it. It is called
// from the deferred function, where the stack still shows the panic.
func LogPanic(log *slog.Logger, failure any, facts ...any) error {
	log.Error("recovered from a panic", append(facts, "panic", fmt.Sprint(failure), "stack", string(debug.Stack()))...)
	return fmt.Errorf("panic: %v", failure)
}
