//go:build matprofile

package encode

import (
	"testing"

	"github.com/sudokulens/sudokulens/internal/dev/testenv"
)

func TestMain(m *testing.M) { testenv.RunWithoutLeaks(m) }
