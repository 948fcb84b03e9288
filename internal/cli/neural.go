package cli

import "github.com/spf13/cobra"

func (p *program) addNeural(_, _ *cobra.Command) {}
