package access

import (
	"encoding/json"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestScopesComeOnlyFromClaimsThatAreMeantForUs(t *testing.T) {
	for text, want := range map[string][]Scope{
		`{"scope": "openid write", "scp": ["winegraph:train"], "permissions": ["images"]}`:    {Read, Write, Train, Images},
		`{"tid": "t1", "roles": ["write", "winegraph:cypher"]}`:                               {Read, Write, Cypher},
		`{"roles": ["admin", "winegraph:cypher"]}`:                                            {Read, Cypher},
		`{"realm_access": {"roles": ["admin", "winegraph:write"]}}`:                           {Read, Write},
		`{"resource_access": {"cellar": {"roles": ["train"]}, "shop": {"roles": ["admin"]}}}`: {Read, Train},
		`{"resource_access": {"winegraph": {"roles": ["images", "shop admin"]}}}`:             {Read, Images},
		`{"realm_access": ["admin"], "resource_access": {"cellar": 1}, "scp": [1, null]}`:     {Read},
	} {
		var claims map[string]any
		require.NoError(t, json.Unmarshal([]byte(text), &claims))
		assert.Equal(t, want, scopesIn(claims, "cellar"), text)
	}
}
