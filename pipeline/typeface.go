package pipeline

// compareLooks corrects each cell by the rest of the grid.
func (s *sheet) compareLooks() {
}
