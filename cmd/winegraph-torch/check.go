//go:build torch

package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/spf13/cobra"

	"github.com/winegraph/winegraph/ml/torch"
)

func checkCommand(flags *engineFlags) *cobra.Command {
	var asJSON bool
	var duration time.Duration
	command := &cobra.Command{
		Use:   "check",
		Short: "Time each network on the best device, and compare a GPU's results with the CPU's",
		Args:  cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			engine, err := flags.engine()
			if err != nil {
				return err
			}
			defer engine.Close()
			if asJSON {
				return check(engine, duration, json.NewEncoder(command.OutOrStdout()).Encode)
			}
			fmt.Fprintf(command.OutOrStdout(), "Why this device: %s.\n\n", engine.Reason)
			fmt.Fprintf(command.OutOrStdout(), rowFormat, "network", "device", "trained/s", "predicted/s", "difference from the CPU")
			return check(engine, duration, func(row any) error { return printRow(command.OutOrStdout(), row.(torch.Measurement)) })
		},
	}
	command.Flags().BoolVar(&asJSON, "json", false, "print a JSON object for each network")
	command.Flags().DurationVar(&duration, "duration", time.Second, "how long to time each task")
	return command
}

func check(engine *torch.Engine, duration time.Duration, report func(any) error) error {
	var faults []error
	for _, architecture := range torch.Architectures() {
		row, err := engine.Measure(architecture, duration)
		if err != nil {
			return fmt.Errorf("%s: %w", architecture.Kind, err)
		}
		if agrees := row.Difference == nil || *row.Difference <= torch.Tolerance; !agrees {
			faults = append(faults, fmt.Errorf("%s differs from the CPU by more than %g", row.Network, torch.Tolerance))
		}
		faults = append(faults, report(row))
	}
	return errors.Join(faults...)
}

const rowFormat = "%-8s %-7s %10s %12s  %s\n"

func printRow(w io.Writer, row torch.Measurement) error {
	difference := "not compared: no GPU in use"
	if row.Difference != nil {
		difference = fmt.Sprintf("%.1e", *row.Difference)
	}
	_, err := fmt.Fprintf(w, rowFormat, row.Network, row.Device,
		fmt.Sprintf("%.0f", row.Trained), fmt.Sprintf("%.0f", row.Predicted), difference)
	return err
}
