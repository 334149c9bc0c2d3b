//go:build matprofile

package picture

import (
	"testing"

	"github.com/sudokulens/sudokulens/internal/dev/testenv"
)

func TestMain(m *testing.M) { testenv.RunWithoutLeaks(m) }
