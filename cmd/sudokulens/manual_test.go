package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestManualHasAPageForEveryCommand(t *testing.T) {
	folder, root := t.TempDir(), new(app).rootCommand()
	root.SetArgs([]string{"manual", folder})
	if err := root.Execute(); err != nil {
		t.Fatal(err)
	}
	for name, want := range map[string]string{"sudokulens.1": ".SH EXIT STATUS", "sudokulens-solve.1": "--output", "sudokulens-batch.1": "--shard"} {
		if page, err := os.ReadFile(filepath.Join(folder, name)); !strings.Contains(string(page), want) {
			t.Errorf("%s lacks %s: %v", name, want, err)
		}
	}
}
