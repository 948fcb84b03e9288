package cli

import "github.com/spf13/cobra"

func (p *program) addNotes(_, _ *cobra.Command) {}
