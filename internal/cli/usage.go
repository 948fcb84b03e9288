package cli

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/winegraph/winegraph/internal/access"
	"github.com/winegraph/winegraph/plugins/imagegen/host"
)

// guide has a command and those under it show their usage with a mistake, and complete their flags.
func guide(cmd *cobra.Command) {
	if cmd.HasParent() && !cmd.Runnable() {
		// Otherwise an unknown subcommand gets the help, and status 0.
		cmd.Args, cmd.RunE = cobra.NoArgs, func(cmd *cobra.Command, _ []string) error { return cmd.Help() }
	}
	if check := cmd.Args; check != nil {
		cmd.Args = func(cmd *cobra.Command, args []string) error { return withUsage(cmd, check(cmd, args)) }
	}
	for flag, values := range choices(cmd.Name()) {
		if cmd.Flags().Lookup(flag) != nil || cmd.PersistentFlags().Lookup(flag) != nil {
			// It fails only for a flag that is missing, or has its completion already.
			_ = cmd.RegisterFlagCompletionFunc(flag, cobra.FixedCompletions(strings.Fields(values), cobra.ShellCompDirectiveNoFileComp))
		}
	}
	for _, sub := range cmd.Commands() {
		guide(sub)
	}
}

func withUsage(cmd *cobra.Command, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%w\nUsage: %s\nSee `%s --help`", err, cmd.UseLine(), cmd.CommandPath())
}

// choices are the values of the flags that take only some.
func choices(command string) map[string]string {
	scopes := strings.Trim(fmt.Sprint(access.Scopes()), "[]")
	return map[string]string{
		"log-level": "debug info warn error", "log-format": "text json", "torch-device": "auto cpu cuda",
		"scopes": scopes, "public": strings.TrimSuffix(scopes, string(access.Admin)),
		"format":     map[string]string{"cypher": "table csv jsonl json", "export": "csv jsonl parquet"}[command],
		"date-order": "mdy dmy", "split": "folds holdout standard", "mask": "all labels none",
		"audience": "novice expert", "purpose": "advertisement label", "aspect": "portrait square landscape",
		"dialect": "natural midjourney stable-diffusion",
		"backend": strings.Join([]string{host.Poster, host.OpenAI, host.Midjourney, host.StableDiffusion}, " "),
	}
}
