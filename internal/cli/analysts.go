package cli

import "github.com/spf13/cobra"

func (p *program) addAnalysts(_, _ *cobra.Command) {}
