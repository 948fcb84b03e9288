// Package docs holds the pages that the program itself serves.
package docs

import _ "embed"

// Cookbook is cookbook.md.
//
//go:embed cookbook.md
var Cookbook string
