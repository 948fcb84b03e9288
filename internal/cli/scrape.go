package cli

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/winegraph/winegraph/internal/catalog"
	"github.com/winegraph/winegraph/kg/ingest/page"
	"github.com/winegraph/winegraph/kg/ingest/scrape"
)

func (p *program) scrapeCommand() *cobra.Command {
	var (
		told   importing
		config scrape.Config
	)
	cmd := &cobra.Command{
		Use:   "scrape URL|PAGE...",
		Short: "Read reviews from web pages, or from saved ones, into the graph",
		Long: "Reads schema.org markup and site profiles, and follows pagination. It names itself, obeys\n" +
			"robots.txt, Crawl-delay and Retry-After, stays on the hosts that you give, and goes around no\n" +
			"paywall or block. Run the same command again to resume.",
		Args: cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if config.Delay < 0 || config.MaxPages < 1 {
				return errors.New("--delay cannot be negative, and --max-pages is at least 1")
			}
			var addresses, saved []string
			for _, arg := range args {
				if strings.Contains(arg, "://") {
					addresses = append(addresses, arg)
				} else {
					saved = append(saved, arg)
				}
			}
			files, cleanUp, err := p.files(saved, told.options)
			if err != nil {
				return err
			}
			defer cleanUp()
			if len(addresses) == 0 {
				return p.importFiles(cmd.Context(), files, told.mode)
			}
			config.Dir = filepath.Join(p.config.Data, "scrapes")
			config.Version, _, _ = strings.Cut(cmd.Root().Version, " ")
			return p.scrape(cmd.Context(), addresses, files, config, told)
		},
	}
	told.addFlags(cmd)
	cmd.Flags().DurationVar(&config.Delay, "delay", scrape.DefaultDelay, "least `time` between two requests to a site; robots.txt can lengthen it")
	cmd.Flags().IntVar(&config.MaxPages, "max-pages", scrape.DefaultMaxPages, "`number` of pages to fetch in this run")
	cmd.Flags().BoolVar(&config.Restart, "restart", false, "fetch every page again, in place of resuming")
	return cmd
}

// scrape imports what the crawl found even if some pages failed, and only then reports those.
func (p *program) scrape(ctx context.Context, addresses []string, files []catalog.File, config scrape.Config, told importing) (err error) {
	if config.Profiles, err = page.Profiles(told.options.Profiles...); err != nil {
		return err
	}
	config.OnPage = func(address string, found int) { fmt.Fprintf(p.errOut, "%s: %s\n", address, countOf(found, "review")) }
	crawl, err := scrape.Open(addresses, config)
	if err != nil {
		return err
	}
	defer crawl.Close()
	found, err := os.CreateTemp("", "winegraph-scrape-*")
	if err != nil {
		return err
	}
	defer os.Remove(found.Name())
	lines := bufio.NewWriter(found)
	report, err := crawl.Run(ctx, lines)
	if err := cmp.Or(err, lines.Flush(), found.Close()); err != nil {
		return err
	}
	p.printCrawl(report)

	if report.Reviews > 0 {
		// The pages have been decoded already.
		told.options.Name, told.options.Encoding = addresses[0], ""
		files = append(files, catalog.File{Path: found.Name(), Options: told.options})
	}
	if len(files) > 0 {
		if err := p.importFiles(ctx, files, told.mode); err != nil {
			return err
		}
	}
	switch err := crawl.Finish(); {
	case err != nil:
		return err
	case len(report.Failed) > 0:
		return fmt.Errorf("%s of %s failed", count(len(report.Failed)), countOf(len(report.Failed)+report.Pages, "page"))
	case report.Reviews == 0 && report.Pending == 0:
		return errors.New("no reviews found: the pages only link to ones that may not be fetched")
	}
	return nil
}

func (p *program) printCrawl(report scrape.Report) {
	for _, problem := range report.Skipped {
		fmt.Fprintf(p.errOut, "%s: skipped: %s\n", problem.Address, problem.Cause)
	}
	for _, problem := range report.Failed {
		fmt.Fprintf(p.errOut, "%s: failed: %s\n", problem.Address, problem.Cause)
	}
	if report.Resumed > 0 {
		fmt.Fprintf(p.errOut, "Pages kept from an earlier run: %s. --restart fetches them again.\n", count(report.Resumed))
	}
	if report.Pending > 0 {
		fmt.Fprintf(p.errOut, "Pages still to fetch: at least %s. Run the same command again to go on.\n", count(report.Pending))
	}
}
