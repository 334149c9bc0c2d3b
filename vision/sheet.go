package vision

// Sheet is the Template of a classic grid.
type Sheet struct{ template *Template }

// Match is the Track of a classic grid.
type Match struct {
	Likeness  Likeness
	Mesh      Mesh
	Whole     bool
	Altered   [classicSize * classicSize]bool
	Sharpness float64
}

func (t Track) match() Match {
	match := Match{Likeness: t.Likeness, Mesh: t.Lattice.Mesh(), Whole: t.Whole, Sharpness: t.Sharpness}
	copy(match.Altered[:], t.Altered)
	return match
}

// NewSheet is NewTemplate for a classic grid.
func NewSheet(picture *Picture, mesh Mesh) *Sheet {
	template := NewTemplate(picture, mesh.Lattice())
	if template == nil {
		return nil
	}
	return &Sheet{template}
}

// Follow is Template.Follow.
func (s *Sheet) Follow(picture *Picture, last Mesh) Match {
	return s.template.Follow(picture, last.Lattice()).match()
}

// Recognise is Identify for classic grids.
func Recognise(picture *Picture, mesh Mesh, sheets []*Sheet) (int, Match) {
	templates := make([]*Template, len(sheets))
	for i, sheet := range sheets {
		templates[i] = sheet.template
	}
	index, track := Identify(picture, mesh.Lattice(), templates)
	return index, track.match()
}
