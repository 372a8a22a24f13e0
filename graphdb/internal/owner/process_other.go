//go:build !linux && !darwin && !windows

package owner

import "errors"

func processSpace() string { return "" }

// startTime can't tell on this system, so the heartbeat alone decides.
func startTime(int) (string, error) { return "", errors.ErrUnsupported }
