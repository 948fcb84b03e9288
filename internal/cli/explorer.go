package cli

import (
	"fmt"

	"github.com/winegraph/winegraph/internal/app"
	"github.com/winegraph/winegraph/internal/transport/explorer"
)

// printExplorerLink puts the admin key in the link only on a terminal, so that no log gets it.
func (p *program) printExplorerLink(s *app.Server) {
	base := baseURL(s.Address)
	link := base + "/"
	if isTerminal(p.errOut) {
		link = explorer.SignInLink(base, s.AdminKey)
	}
	fmt.Fprintf(p.errOut, "  GraphiQL   %s/graphiql\n  Explorer   %s\n", base, link)
}
