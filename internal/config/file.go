package config

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/spf13/viper"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const (
	fileName = "config.yaml"
	// maxFileBytes is hundreds of times a file that has every setting.
	maxFileBytes = 1 << 20
)

var errForeign = errors.New(`it has no top-level "sudokulens:" key`)

// readFile returns the file's settings and its path, or none of either.
func readFile(path string) (*viper.Viper, string, error) {
	if path != "" {
		layers, err := parseFile(path)
		return layers, path, err
	}
	candidates := []string{fileName}
	if folder, err := os.UserConfigDir(); err == nil {
		candidates = append(candidates, filepath.Join(folder, topKey, fileName))
	}
	for i, path := range candidates {
		if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
			continue
		}
		layers, err := parseFile(path)
		// One in the working folder that cannot be opened is somebody else's too.
		if errors.Is(err, errForeign) || i == 0 && errors.Is(err, fs.ErrPermission) {
			continue
		}
		return layers, path, err
	}
	return viper.New(), "", nil
}

func parseFile(path string) (*viper.Viper, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, fmt.Errorf("cannot read the settings: %w", err)
	}
	defer file.Close()
	text, err := io.ReadAll(io.LimitReader(file, maxFileBytes+1))
	if err != nil {
		return nil, fmt.Errorf("cannot read the settings: %w", err)
	}
	layers, err := parse(text)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return layers, nil
}

// parse reads YAML. It looks for our key first, so that another program's
// file is passed over even if it is a template or broken.
func parse(text []byte) (*viper.Viper, error) {
	ourKey := regexp.MustCompile(`(?im)(^|\r|\A\s*\{\s*)["']?` + topKey + `["']?[ \t]*:`)
	tooLarge := len(text) > maxFileBytes
	text = asUTF8(text)
	if !bytes.Contains(bytes.ToLower(text), []byte(topKey)) {
		return nil, errForeign
	}
	layers := viper.New()
	layers.SetConfigType("yaml")
	err := fmt.Errorf("it is larger than %d bytes", maxFileBytes)
	if !tooLarge {
		err = layers.ReadConfig(bytes.NewReader(text))
	}
	switch {
	case err == nil && layers.InConfig(topKey):
		return layers, nil
	case !ourKey.Match(text):
		return nil, errForeign
	case err != nil:
		return nil, explain(err, text)
	}
	return layers, nil
}

// explain puts the parser's error on one line, and names a fault that an
// editor does not show.
func explain(err error, text []byte) error {
	cause := strings.Join(strings.Fields(strings.TrimPrefix(err.Error(), "While parsing config: ")), " ")
	if bytes.ContainsAny(text, "\t\u00a0") {
		cause += " (it has tabs or no-break spaces, where YAML needs plain spaces)"
	}
	return errors.New(cause)
}

// asUTF8 converts text that an editor saved in another encoding.
func asUTF8(text []byte) []byte {
	var from transform.Transformer = transform.Nop
	if !utf8.Valid(text) {
		from = charmap.Windows1252.NewDecoder()
	}
	converted, _, _ := transform.Bytes(unicode.BOMOverride(from), text) // neither decoder fails
	return converted
}

// YAML returns the settings as a file that Load reads, each with its line of
// explanation, and with its origin if origins has one.
func (c Config) YAML(origins map[string]string) string {
	var text strings.Builder
	text.WriteString("# Flags and SUDOKULENS_* variables come before this file. Any setting may be left out.\n" + topKey + ":\n")
	for _, s := range c.settings() {
		path := strings.Split(s.key, ".")
		indent, name := strings.Repeat("  ", len(path)), path[len(path)-1]
		switch {
		case s.isGroup():
			fmt.Fprintf(&text, "\n%s# %s\n%s%s:", indent, s.help(), indent, name)
		case s.field.Kind() == reflect.String && len(s.choices()) == 0:
			fmt.Fprintf(&text, "%s# %s\n%s%s: %q", indent, s.help(), indent, name, s.text())
		default:
			fmt.Fprintf(&text, "%s# %s\n%s%s: %s", indent, s.help(), indent, name, s.text())
		}
		if origin := origins[s.key]; origin != "" {
			text.WriteString(" # from " + strings.Trim(strconv.Quote(origin), `"`))
		}
		text.WriteString("\n")
	}
	return text.String()
}

// Values returns the settings by key, for printing as JSON.
func (c Config) Values() map[string]any {
	values := map[string]any{}
	for _, s := range c.settings() {
		if _, isTime := s.field.Interface().(fmt.Stringer); isTime {
			values[s.key] = s.text()
		} else if !s.isGroup() {
			values[s.key] = s.field.Interface()
		}
	}
	return values
}
