#!/usr/bin/env bash
# Installs libtorch, compiles gotch against it, and builds the worker that the tests start.
exec make --no-print-directory torch
