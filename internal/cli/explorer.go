package cli

import "github.com/winegraph/winegraph/internal/app"

func (p *program) printExplorerLink(*app.Server) {}
