package main

import (
	"encoding/json"

	"github.com/spf13/cobra"

	"github.com/sudokulens/sudokulens/internal/config"
)

func (a *app) configCommand() *cobra.Command {
	var defaults, asJSON bool
	command := &cobra.Command{
		Use:   "config",
		Short: "Print the settings in force",
		Long:  "Print the settings in force, and where each came from, in the form of a config.yaml.",
		Args:  cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			settings := a.settings
			if defaults {
				settings = config.Loaded{Config: config.Defaults()}
			}
			if !asJSON {
				return a.print(settings.YAML(settings.Origins))
			}
			text, err := json.Marshal(settings.Values())
			if err != nil {
				return err
			}
			return a.print(string(text) + "\n")
		},
	}
	command.Flags().BoolVar(&defaults, "defaults", false, "print the defaults instead")
	command.Flags().BoolVar(&asJSON, "json", false, "print one JSON object")
	return command
}
