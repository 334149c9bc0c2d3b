package solver

import "sync"

// combinations returns the sets of count digits up to size that make a sum.
func combinations(size, count, sum int) []DigitSet { return combinationTables[size]()[count][sum] }

const greatestSum = MaxSize * (MaxSize + 1) / 2

type combinationTable [MaxSize + 1][greatestSum + 1][]DigitSet

var combinationTables = func() (tables [MaxSize + 1]func() *combinationTable) {
	for size := range tables {
		tables[size] = sync.OnceValue(func() *combinationTable {
			table := new(combinationTable)
			for n := range DigitSet(1) << size {
				set, sum := n<<1, 0
				for rest := set; rest != 0; rest &= rest - 1 {
					sum += int(rest.lowest())
				}
				table[set.Len()][sum] = append(table[set.Len()][sum], set)
			}
			return table
		})
	}
	return tables
}()
