package cli

import "github.com/spf13/cobra"

func (p *program) addImages(_, _ *cobra.Command) {}
