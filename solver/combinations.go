package solver

import "sync"

// combinations returns the sets of count digits up to size that make a sum.
func combinations(size, count, sum int) []DigitSet {
	return combinationTables[size]().between(count, sum, sum)
}

const greatestSum = MaxSize * (MaxSize + 1) / 2

// combinationTable holds every set of a size's digits, by count and then by sum.
type combinationTable struct {
	sets   []DigitSet
	starts [MaxSize + 1][greatestSum + 2]int32
}

// between returns the sets of count digits that make a sum from least to most.
func (t *combinationTable) between(count, least, most int) []DigitSet {
	start, end := t.starts[count][least], t.starts[count][most+1]
	return t.sets[start:end:end]
}

var combinationTables = func() (tables [MaxSize + 1]func() *combinationTable) {
	for size := range tables {
		tables[size] = sync.OnceValue(func() *combinationTable { return newCombinationTable(size) })
	}
	return tables
}()

func newCombinationTable(size int) *combinationTable {
	var groups [MaxSize + 1][greatestSum + 2][]DigitSet
	for n := range DigitSet(1) << size {
		set, sum := n<<1, 0
		for rest := set; rest != 0; rest &= rest - 1 {
			sum += int(rest.lowest())
		}
		groups[set.Len()][sum] = append(groups[set.Len()][sum], set)
	}
	table := new(combinationTable)
	for count := range groups {
		for sum, sets := range &groups[count] {
			table.starts[count][sum] = int32(len(table.sets))
			table.sets = append(table.sets, sets...)
		}
	}
	return table
}
