package access

import "strings"

// ourName is the prefix of a scope in a claim, and may be the name of a Keycloak client.
const ourName = "winegraph"

// scopesIn reads the claims in which issuers put scopes and roles. A role that all of an issuer's
// applications share needs our prefix, so that the "admin" of another is not ours.
func scopesIn(claims map[string]any, audience string) []Scope {
	// Entra names the tenant in tid, and lists only the roles of the application that the token is for.
	_, isEntra := claims["tid"]
	scopes := []Scope{Read}
	for _, claim := range []struct {
		value  any
		shared bool
	}{
		{claims["scope"], false},
		{claims["scp"], false},
		{claims["permissions"], false},
		{claims["roles"], !isEntra},
		{nested(claims, "realm_access", "roles"), true},
		{nested(claims, "resource_access", audience, "roles"), false},
		{nested(claims, "resource_access", ourName, "roles"), false},
	} {
		for _, name := range namesIn(claim.value) {
			if scope, isOurs := strings.CutPrefix(name, ourName+":"); isOurs || !claim.shared {
				scopes = append(scopes, Scope(scope))
			}
		}
	}
	return inOrder(scopes)
}

func nested(value any, path ...string) any {
	for _, name := range path {
		object, _ := value.(map[string]any)
		value = object[name]
	}
	return value
}

// namesIn splits a text at its spaces, but not the items of a list: the role "shop admin" is not "admin".
func namesIn(claim any) (names []string) {
	if text, isText := claim.(string); isText {
		return strings.Fields(text)
	}
	items, _ := claim.([]any)
	for _, item := range items {
		if name, isText := item.(string); isText {
			names = append(names, name)
		}
	}
	return names
}
