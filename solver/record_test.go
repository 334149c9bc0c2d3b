package solver

import (
	"encoding/json"
	"testing"
)

func TestRecordsReadBackAsWritten(t *testing.T) {
	for _, line := range []string{
		`{"size":4,"regions":"aabbaabbccddccdd","rules":["diagonals"],"cages":[{"sum":3,"cells":["r1c1","r1c2"]}],"givens":"1......2........","notes":{"r4c4":"24"}}`,
	} {
		var r Record
		if err := json.Unmarshal([]byte(line), &r); err != nil {
			t.Fatal(err)
		}
		p, err := FromRecords(r)
		if err != nil {
			t.Fatal(err)
		}
		if written, _ := json.Marshal(p.Records()[0]); string(written) != line {
			t.Errorf("wrote %s\nwant  %s", written, line)
		}
	}
}
