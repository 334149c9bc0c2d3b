package main

import (
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/sudokulens/sudokulens/internal/batch"
	"github.com/sudokulens/sudokulens/internal/exit"
)

func (a *app) batchCommand() *cobra.Command {
	var out, shard string
	var merge bool
	command := &cobra.Command{
		Use:   "batch PATH...|- --out DIR",
		Short: "Turn folders of scans into solved pages and a report",
		Long: `Solve every puzzle on every page of every picture, TIFF and PDF. A PATH is a
file or a folder, and - reads a list of them from stdin.

DIR gets pages/, results.jsonl, results.csv and report.html. Running the same
command again reads only what is new, changed or failed.`,
		Example: `  sudokulens batch scans/ --out solved/
  find scans -name '*.pdf' -print0 | sudokulens batch - --out solved/
  sudokulens batch scans/ --shard 2/8 --out part2/
  sudokulens batch --merge part*/ --out solved/`,
		Args: needs("a file or a folder"),
		RunE: func(command *cobra.Command, paths []string) (err error) {
			if out == "" {
				return exit.Errorf(exit.Usage, "batch needs --out DIR, the folder for its results")
			}
			options := batch.Options{
				Paths: paths, List: a.stdin, Out: out, Log: a.stderr, Version: version(),
				Workers: a.settings.Batch.Workers, PageTime: a.settings.Limits.PageTime, Reader: a.readerOptions(),
			}
			if command.Flags().Changed("shard") {
				if options.Shard, err = batch.ParseShard(shard); err != nil {
					return exit.With(exit.Usage, err)
				}
			}
			return a.runBatch(command.Context(), options, merge)
		},
	}
	flags := command.Flags()
	flags.StringVarP(&out, "out", "o", "", "write into the folder `DIR`")
	flags.StringVar(&shard, "shard", "", "take only part `I/N` of the inputs, with I from 1 to N")
	flags.BoolVar(&merge, "merge", false, "take each PATH as a batch's output folder, and join them")
	addSettingFlag(command, "workers", "batch.workers")
	addSettingFlag(command, "ocr", "ocr")
	command.MarkFlagsMutuallyExclusive("merge", "shard")
	_ = command.MarkFlagDirname("out")
	return command
}

func (a *app) runBatch(ctx context.Context, options batch.Options, merge bool) (err error) {
	var summary batch.Summary
	if merge {
		summary, err = batch.Merge(ctx, options.Paths, options.Out, options.Log)
	} else {
		summary, err = batch.Run(ctx, options)
	}
	if errors.Is(err, context.Canceled) {
		a.warn("interrupted: the same command goes on from here")
	}
	if err != nil {
		return err
	}
	fmt.Fprint(a.stderr, summary.Text(options.Out))
	return exit.Silent(summary.Code)
}
