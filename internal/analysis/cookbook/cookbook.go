// Package cookbook reads the Cypher recipes out of docs/cookbook.md, so that the page, the API and
// the tests share one copy.
package cookbook

import (
	"encoding/json"
	"regexp"
	"strings"

	"github.com/winegraph/winegraph/docs"
)

// Recipe is a question with the statement that answers it.
type Recipe struct {
	Title, Description, Statement string
	// Parameters are example values, as a JSON object.
	Parameters json.RawMessage
}

// A recipe is a heading, a paragraph, a block of Cypher and, if it has parameters, a line of them.
var recipePattern = regexp.MustCompile("(?m)^### (.+)\n\n(.+)\n\n```cypher\n((?s:.+?))\n```\n(?:\nParameters: `(.+)`)?")

// Recipes lists the recipes in the page's order.
func Recipes() []Recipe {
	var recipes []Recipe
	for _, match := range recipePattern.FindAllStringSubmatch(strings.ReplaceAll(docs.Cookbook, "\r", ""), -1) {
		recipe := Recipe{Title: match[1], Description: match[2], Statement: match[3], Parameters: json.RawMessage("{}")}
		if match[4] != "" {
			recipe.Parameters = json.RawMessage(match[4])
		}
		recipes = append(recipes, recipe)
	}
	return recipes
}
