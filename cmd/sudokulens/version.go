package main

import (
	"fmt"
	"runtime"
	"runtime/debug"

	"github.com/otiai10/gosseract/v2"
	"github.com/spf13/cobra"
	"gocv.io/x/gocv"
)

// release is set by a packager, with -ldflags "-X main.release=1.2.3".
var release string

// version returns the release, or else what Go knows of the checkout.
func version() string {
	if release != "" {
		return release
	}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" && info.Main.Version != "(devel)" {
		return info.Main.Version
	}
	return "devel"
}

func (a *app) versionCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "version",
		Short: "Print the versions of the program and its libraries",
		Args:  cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			return a.print(fmt.Sprintf("sudokulens %s\nOpenCV %s, Tesseract %s, %s %s/%s\n",
				version(), gocv.OpenCVVersion(), gosseract.Version(), runtime.Version(), runtime.GOOS, runtime.GOARCH))
		},
	}
}
