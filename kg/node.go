package kg

// Node is anything that can be fetched by ID. Nodes that come from a loader or an index are
// shared between requests, and must not be changed.
type Node interface {
	NodeID() ID
}

// Identity is embedded in every node.
type Identity struct {
	ID ID `json:"id"`
}

// NodeID implements Node.
func (i Identity) NodeID() ID { return i.ID }

// SetID names a node that is being read.
func (i *Identity) SetID(id ID) { i.ID = id }

// NodesAs converts a list of nodes to a narrower or a wider type, which each of them must have.
func NodesAs[To, From Node](nodes []From) []To {
	converted := make([]To, len(nodes))
	for i, node := range nodes {
		converted[i] = Node(node).(To)
	}
	return converted
}

// IDsOf lists the nodes' IDs.
func IDsOf[N Node](nodes []N) []ID {
	ids := make([]ID, len(nodes))
	for i, node := range nodes {
		ids[i] = node.NodeID()
	}
	return ids
}

// ByNodeID keys nodes by their IDs.
func ByNodeID[N Node](nodes []N) map[ID]N {
	byID := make(map[ID]N, len(nodes))
	for _, node := range nodes {
		byID[node.NodeID()] = node
	}
	return byID
}
