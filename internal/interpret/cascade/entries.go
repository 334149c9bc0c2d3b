package cascade

import "github.com/sudokulens/sudokulens/solver"

const (
	// wrongDigitOdds is how much rarer one particular wrong digit is than the
	// right one, in a cell that a player has filled.
	wrongDigitOdds = 0.008
	// sureEntry is the probability from which an entry is taken as read. Under
	// it the entry is doubtful, and is never blamed.
	sureEntry = 0.7
)

// readEntries reads the cells that hold no given. The solution settles an
// unclear digit, but cannot outweigh a clear one.
func (s *cellGrid) readEntries(sp *split, givens, solution *solver.Grid) (entries solver.Grid, unsure []solver.Cell) {
	filledOdds := s.filledOdds(givens)
	for i := range s.cells {
		if givens[i] != 0 {
			continue
		}
		digits, right := &s.cells[i].Digits, solution[i]
		likeliestWrong, wrong := right%9+1, 0.0
		for digit := uint8(1); digit <= 9; digit++ {
			if digit != right {
				wrong += digits[digit]
				if digits[digit] > digits[likeliestWrong] {
					likeliestWrong = digit
				}
			}
		}
		// A mark that resembles only wrong digits is more often a smudge.
		const wrongMarkOdds = 0.15
		odds := filledOdds * (digits[right] + wrongMarkOdds*wrong)
		// Print that the rules struck out is a speck or a note, unless the
		// player may have put it there.
		const possiblyEntry = 0.02
		if digits[0] < 0.5 {
			odds *= min(1, s.entryShare(sp, i)/possiblyEntry)
		}
		filled := odds / (odds + digits[0])
		sureness := 1 - filled
		if filled > 0.5 {
			mistaken := wrongDigitOdds * wrong / (wrongDigitOdds*wrong + digits[right])
			entries[i], sureness = right, filled*(1-mistaken)
			if mistaken > 0.5 {
				entries[i], sureness = likeliestWrong, filled*mistaken
			}
		}
		// A scrawl that resembles no digit much is unreadable, not wrong.
		const legible = 0.5
		if sureness < sureEntry || s.cells[i].Damaged > 0.5 || entries[i] != 0 && max(digits[right], digits[likeliestWrong]) < legible {
			unsure = append(unsure, solver.Cell(i))
		}
	}
	return entries, unsure
}

// filledOdds is how much likelier a cell without a given is filled than empty,
// going by the others. On an untouched puzzle a smudge is just a smudge.
func (s *cellGrid) filledOdds(givens *solver.Grid) float64 {
	const clear, untouched, most = 0.02, 0.02, 12
	filled, empty := 0.0, 1.0
	for i := range s.cells {
		if p := s.cells[i].Digits[0]; givens[i] == 0 && p < clear {
			filled++
		} else if givens[i] == 0 && p > 0.5 {
			empty++
		}
	}
	if filled == 0 {
		return untouched
	}
	// Players who fill most cells make notes in many of the rest.
	const perEmpty = 2
	return min(max(filled/(perEmpty*empty), 1), most)
}
