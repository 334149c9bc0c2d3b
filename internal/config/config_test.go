package config

import (
	"flag"
	"os"
	"testing"
)

var update = flag.Bool("update", false, "rewrite config.yaml")

func TestShippedFileHoldsEveryDefault(t *testing.T) {
	const path = "../../config.yaml"
	want := Defaults().YAML(nil)
	if *update {
		if err := os.WriteFile(path, []byte(want), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	if got, err := os.ReadFile(path); err != nil || string(got) != want {
		t.Errorf("config.yaml is out of date (%v): run make config.yaml", err)
	}
}

func TestEveryDefaultIsExplainedAndAllowed(t *testing.T) {
	defaults := Defaults()
	for _, s := range defaults.settings() {
		if s.tag.Get("key") == "" || s.tag.Get("help") == "" {
			t.Errorf("%q lacks its key or help", s.key)
		}
		if s.isGroup() {
			continue
		}
		if err := s.set(s.text()); err != nil {
			t.Errorf("%s: %v", s.key, err)
		}
	}
}
