package resolvers

// NeuralServices run the neural networks.
type NeuralServices struct{}
