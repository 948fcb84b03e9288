package cypher

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/neo4j/neo4j-go-driver/v5/neo4j"

	"github.com/winegraph/winegraph/kg"
)

const maxMessageRunes = 2000

func refusal(format string, args ...any) error {
	return &kg.Error{Code: kg.Forbidden, Field: "statement", Message: "Cypher here may only read the graph: " + fmt.Sprintf(format, args...)}
}

func timeoutError(timeout time.Duration) error {
	return kg.Errorf(kg.LimitExceeded,
		"the query was stopped after %v; narrow it, or put EXPLAIN before it to see its plan", timeout)
}

// explainFailure turns the driver's errors into ones that an analyst can act on.
func explainFailure(err error, limits Limits) error {
	if neo4j.IsConnectivityError(err) {
		return fmt.Errorf("%w (%w)", kg.Errorf(kg.Unavailable, "Neo4j is not available; try again shortly"), err)
	}
	failure, ok := errors.AsType[*neo4j.Neo4jError](err)
	if !ok {
		return err
	}
	message := abridge(withoutPrefixLine(failure.Msg), maxMessageRunes)
	switch title := failure.Title(); {
	case strings.HasPrefix(title, "TransactionTimedOut"):
		return timeoutError(limits.Timeout)
	case strings.Contains(title, "OutOfMemory"), strings.Contains(title, "MemoryLimit"), strings.Contains(title, "StackOver"):
		return kg.Errorf(kg.LimitExceeded, "the query needs more memory than Neo4j can give it; narrow it or add a LIMIT")
	case title == "AccessMode", strings.HasPrefix(title, "Forbidden"):
		return refusal("%s", message)
	case failure.Category() == "Security", failure.Classification() == "TransientError":
		return fmt.Errorf("%w (%w)", kg.Errorf(kg.Unavailable, "Neo4j cannot run queries just now"), err)
	case failure.Classification() == "ClientError", failure.Category() == "Statement":
		return kg.InvalidField("statement", "%s", message)
	}
	return err
}

// withPrefix puts EXPLAIN, PROFILE or nothing on a line of its own, so columns stay as typed.
func withPrefix(m mode, text string) string { return string(m) + "\n" + text }

var positionPattern = regexp.MustCompile(`\(line (\d+), column (\d+) \(offset: \d+\)\)`)

// withoutPrefixLine makes the positions in Neo4j's message count from the user's first line.
func withoutPrefixLine(message string) string {
	return positionPattern.ReplaceAllStringFunc(message, func(position string) string {
		parts := positionPattern.FindStringSubmatch(position)
		line, _ := strconv.Atoi(parts[1])
		return fmt.Sprintf("(line %d, column %s)", max(line-1, 1), parts[2])
	})
}

func abridge(text string, runes int) string {
	if short := fmt.Sprintf("%.*s", runes, text); len(short) < len(text) {
		return short + "…"
	}
	return text
}
