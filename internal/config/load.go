package config

import (
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/spf13/pflag"
	"github.com/spf13/viper"

	"github.com/sudokulens/sudokulens/internal/exit"
)

const (
	topKey    = "sudokulens"
	envPrefix = "SUDOKULENS_"
)

// Loaded is the settings in force, and where they came from.
type Loaded struct {
	Config
	File    string            // the file that was read, if any
	Origins map[string]string // by key, for each setting that is not a default
	// Warnings name variables that look like settings and are not. They are no
	// errors, since other programs also make up variables from a name.
	Warnings []string
}

// Load reads the settings. The file is path, or if that is empty the first
// config.yaml of ours in the working folder or the user's config folder.
func Load(path string, flags *pflag.FlagSet) (Loaded, error) {
	loaded := Loaded{Config: Defaults(), Origins: map[string]string{}}
	layers, file, err := readFile(path)
	if err != nil {
		return loaded, exit.With(exit.Usage, err)
	}
	loaded.File = file
	return loaded, exit.With(exit.Usage, loaded.apply(layers, flags))
}

// apply lays the environment and the flags over the file in layers.
func (l *Loaded) apply(layers *viper.Viper, flags *pflag.FlagSet) error {
	if err := l.checkKeys(layers); err != nil {
		return err
	}
	given := map[string]*pflag.Flag{}
	flags.Visit(func(flag *pflag.Flag) {
		for _, key := range flag.Annotations[keyAnnotation] {
			given[key] = flag
		}
	})
	for _, s := range l.settings() {
		if s.isGroup() {
			continue
		}
		key, origin := topKey+"."+s.key, l.File
		layers.MustBindEnv(key, s.variable())
		if os.Getenv(s.variable()) != "" {
			origin = s.variable()
		}
		if flag := given[s.key]; flag != nil {
			layers.Set(key, flag.Value.String())
			origin = "--" + flag.Name
		}
		switch value := layers.Get(key).(type) {
		case nil:
		case []any, map[string]any:
			return fmt.Errorf("%s: %s takes a single value", origin, s.key)
		default:
			if err := s.set(fmt.Sprint(value)); err != nil {
				return fmt.Errorf("%s: bad value %q for %s: %w", origin, fmt.Sprint(value), s.key, err)
			}
			l.Origins[s.key] = origin
		}
	}
	l.expandHome()
	l.Warnings = l.strayVariables()
	return nil
}

// expandHome reads "~" in a path as a shell would.
func (c *Config) expandHome() {
	home, err := os.UserHomeDir()
	for _, path := range []*string{&c.Tessdata, &c.Solutions, &c.Webcam.Snapshots} {
		if err == nil && strings.HasPrefix(*path+"/", "~/") {
			*path = home + (*path)[1:]
		}
	}
}

// checkKeys names the first key of ours in the file that is no setting.
func (l *Loaded) checkKeys(file *viper.Viper) error {
	keys := file.AllKeys()
	slices.Sort(keys)
	for _, full := range keys {
		if full == topKey && file.Get(full) != nil {
			return fmt.Errorf("%s: put the settings under %q, each on an indented line", l.File, topKey+":")
		}
		key, ours := strings.CutPrefix(full, topKey+".")
		if !ours {
			// Under an empty key of ours, a setting has lost its indent.
			if _, known := l.find(key); known && file.Get(topKey) == nil {
				return fmt.Errorf("%s: indent %q, so that it stands under %q", l.File, key, topKey+":")
			}
			continue
		}
		switch s, known := l.find(key); {
		case !known:
			return fmt.Errorf("%s: unknown setting %q: %s", l.File, key, l.suggest(key))
		case s.isGroup() && file.Get(full) != nil:
			return fmt.Errorf("%s: %s is a group of settings: put each on an indented line below it", l.File, key)
		}
	}
	return nil
}

// suggest points at the setting that a wrong key most likely meant.
func (c *Config) suggest(key string) string {
	last := func(key string) string { return key[strings.LastIndex(key, ".")+1:] }
	for _, s := range c.settings() {
		if !s.isGroup() && last(s.key) == strings.ReplaceAll(last(key), "-", "_") {
			return fmt.Sprintf("did you mean %q?", s.key)
		}
	}
	return `"sudokulens config --defaults" lists the settings`
}

func (c *Config) strayVariables() (warnings []string) {
	for _, pair := range os.Environ() {
		name, _, _ := strings.Cut(pair, "=")
		known := func(s setting) bool { return !s.isGroup() && s.variable() == name }
		if strings.HasPrefix(name, envPrefix) && !slices.ContainsFunc(c.settings(), known) {
			warnings = append(warnings, name+" is no setting, and is ignored")
		}
	}
	return warnings
}
