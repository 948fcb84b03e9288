package cli

import "github.com/spf13/cobra"

func (p *program) addModels(_, _ *cobra.Command) {}
