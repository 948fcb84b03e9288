package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"github.com/winegraph/winegraph/internal/catalog"
	"github.com/winegraph/winegraph/kg"
	"github.com/winegraph/winegraph/kg/ingest"
)

func addColumnFlags(flags *pflag.FlagSet, options *ingest.Options) {
	flags.StringToStringVar(&options.Map, "map", nil, "`field=column` for a column without a usual name; the fields are "+strings.Join(ingest.Fields(), ", "))
	flags.Lookup("map").DefValue = ""
	flags.StringVar(&options.Encoding, "encoding", "", "`name` of the encoding of text files that are not UTF-8, such as windows-1252")
}

func addReaderFlags(flags *pflag.FlagSet, options *ingest.Options) {
	addColumnFlags(flags, options)
	flags.StringVar((*string)(&options.DateOrder), "date-order", "", "`mdy` or dmy, for a file whose dates all read both ways")
	flags.StringVar(&options.Decimal, "decimal", "", "decimal `mark`, . or , for a file whose numbers all read both ways")
	flags.Float64Var(&options.Scale, "scale", 0, "top `score`, such as 5 or 20, where the file does not state it")
	flags.StringVar(&options.Currency, "currency", "", "`code` of the currency of prices that name none (default the graph's)")
	flags.StringVar(&options.Publication, "publication", "", "`name` to give the reviews that have no publication")
	flags.StringArrayVar(&options.Profiles, "site-profile", nil, "`file` that says where a site's pages show their reviews")
}

// files finds the files that arguments name, and glances at each before anything slow starts.
// "-" is standard input. A file in a folder that holds no reviews is skipped.
func (p *program) files(args []string, options ingest.Options) (files []catalog.File, cleanUp func(), err error) {
	piped := spools{}
	cleanUp = piped.remove
	if files, err = p.findFiles(args, options, piped); err != nil {
		cleanUp()
	}
	return files, cleanUp, err
}

// spools names what each temporary file was copied from.
type spools map[string]string

func (s spools) remove() {
	for spool := range s {
		os.Remove(spool)
	}
}

// pathsOf gives each argument a path, which for a pipe is that of a spool.
func (p *program) pathsOf(args []string, piped spools) ([]string, error) {
	paths := slices.Clone(args)
	for i, arg := range args {
		name, spool, err := p.spoolIfPiped(arg)
		if err != nil {
			return nil, err
		}
		if spool != "" {
			paths[i], piped[spool] = spool, name
		}
	}
	return paths, nil
}

func (p *program) findFiles(args []string, options ingest.Options, piped spools) ([]catalog.File, error) {
	if err := options.Validate(); err != nil {
		return nil, err
	}
	paths, err := p.pathsOf(args, piped)
	if err != nil {
		return nil, err
	}
	found, err := ingest.Files(paths)
	if err != nil {
		return nil, err
	}
	var files []catalog.File
	for _, path := range found {
		file := catalog.File{Path: path, Options: options}
		file.Options.Name = piped[path]
		switch err := file.Glance(context.Background()); {
		case err == nil:
			files = append(files, file)
		case ingest.HoldsNoReviews(err) && !slices.Contains(paths, path):
			fmt.Fprintln(p.errOut, "Skipped", err)
		default:
			return nil, err
		}
	}
	if len(files) == 0 && len(args) > 0 {
		return nil, errors.New("none of the files holds reviews")
	}
	return files, nil
}

// spoolIfPiped copies standard input, or a pipe such as <(command), to a temporary file.
func (p *program) spoolIfPiped(arg string) (name, spool string, err error) {
	if arg == "-" {
		spool, err = catalog.Spool(p.in)
		return "standard input", spool, err
	}
	if info, _ := os.Stat(arg); info == nil || info.Mode()&os.ModeNamedPipe == 0 {
		return "", "", nil
	}
	pipe, err := os.Open(arg)
	if err != nil {
		return "", "", err
	}
	defer pipe.Close()
	spool, err = catalog.Spool(pipe)
	return arg, spool, err
}

func (p *program) eachRow(ctx context.Context, args []string, options ingest.Options, visit func(ingest.Row) error) error {
	files, cleanUp, err := p.files(args, options)
	if err != nil {
		return err
	}
	defer cleanUp()
	for _, file := range files {
		if _, err := ingest.Read(ctx, file.Path, file.Options, visit); err != nil {
			return err
		}
	}
	return nil
}

// eachRecord reports the rows that hold no review, and passes over them.
func (p *program) eachRecord(ctx context.Context, args []string, options ingest.Options, visit func(*kg.Record) error) error {
	return p.eachRow(ctx, args, options, func(row ingest.Row) error {
		if cause := row.WhyNoReview(); cause != "" {
			p.printRowNote("rejected", kg.RowNote{Source: row.Source, Line: row.Line, Cause: cause})
			return nil
		}
		return visit(&row.Record)
	})
}
