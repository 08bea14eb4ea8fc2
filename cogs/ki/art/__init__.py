"""The parts of the Ki picture: the fighters, their energy, the stage and the name plates."""
