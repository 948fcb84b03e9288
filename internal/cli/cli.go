// Package cli is the command line. Results go to standard output, and progress to standard error.
package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"os"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/winegraph/winegraph/internal/access"
	"github.com/winegraph/winegraph/internal/app"
	"github.com/winegraph/winegraph/internal/telemetry/buildinfo"
)

// program is what all commands share.
type program struct {
	config  app.Config
	json    bool
	logging logOptions
	log     *slog.Logger

	in          io.Reader
	out, errOut io.Writer
}

// Run runs one command, and returns its exit status.
func Run(ctx context.Context, args []string, in io.Reader, out, errOut io.Writer) int {
	p := &program{in: interruptibleReader{ctx, in}, out: interruptibleWriter{ctx, out}, errOut: errOut}
	root := p.root()
	root.SetArgs(args)
	root.SetIn(in)
	root.SetOut(out)
	root.SetErr(errOut)
	err := root.ExecuteContext(access.As(ctx, access.Owner()))
	switch {
	case err == nil:
		return 0
	case ctx.Err() != nil:
		fmt.Fprintln(errOut, "winegraph: interrupted")
		return 130
	}
	fmt.Fprintln(errOut, "winegraph:", err)
	return 1
}

func (p *program) root() *cobra.Command {
	root := &cobra.Command{
		Use:   "winegraph",
		Short: "A GraphQL knowledge graph of wine reviews",
		Long: "winegraph turns wine reviews into a Neo4j graph and serves it through GraphQL.\n\n" +
			"Every flag is also an environment variable: --neo4j-uri is WINEGRAPH_NEO4J_URI.",
		Version: buildinfo.Version(), SilenceUsage: true, SilenceErrors: true,
		PersistentPreRunE: func(cmd *cobra.Command, _ []string) error { return p.configure(cmd.Flags()) },
	}
	p.addGraphFlags(root.PersistentFlags())
	p.addNeuralFlags(root.PersistentFlags())
	p.logging.addFlags(root.PersistentFlags())
	group := func(title string, commands ...*cobra.Command) {
		root.AddGroup(&cobra.Group{ID: title, Title: title + ":"})
		for _, command := range commands {
			command.GroupID = title
			root.AddCommand(command)
		}
	}
	group("Serve", p.serveCommand(), p.mcpCommand())
	group("Bring reviews", p.importCommand(), p.importsCommand(), p.scrapeCommand(), p.curateCommand(), p.customersCommand())
	group("Query", p.askCommand(), p.matchCommand(), p.duplicatesCommand(), p.cypherCommand(), p.exportCommand())
	group("Read notes", p.wheelCommand(), p.gazetteerCommand(), p.currencyCommand(), p.notesCommand(), p.sensesCommand(), p.insightsCommand())
	group("Models", p.trainCommand(), p.evaluateCommand(), p.predictCommand(), p.modelsCommand(), p.embedCommand(), p.curvesCommand())
	group("Images", p.promptsCommand(), p.imagesCommand(), p.studyCommand())
	group("Operate", p.keysCommand(), p.backupCommand(), p.restoreCommand(), p.reindexCommand(), p.doctorCommand())
	root.SetFlagErrorFunc(withUsage)
	guide(root)
	return root
}

func (p *program) addGraphFlags(flags *pflag.FlagSet) {
	c := &p.config
	flags.StringVar(&c.Data, "data", app.DefaultData(), "`folder` for the graph, models, images and the admin key")
	flags.StringVar(&c.Neo4j.URI, "neo4j-uri", "", "`URI` of an outside Neo4j to use in place of the managed one")
	flags.StringVar(&c.Neo4j.User, "neo4j-user", "neo4j", "user `name` on the outside Neo4j")
	flags.StringVar(&c.Neo4j.Password, "neo4j-password", "", "its `password`; prefer the environment variable, which ps does not show")
	flags.StringVar(&c.Neo4j.Database, "neo4j-database", "", "its `database`, if not the user's home database")
	flags.StringVar(&c.Managed.Version, "neo4j-version", "", "`release` of the managed Neo4j (default 5.26)")
	flags.StringVar(&c.Managed.Heap, "neo4j-heap", "", "heap `size` of the managed Neo4j, such as 2g (default by the machine's memory)")
	flags.StringVar(&c.Managed.PageCache, "neo4j-page-cache", "", "its page cache `size`")
	flags.StringVar(&c.Blobs, "blobs", "", "folder or s3:// `URL` for models and images (default in the data folder)")
	flags.StringVar(&c.Wheel, "wheel", "", "wine wheel `file`, or \"default\" for winegraph's own; serve, import and wheel give it to the graph")
	flags.Int64Var(&c.CacheMB, "cache-mb", 256, "`megabytes` of wines and reviews to keep in memory; 0 for none")
	flags.Bool("sample", false, "use the sample's graph (default only while you have none of your own)")
	flags.BoolVar(&p.json, "json", false, "print results as JSON")
}

func (p *program) configure(flags *pflag.FlagSet) (err error) {
	flags.VisitAll(func(flag *pflag.Flag) {
		variable := "WINEGRAPH_" + strings.ToUpper(strings.ReplaceAll(flag.Name, "-", "_"))
		if value := os.Getenv(variable); value != "" && !flag.Changed && flag.Name != "help" && flag.Name != "version" {
			if flags.Set(flag.Name, value) != nil {
				err = fmt.Errorf("%s is not a valid %s", variable, flag.Value.Type())
			}
		}
	})
	if sample, _ := flags.GetBool("sample"); flags.Changed("sample") {
		p.config.Sample = &sample
	}
	if err == nil {
		p.log, err = p.logging.logger(p.errOut)
	}
	return err
}

// withApp opens the graph for the length of some work.
func (p *program) withApp(ctx context.Context, intent app.Intent, work func(*app.App) error) error {
	a, err := app.Open(ctx, p.config, intent, p.log)
	if err != nil {
		return err
	}
	return errors.Join(work(a), a.Close())
}
