#!/usr/bin/env bash
# A short form of `make faults`.
exec make faults FLAGS='-short -kills 3 -soak 3s imports replicas clients crowd outage kills worker soak'
