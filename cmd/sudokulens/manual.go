package main

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

const manualHead = `.SH NAME
sudokulens \- solve the Sudoku in a picture and draw the answer in place
.SH SYNOPSIS
.B sudokulens
.I COMMAND
.RI [ FLAGS ]
.RI [ INPUT ...]
.SH DESCRIPTION
Finds a Sudoku in a photo, a screenshot, a PDF or a webcam's stream, reads it and solves it.
Results go to stdout, all else to stderr.
`

const manualTail = `.SH ENVIRONMENT
Settings come from flags, then from variables that start with
.BR SUDOKULENS_ ,
then from a file, then from the defaults.
.B sudokulens config
prints them all.
.SH FILES
.TP
.IR ./config.yaml ", " \(ti/.config/sudokulens/config.yaml
Settings, unless \fB\-\-config\fP names another file. None is needed.
.TP
.I /usr/share/doc/sudokulens
The guides.
.SH EXIT STATUS
With several inputs, the highest.
.IP 0
Every grid was solved or filled.
.IP 1
There is no grid, a grid has no sure solution, or \fBcheck\fP found a mistake.
.IP 64
Bad flags or settings.
.IP 65
An input could not be read.
.IP 69
Something needed is missing: a camera, a display or language data.
.IP 74
An output could not be written.
.IP 130
Interrupted.
`

// manualCommand serves packagers. Cobra's own generator would give a page for
// each command, with flags such as "--set=[]" that do not name their values.
func (a *app) manualCommand() *cobra.Command {
	return &cobra.Command{
		Use:               "manual",
		Short:             "Print the man page",
		Hidden:            true,
		Args:              cobra.NoArgs,
		PersistentPreRunE: func(*cobra.Command, []string) error { return nil }, // needs no settings
		RunE:              func(command *cobra.Command, _ []string) error { return a.print(manual(command.Root())) },
	}
}

func manual(root *cobra.Command) string {
	var page strings.Builder
	fmt.Fprintf(&page, ".TH SUDOKULENS 1 \"\" \"sudokulens %s\" \"User Commands\"\n.nh\n.ad l\n%s", version(), manualHead)
	writeManualFlags(&page, root.PersistentFlags())
	page.WriteString(".SH COMMANDS\n")
	for _, command := range root.Commands() {
		if !command.IsAvailableCommand() {
			continue
		}
		description := command.Long
		if description == "" {
			description = command.Short + "."
		}
		fmt.Fprintf(&page, ".SS %s\n%s\n", roff(command.Use), strings.ReplaceAll(roff(strings.TrimSpace(description)), "\n\n", "\n.PP\n"))
		writeManualFlags(&page, command.LocalFlags())
		if command.Example != "" {
			fmt.Fprintf(&page, ".PP\n.EX\n%s\n.EE\n", roff(command.Example))
		}
	}
	return page.String() + manualTail
}

func writeManualFlags(page *strings.Builder, flags *pflag.FlagSet) {
	flags.VisitAll(func(flag *pflag.Flag) {
		if flag.Hidden {
			return
		}
		names := "--" + flag.Name
		if flag.Shorthand != "" {
			names = "-" + flag.Shorthand + ", " + names
		}
		value, usage := pflag.UnquoteUsage(flag)
		fmt.Fprintf(page, ".TP\n\\fB%s\\fP \\fI%s\\fP\n%s\n", roff(names), roff(value), roff(usage))
	})
}

// roff escapes text, so that none of it is taken for a request.
func roff(text string) string {
	escaper := strings.NewReplacer(`\`, `\e`, "-", `\-`, "'", `\(aq`, `"`, `\(dq`, "\n.", "\n\\&.")
	return escaper.Replace("\n" + text)[1:]
}
