package cli

import "github.com/spf13/cobra"

func (p *program) addWheel(_, _ *cobra.Command) {}
