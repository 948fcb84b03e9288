package local

import (
	"cmp"
	"fmt"
	"regexp"
	"runtime"
	"strings"

	"github.com/winegraph/winegraph/kg"
)

const commonSettings = `# Written by winegraph at every start; edits are lost.
server.default_listen_address=127.0.0.1
server.http.enabled=false
server.https.enabled=false
dbms.security.auth_enabled=true

# No reports to Neo4j's maker.
dbms.usage_report.enabled=false
server.bolt.telemetry.enabled=false

# No statement may read a file or a URL.
dbms.security.allow_csv_import_from_file_urls=false
server.directories.import=import
internal.dbms.cypher_ip_blocklist=0.0.0.0/0,::/0

# A plugin may offer nothing else. The schema readers need Neo4j's internals.
server.directories.plugins=` + apocLink + `
dbms.security.procedures.allowlist=` + apocAllowed + `
dbms.security.procedures.unrestricted=` + apocSchemaReaders + `

# Timeouts fire this late at most.
db.transaction.monitor.check.interval=200ms

# Otherwise a statement is planned again for each order of magnitude of each list that it is given.
internal.cypher.use_parameter_size=false

# A small folder and a quick stop.
db.tx_log.preallocate=false
db.tx_log.rotation.retention_policy=keep_none
internal.dbms.bolt.netty_server_shutdown_quiet_period=0
`

// Releases that know these settings have them on by default, and announce themselves on the network.
// Earlier calendar releases do not know them, and would refuse to start under strict validation.
const calendarReleaseSettings = `
server.config.strict_validation.enabled=false
server.fleet_discovery.enabled=false
dbms.fleet_manager.enabled=false
`

var (
	versionPattern = regexp.MustCompile(`^(5\.26|20\d\d\.\d\d)\.\d+$`)
	sizePattern    = regexp.MustCompile(`^[1-9]\d*[mMgG]$`)
)

func checkVersion(version string) error {
	if !versionPattern.MatchString(version) {
		return kg.Errorf(kg.Invalid, "%q is not a supported Neo4j release; name one such as %s or 2026.08.1", version, DefaultVersion)
	}
	return nil
}

func checkSize(what, size string) error {
	if size != "" && !sizePattern.MatchString(size) {
		return kg.Errorf(kg.Invalid, "Neo4j's %s cannot be %q; give a size such as 512m or 4g", what, size)
	}
	return nil
}

// isCalendarRelease tells 2025.01 and later from the 5.x line.
func isCalendarRelease(version string) bool { return !strings.HasPrefix(version, "5.") }

// settings is neo4j.conf, less the port.
func settings(c Config, memory uint64) string {
	// A million reviews take 3 GB on disk. Both sizes are ceilings, filled only as needed.
	text := commonSettings + "server.memory.pagecache.size=" + cmp.Or(c.PageCache, share(memory, 6, 128, 8192)) + "\n"
	if isCalendarRelease(c.Version) {
		text += calendarReleaseSettings
	}
	return text
}

func jvmFlags(c Config, memory uint64) []string {
	flags := []string{
		"-Xmx" + cmp.Or(c.Heap, share(memory, 6, 512, 4096)),
		"-XX:+UseParallelGC",
		"-XX:+ExitOnOutOfMemoryError", // The supervisor starts a sound one.
		"-XX:-UsePerfData",
		"-Dfile.encoding=UTF-8",
		"-Djava.awt.headless=true",
		"-Dlog4j2.disable.jmx=true",
		"--add-opens=java.base/java.nio=ALL-UNNAMED",
		"--add-opens=java.base/java.io=ALL-UNNAMED",
		"--add-opens=java.base/sun.nio.ch=ALL-UNNAMED",
	}
	if c.Light {
		return append(flags, "-XX:TieredStopAtLevel=1")
	}
	// Growing the space for class metadata from its tiny default costs full collections.
	return append(flags, "-XX:MetaspaceSize=256m")
}

// HasFewCores reports whether Config.Light suits a server here. With no core to spare, Java's better
// compiler takes one of two from its requests for minutes.
func HasFewCores() bool { return runtime.GOMAXPROCS(0) <= 2 }

// share is one part in parts of memory, kept between two sizes in MiB.
func share(memory, parts, least, most uint64) string {
	return fmt.Sprintf("%dm", min(max(memory>>20/parts, least), most))
}
